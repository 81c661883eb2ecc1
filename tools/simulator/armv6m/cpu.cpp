// Special registers and exceptions, by chapter B1 of the Armv6-M reference manual.

#include "simulator/armv6m/cpu.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hinoki::simulator::armv6m {
namespace {

// The numbers that `mrs` and `msr` use. Those below are views of the xPSR.
constexpr unsigned sysm_msp = 8;
constexpr unsigned sysm_psp = 9;
constexpr unsigned sysm_primask = 16;
constexpr unsigned sysm_control = 20;

constexpr unsigned gdb_xpsr = 16;
constexpr std::array after_gdb_xpsr{sysm_msp, sysm_psp, sysm_primask, sysm_control};

constexpr std::uint32_t return_to_handler = 0xFFFFFFF1;
constexpr std::uint32_t return_to_main_stack = 0xFFFFFFF9;
constexpr std::uint32_t return_to_process_stack = 0xFFFFFFFD;

// Places in the xPSR.
constexpr unsigned thumb_place = 24;
constexpr unsigned padded_place = 9;
constexpr std::uint32_t ipsr_bits = 0x3F;

/// A frame holds these, then the return address and the xPSR.
constexpr std::array stacked_registers{0U, 1U, 2U, 3U, 12U, lr};
using Frame = std::array<std::uint32_t, stacked_registers.size() + 2>;

constexpr unsigned entry_states = 16;
/// An estimate, beyond the returning instruction's own: a state for each word of the frame.
constexpr unsigned return_states = 8;

}  // namespace

void Cpu::reset(ResetKind kind) {
  CpuState fresh{.r = r, .other_sp = other_sp, .instructions = instructions};
  if (kind == ResetKind::power_on) {
    fresh.r.fill(Storage::power_on_byte * 0x01010101U);
    fresh.other_sp = fresh.r[0] & ~3U;
  }
  static_cast<CpuState&>(*this) = fresh;
  levels.fill(highest_masked_level);
  levels[exception::hard_fault] = hard_fault_level;
  levels[exception::nmi] = nmi_level;
  const auto vector = [&](std::uint32_t address) {
    return fetch(address) | fetch(address + 2) << 16;
  };
  r[sp] = vector(0) & ~3U;
  r[lr] = ~0U;
  branch_exchange(vector(4));
  pc = next_pc;
}

void Cpu::jump(std::uint32_t address) {
  pc = next_pc = address & ~1U;
  thumb = true;
  sleeping = false;
}

std::uint32_t Cpu::xpsr() const {
  const auto place = [](bool flag, unsigned at) { return (flag ? 1U : 0U) << at; };
  return place(n, 31) | place(z, 30) | place(c, 29) | place(v, 28) | place(thumb, thumb_place) |
         ipsr;
}

void Cpu::set_flags(std::uint32_t value) {
  n = bit(value, 31);
  z = bit(value, 30);
  c = bit(value, 29);
  v = bit(value, 28);
}

void Cpu::select_stack(bool process) {
  if (std::exchange(on_process_stack, process) != process) std::swap(r[sp], other_sp);
}

std::uint32_t Cpu::special(unsigned number) const {
  if (number < sysm_msp) {
    return xpsr() & ((bit(number, 2) ? 0 : 0xF0000000) | (bit(number, 0) ? ipsr_bits : 0));
  }
  if (number <= sysm_psp) return (number == sysm_psp) == on_process_stack ? r[sp] : other_sp;
  if (number == sysm_primask) return primask ? 1 : 0;
  return number == sysm_control && on_process_stack ? 2 : 0;
}

void Cpu::set_special(unsigned number, std::uint32_t value) {
  if (number < 4) set_flags(value);
  if (number == sysm_msp || number == sysm_psp) {
    ((number == sysm_psp) == on_process_stack ? r[sp] : other_sp) = value & ~3U;
  }
  if (number == sysm_primask) set_primask(bit(value, 0));
  if (number == sysm_control && ipsr == 0) select_stack(bit(value, 1));
}

void Cpu::sleep(bool until_event) {
  if (until_event && std::exchange(event, false)) return;
  sleeping = true;
  awaits_event = until_event;
  bus.request_attention();
}

void Cpu::wake() {
  sleeping = false;
  if (awaits_event) event = false;
}

void Cpu::rank_active_handlers() {
  active_level = 0;
  for (std::uint64_t rest = active; rest != 0; rest &= rest - 1) {
    active_level = std::max<unsigned>(active_level, levels[std::countr_zero(rest)]);
  }
}

void Cpu::check_for_lockup(std::string_view cause) const {
  if (active_level < hard_fault_level) return;
  throw ChipReset{ResetKind::lockup,
                  fmt::format("it locked up on a fault within the {} handler: {}",
                              active_level == nmi_level ? "NMI" : "HardFault", cause)};
}

