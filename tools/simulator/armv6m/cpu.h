#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "simulator/armv6m/instructions.h"
#include "simulator/core/bits.h"
#include "simulator/core/bus.h"

namespace hinoki::simulator::armv6m {

/// Exception numbers.
namespace exception {
inline constexpr unsigned nmi = 2;
inline constexpr unsigned hard_fault = 3;
inline constexpr unsigned supervisor_call = 11;
inline constexpr unsigned pend_sv = 14;
inline constexpr unsigned first_irq = 16;
inline constexpr unsigned count = 48;
}  // namespace exception

/// Priorities count upwards here. Thread mode is at 0, and the NVIC's priorities 3 to 0 are the
/// levels 1 to 4, which PRIMASK holds off.
inline constexpr unsigned highest_masked_level = 4;
inline constexpr unsigned hard_fault_level = 5;
inline constexpr unsigned nmi_level = 6;

inline constexpr unsigned sp = 13;
inline constexpr unsigned lr = 14;
inline constexpr unsigned pc_number = 15;

struct CpuState {
  /// r15 holds what the running instruction would read there.
  std::array<std::uint32_t, 16> r{};
  /// Whichever of MSP and PSP is not in r13.
  std::uint32_t other_sp = 0;
  bool on_process_stack = false;
  /// The instruction that is running, or will run next.
  std::uint32_t pc = 0;
  bool n = false;
  bool z = false;
  bool c = false;
  bool v = false;
  bool thumb = true;
  bool primask = false;
  unsigned ipsr = 0;

  /// A bit for each exception whose handler has been entered and not left, and their top level.
  std::uint64_t active = 0;
  unsigned active_level = 0;
  /// Each exception's level. The NVIC sets these two.
  std::array<std::uint8_t, exception::count> levels{};
  bool sleeps_on_exit = false;

  bool sleeping = false;
  /// The sleep is that of `wfe`, which an interrupt that PRIMASK holds off does not end.
  bool awaits_event = false;
  bool event = false;
  std::uint64_t instructions = 0;
};

/// The Cortex-M0, little endian, with the one-cycle multiplier.
class Cpu : public CpuState {
 public:
  using State = CpuState;
  static constexpr std::string_view arch = "armv6m";
  /// r0 to r15, xPSR, MSP, PSP, PRIMASK and CONTROL.
  static constexpr unsigned gdb_register_count = 21;

  explicit Cpu(AddressSpace& space) : bus(space), table_(&opcode_table()) {}

  Bus<std::endian::little> bus;
  /// Where the running instruction goes on.
  std::uint32_t next_pc = 0;

  // For the engine.
  void reset(ResetKind kind);
  void jump(std::uint32_t address);
  void execute() {
    try {
      if (!thumb) [[unlikely]] {
        hard_fault("a jump to an even address, which would be Arm code");
      }
      const std::uint32_t halfword = fetch(pc);
      next_pc = pc + 2;
      r[pc_number] = pc + 4;
      perform((*table_)[halfword], {halfword});
      pc = next_pc;
    } catch (const BusError& error) {
      hard_fault(error.message);
    }
  }
  [[nodiscard]] static bool in_delay_slot() { return false; }
  [[nodiscard]] static bool indivisible() { return false; }
  [[nodiscard]] unsigned mask_level() const {
    return primask && active_level < highest_masked_level ? highest_masked_level : active_level;
  }
  [[nodiscard]] bool accepts(const Request& request) const { return request.level > mask_level(); }
  /// Whether a request that it does not accept still ends its sleep.
  [[nodiscard]] bool wakes_for(const Request& request) const {
    return awaits_event ? event : request.level > active_level;
  }
  void wake();
  void interrupt(const Request& request);
  [[nodiscard]] std::uint32_t stack_pointer() const { return r[sp]; }
  [[nodiscard]] std::uint32_t first_argument() const { return r[0]; }
  [[nodiscard]] std::uint32_t gdb_register(unsigned number) const;
  void set_gdb_register(unsigned number, std::uint32_t value);

  // For instructions.
  std::uint32_t fetch(std::uint32_t address) {
    return load_bytes<std::endian::little>(bus.code_window(address).at(address), 2);
  }
  void perform(const Instruction& instruction, Opcode opcode) {
    bus.now += instruction.states;
    instruction.execute(*this, opcode);
  }
  template <unsigned size>
  std::uint32_t read(std::uint32_t address) {
    if (address % size != 0) [[unlikely]] {
      hard_fault("an unaligned read");
    }
    return bus.read<size>(address);
  }
  template <unsigned size>
  void write(std::uint32_t address, std::uint32_t value) {
    if (address % size != 0) [[unlikely]] {
      hard_fault("an unaligned write");
    }
    bus.write<size>(address, value);
  }

  /// The lowest bit of `target` is the new Thumb state.
  void branch_exchange(std::uint32_t target) {
    thumb = bit(target, 0);
    next_pc = target & ~1U;
  }
  /// The same, unless `target` asks to leave a handler.
  void branch_or_return(std::uint32_t target) {
    target >> 28 == 15 && ipsr != 0 ? leave_handler(target) : branch_exchange(target);
  }
  /// By the numbers that `mrs` and `msr` give them.
  [[nodiscard]] std::uint32_t special(unsigned number) const;
  void set_special(unsigned number, std::uint32_t value);
  void set_primask(bool value) {
    primask = value;
    if (!value) bus.mask_changed();
  }
  void sleep(bool until_event);
  void call_supervisor();
  /// Enters the HardFault handler instead of completing the instruction, or else locks up.
  [[noreturn]] void hard_fault(std::string_view cause);

  /// For the NVIC, when it has changed `levels`.
  void rank_active_handlers();

 private:
  [[nodiscard]] std::uint32_t xpsr() const;
  void set_flags(std::uint32_t value);
  void select_stack(bool process);
  void check_for_lockup(std::string_view cause) const;
  void enter_handler(unsigned number, std::uint32_t return_address);
  void leave_handler(std::uint32_t exc_return);

  const OpcodeTable* table_;
};

}  // namespace hinoki::simulator::armv6m
