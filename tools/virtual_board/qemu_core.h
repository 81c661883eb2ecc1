#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>

#include "runner/qemu_target.h"
#include "virtual_board/qtest_bus.h"

namespace hinoki::virtual_board {

/// QEMU's Cortex-M0, run through its GDB server, with that server's gaps filled in.
class QemuCore : public ChipCore {
 public:
  /// Borrows the word of RAM at `scratch` now and then.
  QemuCore(runner::QemuTarget& qemu, QtestBus& bus, std::uint32_t scratch)
      : ChipCore(qemu), qemu_(qemu), bus_(bus), scratch_(scratch) {}

  [[nodiscard]] bool running() const override { return running_; }
  void run(const std::set<Trap>& traps) override;
  std::optional<runner::Stop> poll() override;
  runner::Stop stop() override;
  void step() override;
  void reset() override;
  std::uint32_t read_register(unsigned number) override;
  void write_register(unsigned number, std::uint32_t value) override;

 private:
  enum Special : std::uint8_t { msp, psp, primask, control };

  runner::Stop await_stop();
  runner::Stop stopped(const runner::Stop& stop);
  std::uint32_t get(unsigned gdb_number);
  void set(unsigned gdb_number, std::uint32_t value);
  bool wake();
  std::uint32_t execute(std::uint32_t instruction, std::uint32_t r0);
  std::uint32_t read_special(Special which);
  void write_special(Special which, std::uint32_t value);

  runner::QemuTarget& qemu_;
  QtestBus& bus_;
  std::uint32_t scratch_;
  bool running_ = false;
  bool maybe_asleep_ = false;
  std::array<std::uint32_t, 4> last_special_{};
};

}  // namespace hinoki::virtual_board