void Cpu::enter_handler(unsigned number, std::uint32_t return_address) {
  Frame frame{};
  std::ranges::transform(stacked_registers, frame.begin(), [&](unsigned each) { return r[each]; });
  frame[frame.size() - 2] = return_address;
  frame.back() = with_bits(xpsr(), 1U << padded_place, bit(r[sp], 2));
  const std::uint32_t bottom = (r[sp] - sizeof frame) & ~7U;
  try {
    for (unsigned word = 0; word < frame.size(); ++word)
      bus.write<4>(bottom + 4 * word, frame[word]);
  } catch (const BusError& error) {
    check_for_lockup(error.message);
    number = exception::hard_fault;
  }
  r[sp] = bottom;
  const std::uint32_t to_thread = on_process_stack ? return_to_process_stack : return_to_main_stack;
  r[lr] = ipsr != 0 ? return_to_handler : to_thread;
  select_stack(false);
  ipsr = number;
  active |= std::uint64_t{1} << number;
  rank_active_handlers();
  event = true;
  sleeping = false;
  branch_exchange(bus.read<4>(4 * number));
  pc = next_pc;
  bus.now += entry_states;
}

void Cpu::leave_handler(std::uint32_t exc_return) {
  const std::uint64_t others = active & ~(std::uint64_t{1} << ipsr);
  const bool to_process_stack = exc_return == return_to_process_stack;
  const bool to_thread = to_process_stack || exc_return == return_to_main_stack;
  if (others != 0 ? exc_return != return_to_handler : !to_thread) {
    fault("a handler returned to {:#010x} while {} was active, which is unpredictable", exc_return,
          others != 0 ? "another" : "no other");
  }
  active = others;
  rank_active_handlers();
  event = true;
  // An interrupt whose line is still active is now pending again.
  bus.request_attention();
  bus.now += return_states;

  Frame frame{};
  const std::uint32_t bottom = to_process_stack ? other_sp : r[sp];
  try {
    for (unsigned word = 0; word < frame.size(); ++word)
      frame[word] = bus.read<4>(bottom + 4 * word);
  } catch (const BusError& error) {
    // The HardFault handler takes this one's place, with the same frame.
    check_for_lockup(error.message);
    ipsr = exception::hard_fault;
    active |= 1U << exception::hard_fault;
    rank_active_handlers();
    r[lr] = exc_return;
    branch_exchange(bus.read<4>(4 * exception::hard_fault));
    return;
  }
  const unsigned resumed = frame.back() & ipsr_bits;
  if (to_thread ? resumed != 0 : !bit(active, resumed)) {
    fault("a handler returned through a frame at {:#010x} whose xPSR is damaged", bottom);
  }
  select_stack(to_process_stack);
  for (unsigned word = 0; word < stacked_registers.size(); ++word) {
    r[stacked_registers[word]] = frame[word];
  }
  r[sp] = (bottom + sizeof frame) | (bit(frame.back(), padded_place) ? 4 : 0);
  next_pc = frame[frame.size() - 2] & ~1U;
  set_flags(frame.back());
  thumb = bit(frame.back(), thumb_place);
  ipsr = resumed;
  if (to_thread && sleeps_on_exit) sleep(false);
}

void Cpu::interrupt(const Request& request) { enter_handler(request.number, pc); }

void Cpu::call_supervisor() {
  if (levels[exception::supervisor_call] > mask_level()) {
    enter_handler(exception::supervisor_call, next_pc);
    return;
  }
  check_for_lockup("svc");
  enter_handler(exception::hard_fault, next_pc);
}

void Cpu::hard_fault(std::string_view cause) {
  check_for_lockup(cause);
  enter_handler(exception::hard_fault, pc);
  throw Abandoned{};
}

std::uint32_t Cpu::gdb_register(unsigned number) const {
  if (number < pc_number) return r[number];
  if (number <= gdb_xpsr) return number == pc_number ? pc : xpsr();
  return number < gdb_register_count ? special(after_gdb_xpsr[number - gdb_xpsr - 1]) : 0;
}

void Cpu::set_gdb_register(unsigned number, std::uint32_t value) {
  if (number < pc_number) {
    r[number] = number == sp ? value & ~3U : value;
  } else if (number == pc_number) {
    if (value != pc) jump(value);
  } else if (number == gdb_xpsr) {
    set_flags(value);
    thumb = bit(value, thumb_place);
  } else if (number < gdb_register_count) {
    set_special(after_gdb_xpsr[number - gdb_xpsr - 1], value);
  }
}

}  // namespace hinoki::simulator::armv6m
