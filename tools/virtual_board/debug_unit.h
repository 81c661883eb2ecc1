#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "virtual_board/nrf51_memory.h"
#include "virtual_board/swd_port.h"

namespace hinoki::virtual_board {

/// The debug registers of a Cortex-M0, which neither emulator has: halting control, four
/// breakpoints and two watchpoints. Every other address goes to `memory`.
class DebugUnit : public DebugBus {
 public:
  DebugUnit(ChipCore& core, Nrf51Memory& memory) : core_(core), memory_(memory) {}

  std::optional<std::uint32_t> read(std::uint32_t address, unsigned size) override;
  bool write(std::uint32_t address, unsigned size, std::uint32_t value) override;

  /// A system reset, which leaves the debug settings as they are.
  void reset();
  /// Notices a core that has met a breakpoint or watchpoint.
  void poll();
  /// Call this when the debugger falls silent.
  void end_download();

 private:
  struct Watchpoint {
    std::uint32_t address = 0;
    std::uint32_t mask_bits = 0;
    std::uint32_t function = 0;
    bool matched = false;
  };

  std::optional<std::uint32_t> read_own(std::uint32_t address);
  bool write_own(std::uint32_t address, std::uint32_t value);
  bool write_comparator(std::uint32_t address, std::uint32_t value);
  std::uint32_t read_status();
  void write_control(std::uint32_t value);
  void notice_download();
  void halt(std::uint32_t cause);
  void halt_for(const runner::Stop& stop);
  void step();
  void run();
  void renew_traps();
  std::set<Trap> traps(std::uint32_t pc);
  [[nodiscard]] std::optional<Trap> trap_of(const Watchpoint& watchpoint) const;
  std::optional<std::uint32_t> caught_fault_handler();

  ChipCore& core_;
  Nrf51Memory& memory_;
  bool halted_ = false;
  unsigned writes_in_a_row_ = 0;
  bool resting_ = false;
  bool was_reset_ = false;
  std::uint32_t control_ = 0;
  std::uint32_t causes_ = 0;
  std::uint32_t monitor_control_ = 0;
  std::uint32_t register_data_ = 0;
  bool breakpoints_enabled_ = false;
  std::array<std::uint32_t, 4> breakpoints_{};
  std::array<Watchpoint, 2> watchpoints_{};
};

}  // namespace hinoki::virtual_board
