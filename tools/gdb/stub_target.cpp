#include "gdb/stub_target.h"

namespace hinoki::gdb {
namespace {

// With every byte escaped, this still fits the stub's buffer.
constexpr std::size_t block_size = 512;

// The CRC of GDB's qCRC packet.
std::uint32_t crc_of(std::string_view bytes) {
  std::uint32_t crc = 0xffffffff;
  for (const std::uint32_t byte : std::vector<std::uint8_t>(bytes.begin(), bytes.end())) {
    crc ^= byte << 24;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7;
  }
  return crc;
}

std::string_view trap_of(const cpu::Cpu& cpu) {
  if (!cpu.stepping) throw Error("the serial GDB stub does not support {}", cpu.arch);
  return cpu.stepping->trap;
}

}  // namespace

StubTarget::StubTarget(const project::Board& board, std::unique_ptr<StubLink> link)
    : Target(cpu::named(board.arch)), link_(std::move(link)), trap_instruction_(trap_of(cpu())) {
  for (const project::Table& range : board.table.items("debug.memory")) {
    const std::string kind = range.at("kind").one_of({"ram", "rom", "registers"});
    ranges_.push_back({static_cast<std::uint32_t>(range.integer("start")),
                       static_cast<std::uint32_t>(range.integer("size")),
                       kind == "ram" ? Kind::ram : (kind == "rom" ? Kind::rom : Kind::registers)});
  }
}

// The stub cannot survive a bad access, and GDB follows any pointer.
std::optional<StubTarget::Kind> StubTarget::kind_at(std::uint32_t address, std::size_t size) const {
  const bool is_one_access = (size == 1 || size == 2 || size == 4) && address % size == 0;
  for (const Range& range : ranges_) {
    const bool inside = address >= range.start && address - range.start + size <= range.size;
    if (inside && (range.kind != Kind::registers || is_one_access)) return range.kind;
  }
  return std::nullopt;
}

std::string StubTarget::read_memory(std::uint32_t address, std::size_t size) {
  if (!kind_at(address, size)) throw Error("cannot read memory at {:#x}", address);
  std::string bytes = link_->client().read_memory(address, size);
  for (const auto& [place, original] : displaced_) {
    for (std::uint32_t index = 0; index < original.size(); ++index) {
      const std::uint32_t offset = place + index - address;
      if (offset < size) bytes[offset] = original[index];
    }
  }
  return bytes;
}

void StubTarget::store(std::uint32_t address, std::string_view bytes) {
  link_->client().request_ok(
      fmt::format("X{:x},{:x}:{}", address, bytes.size(), link::escape_binary(bytes)));
}

bool StubTarget::already_holds(std::uint32_t address, std::string_view bytes) {
  return link_->client().request(fmt::format("qCRC:{:x},{:x}", address, bytes.size())) ==
         fmt::format("C{:08x}", crc_of(bytes));
}

void StubTarget::write_memory(std::uint32_t address, std::string_view bytes) {
  if (kind_at(address, bytes.size()).value_or(Kind::rom) == Kind::rom) {
    throw Error("the stub cannot write to {:#x}-{:#x}", address, address + bytes.size() - 1);
  }
  const auto next_trap = displaced_.lower_bound(address & ~1U);
  if (next_trap != displaced_.end() && next_trap->first < address + bytes.size()) plant({});
  if (bytes.size() < block_size) {
    store(address, bytes);
    return;
  }
  // Much of a program is still there from the last session. The same test verifies the rest.
  if (already_holds(address, bytes)) return;
  for (std::size_t done = 0; done < bytes.size(); done += block_size) {
    store(address + done, bytes.substr(done, block_size));
  }
  if (!already_holds(address, bytes)) {
    throw Error("the memory at {:#x} does not hold what was written to it", address);
  }
}

runner::Registers& StubTarget::registers() {
  if (!registers_) {
    const std::string bytes = link::from_hex(link_->client().request("g"));
    registers_.emplace();
    for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
      registers_->push_back(link::bytes_to_word(bytes.substr(offset, 4), cpu().big_endian));
    }
    registers_changed_ = false;
  }
  return *registers_;
}

runner::Registers StubTarget::read_registers() { return registers(); }

