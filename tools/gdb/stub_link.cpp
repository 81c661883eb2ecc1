#include "gdb/stub_link.h"

namespace hinoki::gdb {
namespace {

// sdk/services/gdb/stub.cpp gives the same. It changes with the packets or with link.h there.
constexpr std::string_view stub_version = "hinoki-stub-1";
constexpr char announcement_mark = '\xff';

}  // namespace

std::optional<StubSignal> StopScanner::feed(char byte, std::string& console) {
  if (byte == announcement_mark) console += std::exchange(held_, {});
  held_ += byte;
  if (held_.front() == announcement_mark) {
    for (const StubSignal signal :
         {StubSignal::interrupt, StubSignal::delay_slot, StubSignal::trap, StubSignal::fault}) {
      const std::string announcement =
          announcement_mark + link::frame_packet(fmt::format("S{:02x}", static_cast<int>(signal)));
      if (!announcement.starts_with(held_)) continue;
      if (held_ != announcement) return std::nullopt;
      held_.clear();
      return signal;
    }
  }
  console += std::exchange(held_, {});
  return std::nullopt;
}

bool StubLink::find_stub(link::Duration timeout) {
  // The answer repeats the question's number, so that none is left over for a later request.
  const auto deadline = link::Clock::now() + timeout;
  link::Duration patience{250};
  for (unsigned attempt = 0; link::Clock::now() < deadline; ++attempt) {
    const std::string number = fmt::format("{:x}", attempt);
    interrupt();
    // The UART holds one byte, and the stub may have an announcement to send before it listens.
    port().read_until("\xff$S02#b5", patience / 4);
    port().discard_input();
    port().write(link::frame_packet("qHinoki:" + number));
    const std::string answer = link::frame_packet(fmt::format("{}:{}", stub_version, number));
    if (port().read_until(answer, patience)) return true;
    patience = std::min<link::Duration>(2 * patience, std::chrono::seconds(2));
  }
  return false;
}

void StubLink::resume() {
  // The acknowledgement is the last byte from the stub. What follows it is the program's.
  constexpr int attempts = 5;
  client_.on_idle(false);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    port().write(link::frame_packet("c"));
    if (port().read_exactly(1, std::chrono::seconds(60)) == "+") return;
  }
  throw link::TimedOut("the stub on {} does not take our packets", port().name());
}

std::optional<StubSignal> StubLink::wait(link::Duration timeout) {
  for (const char byte : port().read_some(timeout)) {
    if (const std::optional<StubSignal> signal = scanner_.feed(byte, console_)) return signal;
  }
  return std::nullopt;
}

}  // namespace hinoki::gdb
