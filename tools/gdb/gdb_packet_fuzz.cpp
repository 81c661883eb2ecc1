// Bytes on a link to GDB, to a server or to our stub.
#include "gdb/stub_link.h"
#include "link/packet.h"
#include "support/fuzzing.h"

void hinoki::fuzzing::try_input(std::string_view input) {
  using namespace link;
  PacketDecoder decoder;
  gdb::StopScanner scanner;
  std::string console;
  for (const char byte : input) {
    decoder.feed(byte);
    scanner.feed(byte, console);
  }
  if (input.find('\xff') == std::string_view::npos) require(console == input, "text is passed on");

  std::optional<Message> message;
  for (const char byte : frame_packet(escape_binary(input))) message = decoder.feed(byte);
  require(message && message->kind == Message::Kind::packet &&
              unescape_binary(expand_runs(message->text)) == input,
          "a packet arrives whole, whatever came before it");

  require(from_hex(to_hex(input)) == input, "hexadecimal reads back");
  expand_runs(input);
  unescape_binary(input);
  accepts([&] { from_hex(input); });
  accepts([&] {
    while (!input.empty()) take_hex(input);
  });
}
