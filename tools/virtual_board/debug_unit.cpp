#include "virtual_board/debug_unit.h"

#include <utility>

// Names are those of the ARMv6-M Architecture Reference Manual, chapter C1.

namespace hinoki::virtual_board {
namespace {

constexpr std::uint32_t dwt_ctrl = 0xe0001000;
constexpr Range dwt_comparators{0xe0001020, 0x20};
constexpr std::uint32_t bp_ctrl = 0xe0002000;
constexpr Range bp_comparators{0xe0002008, 0x10};
constexpr std::uint32_t aircr = 0xe000ed0c;
constexpr std::uint32_t dfsr = 0xe000ed30;
constexpr std::uint32_t dhcsr = 0xe000edf0;
constexpr std::uint32_t dcrsr = 0xe000edf4;
constexpr std::uint32_t dcrdr = 0xe000edf8;
constexpr std::uint32_t demcr = 0xe000edfc;

constexpr std::uint32_t c_debugen = 1 << 0;
constexpr std::uint32_t c_halt = 1 << 1;
constexpr std::uint32_t c_step = 1 << 2;
constexpr std::uint32_t s_regrdy = 1 << 16;
constexpr std::uint32_t s_halt = 1 << 17;
constexpr std::uint32_t s_lockup = 1 << 19;
constexpr std::uint32_t s_retire_st = 1 << 24;
constexpr std::uint32_t s_reset_st = 1 << 25;

constexpr std::uint32_t dfsr_halted = 1 << 0;
constexpr std::uint32_t dfsr_bkpt = 1 << 1;
constexpr std::uint32_t dfsr_dwttrap = 1 << 2;
constexpr std::uint32_t dfsr_vcatch = 1 << 3;

constexpr std::uint32_t vc_corereset = 1 << 0;
constexpr std::uint32_t vc_harderr = 1 << 10;
constexpr std::uint32_t dwtena = 1 << 24;

}  // namespace

std::optional<std::uint32_t> DebugUnit::read(std::uint32_t address, unsigned size) {
  end_download();
  const std::optional<std::uint32_t> own = size == 4 ? read_own(address) : std::nullopt;
  return own ? own : memory_.read(address, size);
}

bool DebugUnit::write(std::uint32_t address, unsigned size, std::uint32_t value) {
  memory_.ram().holds(address) ? notice_download() : end_download();
  return (size == 4 && write_own(address, value)) || memory_.write(address, size, value);
}

// OpenOCD's flash loader spins while its data trickles in, which would cost the host a whole CPU.
// So the core rests until the debugger does something else.
void DebugUnit::notice_download() {
  constexpr unsigned long_run = 16;
  if (++writes_in_a_row_ != long_run || !core_.running()) return;
  const runner::Stop stop = core_.stop();
  resting_ = stop.reason == runner::Stop::Reason::interrupted;
  if (!resting_) halt_for(stop);
}

void DebugUnit::end_download() {
  writes_in_a_row_ = 0;
  if (std::exchange(resting_, false)) run();
}

std::optional<std::uint32_t> DebugUnit::read_own(std::uint32_t address) {
  if (bp_comparators.holds(address)) return breakpoints_.at((address - bp_comparators.start) / 4);
  if (dwt_comparators.holds(address)) {
    Watchpoint& watchpoint = watchpoints_.at((address - dwt_comparators.start) / 16);
    if (address % 16 < 8) return address % 16 == 0 ? watchpoint.address : watchpoint.mask_bits;
    return watchpoint.function | (std::exchange(watchpoint.matched, false) ? 1 << 24 : 0);
  }
  switch (address) {
    case dwt_ctrl:
      return watchpoints_.size() << 28;
    case bp_ctrl:
      return breakpoints_.size() << 4 | (breakpoints_enabled_ ? 1 : 0);
    case dfsr:
      return causes_;
    case dhcsr:
      return read_status();
    case dcrdr:
      return register_data_;
    case demcr:
      return monitor_control_;
    default:
      return std::nullopt;
  }
}

bool DebugUnit::write_own(std::uint32_t address, std::uint32_t value) {
  constexpr std::uint32_t regwnr = 1 << 16;
  switch (address) {
    case aircr:
      if (value >> 16 == 0x05fa && (value & 4) != 0) reset();
      return true;
    case dfsr:
      causes_ &= ~value;
      return true;
    case dhcsr:
      if (value >> 16 == 0xa05f) write_control(value & 0xf);
      return true;
    case dcrsr:
      if (halted_ && (value & regwnr) != 0) core_.write_register(value & 0x1f, register_data_);
      if (halted_ && (value & regwnr) == 0) register_data_ = core_.read_register(value & 0x1f);
      return true;
    case dcrdr:
      register_data_ = value;
      return true;
    default:
      if (!write_comparator(address, value)) return false;
      renew_traps();
      return true;
  }
}

bool DebugUnit::write_comparator(std::uint32_t address, std::uint32_t value) {
  if (address == demcr) {
    monitor_control_ = value & (vc_corereset | vc_harderr | dwtena);
  } else if (address == bp_ctrl) {
    if ((value & 2) != 0) breakpoints_enabled_ = (value & 1) != 0;
  } else if (bp_comparators.holds(address)) {
    breakpoints_.at((address - bp_comparators.start) / 4) = value;
  } else if (dwt_comparators.holds(address)) {
    Watchpoint& watchpoint = watchpoints_.at((address - dwt_comparators.start) / 16);
    if (address % 16 == 0) watchpoint.address = value;
    if (address % 16 == 4) watchpoint.mask_bits = value & 0x1f;
    if (address % 16 == 8) watchpoint.function = value & 0xf;
  } else {
    return false;
  }
  return true;
}

std::uint32_t DebugUnit::read_status() {
  poll();
  std::uint32_t status = control_ | s_regrdy;
  if (std::exchange(was_reset_, false)) status |= s_reset_st;
  if (halted_) return status | s_halt;
  return status | (core_.running() ? s_retire_st : s_lockup);
}

void DebugUnit::write_control(std::uint32_t value) {
  poll();
  const bool was_enabled = (control_ & c_debugen) != 0;
  control_ = (value & c_debugen) != 0 ? value : 0;
  if (!halted_ && (control_ & (c_halt | c_step)) != 0) {
    core_.running() ? halt_for(core_.stop()) : halt(dfsr_halted);
  } else if (halted_ && (control_ & c_halt) == 0) {
    (control_ & c_step) != 0 ? step() : run();
  } else if (was_enabled != (control_ != 0)) {
    renew_traps();
  }
}

void DebugUnit::reset() {
  core_.reset();
  resting_ = false;
  was_reset_ = true;
  control_ &= ~c_halt;
  if ((control_ & c_debugen) != 0 && (monitor_control_ & vc_corereset) != 0) {
    halt(dfsr_vcatch);
  } else {
    run();
  }
}

void DebugUnit::poll() {
  if (const std::optional<runner::Stop> stop = core_.poll()) halt_for(*stop);
}

void DebugUnit::halt(std::uint32_t cause) {
  halted_ = true;
  control_ |= c_halt;
  causes_ |= cause;
}

void DebugUnit::halt_for(const runner::Stop& stop) {
  if (stop.reason == runner::Stop::Reason::interrupted) {
    halt(dfsr_halted);
  } else if (stop.reason == runner::Stop::Reason::watchpoint) {
    for (Watchpoint& watchpoint : watchpoints_) {
      const std::optional<Trap> trap = trap_of(watchpoint);
      watchpoint.matched |= trap && Range{trap->address, trap->size}.holds(stop.address);
    }
    halt(dfsr_dwttrap);
  } else {
    halt(caught_fault_handler() == core_.read_register(ChipCore::pc) ? dfsr_vcatch : dfsr_bkpt);
  }
}

void DebugUnit::step() {
  const std::uint32_t pc = core_.read_register(ChipCore::pc);
  const bool at_bkpt = memory_.read(pc, 2).value_or(0) >> 8 == 0xbe;
  if (!at_bkpt && memory_.holds_code(pc)) core_.step();
  halt(at_bkpt ? dfsr_bkpt : dfsr_halted);
}

// An erased chip locks up, which would abort QEMU. Such a core is neither halted nor running.
void DebugUnit::run() {
  halted_ = false;
  const std::uint32_t pc = core_.read_register(ChipCore::pc);
  if (memory_.holds_code(pc)) core_.run(traps(pc));
}

void DebugUnit::renew_traps() {
  if (!core_.running()) return;
  const runner::Stop stop = core_.stop();
  stop.reason == runner::Stop::Reason::interrupted || control_ == 0 ? run() : halt_for(stop);
}

std::set<Trap> DebugUnit::traps(std::uint32_t pc) {
  std::set<Trap> all;
  if ((control_ & c_debugen) == 0) return all;
  const auto break_at = [&](std::uint32_t address) {
    all.insert({link::Breakpoint::hardware, address, 2});
  };
  // Both emulators take BKPT for a fault.
  for (const std::uint32_t address : memory_.find_bkpt_instructions(pc)) break_at(address);
  if (const std::optional<std::uint32_t> handler = caught_fault_handler()) break_at(*handler);
  for (const std::uint32_t comparator : breakpoints_) {
    if (!breakpoints_enabled_ || (comparator & 1) == 0) continue;
    const std::uint32_t word = comparator & 0x1ffffffc;
    if ((comparator >> 30 & 1) != 0) break_at(word);
    if ((comparator >> 31) != 0) break_at(word + 2);
  }
  for (const Watchpoint& watchpoint : watchpoints_) {
    if (const std::optional<Trap> trap = trap_of(watchpoint)) all.insert(*trap);
  }
  return all;
}

std::optional<Trap> DebugUnit::trap_of(const Watchpoint& watchpoint) const {
  constexpr std::uint32_t on_read = 5;
  constexpr std::array kinds{link::Breakpoint::read, link::Breakpoint::write,
                             link::Breakpoint::access};
  const std::uint32_t index = watchpoint.function - on_read;
  if ((monitor_control_ & dwtena) == 0 || index >= kinds.size()) return std::nullopt;
  const std::uint32_t size = 1U << watchpoint.mask_bits;
  return Trap{kinds.at(index), watchpoint.address & ~(size - 1), size};
}

std::optional<std::uint32_t> DebugUnit::caught_fault_handler() {
  constexpr std::uint32_t hard_fault_vector = 12;
  if ((monitor_control_ & vc_harderr) == 0) return std::nullopt;
  return memory_.read(hard_fault_vector, 4).value_or(0) & ~1U;
}

}  // namespace hinoki::virtual_board
