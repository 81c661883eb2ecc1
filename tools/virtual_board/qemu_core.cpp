#include "virtual_board/qemu_core.h"

#include <utility>

#include "link/packet.h"

namespace hinoki::virtual_board {
namespace {

constexpr unsigned core_sp = 13;
constexpr unsigned core_xpsr = 16;
constexpr unsigned core_msp = 17;
constexpr unsigned core_psp = 18;
constexpr unsigned gdb_xpsr = 25;
constexpr std::uint32_t thumb_state = 1 << 24;

// In the order of QemuCore::Special.
constexpr std::array<std::uint32_t, 4> special_codes{8, 9, 16, 20};
constexpr std::uint32_t mrs_to_r0 = 0x8000f3ef;
constexpr std::uint32_t msr_from_r0 = 0x8800f380;
constexpr std::uint32_t nop_twice = 0xbf00bf00;
constexpr std::uint32_t wfi = 0xbf30;

constexpr std::uint32_t nvic_enable = 0xe000e100;
constexpr std::uint32_t nvic_disable = 0xe000e180;
constexpr std::uint32_t nvic_pend = 0xe000e200;
constexpr std::uint32_t nvic_unpend = 0xe000e280;
constexpr std::uint32_t unused_interrupt = 1U << 31;

}  // namespace

void QemuCore::run(const std::set<Trap>& traps) {
  bus_.flush();
  set_traps(traps);
  qemu_.resume();
  running_ = true;
}

std::optional<runner::Stop> QemuCore::poll() {
  if (!running_) return std::nullopt;
  link::Stream& link = qemu_.client().connection().stream();
  if (!link.has_buffered_input() && !link::wait_readable({link.descriptor()}, {})) {
    return std::nullopt;
  }
  const std::optional<runner::Stop> stop = qemu_.wait();
  return stop ? std::optional(stopped(*stop)) : std::nullopt;
}

runner::Stop QemuCore::stop() {
  qemu_.interrupt();
  return stopped(await_stop());
}

runner::Stop QemuCore::await_stop() {
  const auto deadline = link::Clock::now() + std::chrono::seconds(60);
  while (link::Clock::now() < deadline) {
    if (const std::optional<runner::Stop> stop = qemu_.wait()) return *stop;
  }
  throw Error("QEMU does not stop");
}

runner::Stop QemuCore::stopped(const runner::Stop& stop) {
  running_ = false;
  maybe_asleep_ = stop.reason == runner::Stop::Reason::interrupted;
  // QEMU stops before the access, and the chip after it.
  if (stop.reason == runner::Stop::Reason::watchpoint) step();
  return stop;
}

void QemuCore::step() {
  if (!wake()) return;
  bus_.flush();
  std::set<Trap> breakpoints = present_traps();
  std::erase_if(breakpoints, [](const Trap& trap) { return trap.kind >= link::Breakpoint::write; });
  set_traps(breakpoints);
  const std::uint32_t start = get(pc);
  // On the chip, a halt ends the sleep at once.
  if (bus_.read(start, 2) == wfi) {
    set(pc, start + 2);
    return;
  }
  // While a timer runs, a step sometimes executes nothing. A branch to itself looks the same.
  constexpr int most_attempts = 20;
  for (int attempt = 0; attempt < most_attempts && get(pc) == start; ++attempt) {
    qemu_.step();
    await_stop();
  }
}

// A step never ends while QEMU's core sleeps in WFI, and only an interrupt that could preempt wakes
// it. Returns false if there can be none.
bool QemuCore::wake() {
  if (!maybe_asleep_ || bus_.read(get(pc) - 2, 2) != wfi) return true;
  if (const std::uint32_t exception = get(gdb_xpsr) & 0x3f; exception != 0) {
    const std::uint32_t priority =
        exception >= 16 ? 0xe000e3f0 + exception : 0xe000ed14 + exception;
    if (exception < 4 || (bus_.read(priority & ~3U) >> 8 * (priority % 4) & 0xff) == 0)
      return false;
  }
  maybe_asleep_ = false;
  bus_.write(nvic_enable, unused_interrupt);
  bus_.write(nvic_pend, unused_interrupt);
  execute(nop_twice, 0);
  bus_.write(nvic_unpend, unused_interrupt);
  bus_.write(nvic_disable, unused_interrupt);
  return true;
}

void QemuCore::reset() {
  bus_.flush();
  if (running_) stop();
  qemu_.restart(0);
  get(pc);  // QEMU resets after its answer, and before the next.
  maybe_asleep_ = false;
}

std::uint32_t QemuCore::get(unsigned gdb_number) {
  const std::string reply = qemu_.client().request(fmt::format("p{:x}", gdb_number));
  return link::bytes_to_word(link::from_hex(reply), false);
}

void QemuCore::set(unsigned gdb_number, std::uint32_t value) {
  qemu_.client().request_ok(
      fmt::format("P{:x}={}", gdb_number, link::to_hex(link::word_to_bytes(value, false))));
}

// Runs one instruction on r0, and leaves no other trace.
std::uint32_t QemuCore::execute(std::uint32_t instruction, std::uint32_t r0) {
  const std::uint32_t old_word = bus_.read(scratch_);
  const std::uint32_t old_r0 = get(0);
  const std::uint32_t old_pc = get(pc);
  const std::uint32_t old_xpsr = get(gdb_xpsr);
  bus_.write(scratch_, instruction);
  set(0, r0);
  set(pc, scratch_);
  set(gdb_xpsr, old_xpsr | thumb_state);
  step();
  const std::uint32_t result = get(0);
  bus_.write(scratch_, old_word);
  set(0, old_r0);
  set(pc, old_pc);
  set(gdb_xpsr, old_xpsr);
  return result;
}

// QEMU 7.2 does not show these to GDB.
std::uint32_t QemuCore::read_special(Special which) {
  if (wake())
    return last_special_.at(which) = execute(mrs_to_r0 | special_codes.at(which) << 16, 0);
  return which == msp ? get(core_sp) : last_special_.at(which);
}

void QemuCore::write_special(Special which, std::uint32_t value) {
  if (wake()) execute(msr_from_r0 | special_codes.at(which) << 16, value);
}

std::uint32_t QemuCore::read_register(unsigned number) {
  if (number <= core_xpsr) return get(number == core_xpsr ? gdb_xpsr : number);
  if (number == core_msp || number == core_psp) return read_special(number == core_msp ? msp : psp);
  if (number != control_and_primask) return 0;
  return read_special(control) << 24 | read_special(primask);
}

void QemuCore::write_register(unsigned number, std::uint32_t value) {
  wake();
  if (number <= core_xpsr) set(number == core_xpsr ? gdb_xpsr : number, value);
  if (number == core_msp || number == core_psp)
    write_special(number == core_msp ? msp : psp, value);
  if (number != control_and_primask) return;
  write_special(primask, value & 1);
  write_special(control, value >> 24);
}

}  // namespace hinoki::virtual_board
