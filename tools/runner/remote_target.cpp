#include "runner/remote_target.h"

#include <array>
#include <utility>

namespace hinoki::runner {
namespace {

Stop parse_stop_reply(std::string_view reply) {
  if (!reply.starts_with('S') && !reply.starts_with('T')) {
    throw link::LinkLost("the GDB server ended the session with '{}'", reply);
  }
  // The last name is also the ending of the others.
  constexpr std::array watchpoints{std::pair{"rwatch:", link::Breakpoint::read},
                                   std::pair{"awatch:", link::Breakpoint::access},
                                   std::pair{"watch:", link::Breakpoint::write}};
  for (const auto& [name, kind] : watchpoints) {
    if (const std::size_t found = reply.find(name); found != std::string_view::npos) {
      reply.remove_prefix(reply.find(':', found) + 1);
      return {Stop::Reason::watchpoint, "", link::take_hex(reply), kind};
    }
  }
  return {reply.substr(1, 2) == "02" ? Stop::Reason::interrupted : Stop::Reason::trap};
}

}  // namespace

void RemoteTarget::attach(std::unique_ptr<link::Stream> stream) {
  client_ = std::make_unique<link::Client>(std::move(stream));
}

std::string RemoteTarget::read_memory(std::uint32_t address, std::size_t size) {
  return client_->read_memory(address, size);
}

void RemoteTarget::write_memory(std::uint32_t address, std::string_view bytes) {
  client_->write_memory(address, bytes);
}

Registers RemoteTarget::read_registers() {
  const std::string bytes = link::from_hex(client_->request("g"));
  Registers registers;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
    registers.push_back(link::bytes_to_word(bytes.substr(offset, 4), cpu().big_endian));
  }
  if (registers.size() <= std::max(cpu().pc, cpu().status)) throw Error("cannot read registers");
  return registers;
}

void RemoteTarget::write_register(unsigned number, std::uint32_t value) {
  std::string digits = client_->request("g");
  const std::size_t offset = std::size_t{8} * number;
  if (offset >= digits.size()) throw Error("there is no register {}", number);
  digits.replace(offset, 8, link::to_hex(link::word_to_bytes(value, cpu().big_endian)));
  client_->request_ok("G" + digits);
}

bool RemoteTarget::insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  client_->insert(kind, address, size);
  return true;
}

void RemoteTarget::remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  client_->remove(kind, address, size);
}

std::optional<Stop> RemoteTarget::wait() {
  const std::optional<std::string> reply = client_->wait_for_stop(moment);
  return reply ? std::optional(parse_stop_reply(*reply)) : std::nullopt;
}

}  // namespace hinoki::runner
