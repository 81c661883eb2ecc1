#include "link/client.h"

#include <algorithm>

namespace hinoki::link {
namespace {

// Small enough for the packet buffer of every server that we use.
constexpr std::size_t transfer_size = 256;

}  // namespace

std::optional<std::string> Client::wait_for_stop(Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  while (const auto packet = connection_.receive(time_left(deadline))) {
    std::string reply = expand_runs(*packet);
    if (!reply.starts_with('O') || reply == "OK") return reply;
    if (on_output) on_output(from_hex(reply.substr(1)));
    if (Clock::now() > deadline) break;
  }
  return std::nullopt;
}

std::string Client::request(std::string_view packet, Duration timeout) {
  on_idle(false);
  connection_.send(packet);
  std::optional<std::string> reply = wait_for_stop(timeout);
  if (!reply) throw TimedOut("no answer from {}", connection_.stream().name());
  on_idle(true);
  return *std::move(reply);
}

void Client::request_ok(std::string_view packet) {
  const std::string reply = request(packet);
  if (reply != "OK") {
    throw Error("{} answered '{}' to '{}'", connection_.stream().name(), reply,
                packet.substr(0, 40));
  }
}

std::string Client::read_memory(std::uint32_t address, std::size_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    const std::uint32_t next = address + bytes.size();
    const std::string reply =
        request(fmt::format("m{:x},{:x}", next, std::min(size - bytes.size(), transfer_size)));
    // An error, "E01", has an odd length.
    if (reply.empty() || reply.size() % 2 != 0) throw Error("cannot read memory at {:#x}", next);
    bytes += from_hex(reply);
  }
  return bytes;
}

void Client::write_memory(std::uint32_t address, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size(); done += transfer_size) {
    const std::string_view part = bytes.substr(done, transfer_size);
    request_ok(fmt::format("M{:x},{:x}:{}", address + done, part.size(), to_hex(part)));
  }
}

void Client::insert(Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  request_ok(fmt::format("Z{},{:x},{:x}", static_cast<int>(kind), address, size));
}

void Client::remove(Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  request_ok(fmt::format("z{},{:x},{:x}", static_cast<int>(kind), address, size));
}

std::string Client::monitor(std::string_view command) {
  connection_.send("qRcmd," + to_hex(command));
  std::string printed;
  while (const auto packet = connection_.receive(std::chrono::seconds(60))) {
    const std::string reply = expand_runs(*packet);
    if (reply == "OK") return printed;
    if (reply.starts_with('O')) {
      printed += from_hex(reply.substr(1));
    } else if (reply.empty() || reply.size() % 2 != 0) {
      throw Error("the GDB server refused '{}': {}", command, printed);
    } else {
      return printed + from_hex(reply);
    }
  }
  throw TimedOut("no answer from {}", connection_.stream().name());
}

}  // namespace hinoki::link
