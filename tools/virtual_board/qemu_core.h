#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <set>

#include "runner/qemu_target.h"
#include "virtual_board/qtest_bus.h"

namespace hinoki::flash {

struct Trap {
  link::Breakpoint kind;
  std::uint32_t address;
  std::uint32_t size;

  auto operator<=>(const Trap&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// QEMU's Cortex-M0, run through its GDB server, with that server's gaps filled in. Registers are
/// numbered as in the core's DCRSR, and only a stopped core has them.
class QemuCore {
 public:
  static constexpr unsigned pc = 15;

  /// Borrows the word of RAM at `scratch` now and then.
  QemuCore(runner::QemuTarget& qemu, QtestBus& bus, std::uint32_t scratch)
      : qemu_(qemu), bus_(bus), scratch_(scratch) {}

  [[nodiscard]] bool running() const { return running_; }
  void run(const std::set<Trap>& traps);
  /// Gives why a running core has stopped, once. It does not wait.
  std::optional<runner::Stop> poll();
  /// The core may turn out to have met a trap first.
  runner::Stop stop();
  void step();
  void reset();
  void set_traps(const std::set<Trap>& traps);

  std::uint32_t read_register(unsigned number);
  void write_register(unsigned number, std::uint32_t value);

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
  std::set<Trap> traps_;
  std::array<std::uint32_t, 4> last_special_{};
};

}  // namespace hinoki::flash