void StubTarget::write_register(unsigned number, std::uint32_t value) {
  if (number >= registers().size()) throw Error("the stub does not keep register {}", number);
  registers()[number] = value;
  registers_changed_ = true;
}

bool StubTarget::insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t /*size*/) {
  if (kind > link::Breakpoint::hardware) return false;
  if (address % 2 != 0 || kind_at(address, 2) != Kind::ram) {
    throw Error("a breakpoint must be on an instruction in RAM, which {:#x} is not", address);
  }
  breakpoints_.insert(address);
  return true;
}

void StubTarget::remove(link::Breakpoint /*kind*/, std::uint32_t address, std::uint32_t /*size*/) {
  if (const auto found = breakpoints_.find(address); found != breakpoints_.end()) {
    breakpoints_.erase(found);
  }
}

void StubTarget::plant(const std::set<std::uint32_t>& addresses) {
  for (const auto& [address, original] : std::map(displaced_)) {
    if (addresses.contains(address)) continue;
    store(address, original);
    displaced_.erase(address);
  }
  for (const std::uint32_t address : addresses) {
    if (displaced_.contains(address)) continue;
    displaced_[address] = link_->client().read_memory(address, trap_instruction_.size());
    store(address, trap_instruction_);
  }
}

void StubTarget::restart(std::uint32_t entry) {
  link_->client().request_ok(fmt::format("R{:x}", entry));
  registers_.reset();
  delay_slot_.reset();
}

// A function that GDB calls runs and returns in between, so the slot is kept until the CPU is
// there.
void StubTarget::leave_delay_slot() {
  const std::uint32_t pc = registers().at(cpu().pc);
  if (pc != delay_slot_) return;
  write_register(cpu().pc, pc - 2);
  delay_slot_.reset();
}

void StubTarget::go() {
  std::set<std::uint32_t> traps(breakpoints_.begin(), breakpoints_.end());
  if (step_) traps.insert(step_->destinations.begin(), step_->destinations.end());
  plant(traps);
  if (registers_changed_) {
    std::string bytes;
    for (const std::uint32_t value : registers()) {
      bytes += link::word_to_bytes(value, cpu().big_endian);
    }
    link_->client().request_ok("G" + link::to_hex(bytes));
  }
  registers_.reset();
  link_->resume();
}

void StubTarget::resume() {
  leave_delay_slot();
  go();
}

void StubTarget::step() {
  leave_delay_slot();
  StepPlan plan = plan_step(*this, registers());
  registers_changed_ = true;
  for (const std::uint32_t address : plan.destinations) {
    if (kind_at(address, 2) != Kind::ram) throw Error("cannot step to {:#x}, outside RAM", address);
  }
  step_ = std::move(plan);
  if (step_->destinations.empty()) return;
  status_before_step_ = registers().at(cpu().status);
  registers().at(cpu().status) |= step_->mask;
  go();
}

std::optional<runner::Stop> StubTarget::wait() {
  using Reason = runner::Stop::Reason;
  if (step_ && step_->destinations.empty()) {
    step_.reset();
    return runner::Stop{};
  }
  const std::optional<StubSignal> signal = link_->wait(runner::moment);
  if (!signal) return std::nullopt;

  const std::uint32_t pc = registers().at(cpu().pc);
  if (signal == StubSignal::trap && displaced_.contains(pc - 2)) write_register(cpu().pc, pc - 2);
  if (signal == StubSignal::delay_slot) {
    delay_slot_ = pc + 2;
    write_register(cpu().pc, pc + 2);
  }
  if (const auto step = std::exchange(step_, {}); step && !step->replaces_status) {
    write_register(cpu().status, (registers().at(cpu().status) & ~step->mask) |
                                     (status_before_step_ & step->mask));
  }
  if (signal == StubSignal::fault) {
    return runner::Stop{Reason::fault, "a CPU exception came before the program had its vectors"};
  }
  return runner::Stop{signal == StubSignal::interrupt ? Reason::interrupted : Reason::trap};
}

void StubTarget::send_console(std::string_view bytes) {
  if (bytes.size() > block_size || link_->client().request("I" + link::to_hex(bytes)) != "OK") {
    throw Error("the stub holds at most 255 bytes of input that the program has not read");
  }
}

}  // namespace hinoki::gdb
