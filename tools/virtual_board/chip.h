// What a debug port needs of whichever emulator runs the Cortex-M0.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "runner/target.h"

namespace hinoki::virtual_board {

struct Trap {
  link::Breakpoint kind;
  std::uint32_t address;
  std::uint32_t size;

  auto operator<=>(const Trap&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Registers are numbered as in the core's DCRSR, and only a stopped core has them.
class ChipCore {
 public:
  static constexpr unsigned pc = 15;
  static constexpr unsigned control_and_primask = 20;

  explicit ChipCore(runner::Target& target) : target_(target) {}
  ChipCore(const ChipCore&) = delete;
  ChipCore& operator=(const ChipCore&) = delete;
  virtual ~ChipCore() = default;

  [[nodiscard]] virtual bool running() const = 0;
  virtual void run(const std::set<Trap>& traps) = 0;
  /// Gives why a running core has stopped, once. It does not wait.
  virtual std::optional<runner::Stop> poll() = 0;
  /// The core may turn out to have met a trap first.
  virtual runner::Stop stop() = 0;
  virtual void step() = 0;
  virtual void reset() = 0;
  virtual std::uint32_t read_register(unsigned number) = 0;
  virtual void write_register(unsigned number, std::uint32_t value) = 0;

  void set_traps(const std::set<Trap>& traps) {
    for (const Trap& trap : traps_) {
      if (!traps.contains(trap)) target_.remove(trap.kind, trap.address, trap.size);
    }
    for (const Trap& trap : traps) {
      if (!traps_.contains(trap)) target_.insert(trap.kind, trap.address, trap.size);
    }
    traps_ = traps;
  }

 protected:
  [[nodiscard]] const std::set<Trap>& present_traps() const { return traps_; }

 private:
  runner::Target& target_;
  std::set<Trap> traps_;
};

/// The chip's memory and devices, also while its CPU runs. It knows no bus errors.
class ChipBus {
 public:
  ChipBus() = default;
  ChipBus(const ChipBus&) = delete;
  ChipBus& operator=(const ChipBus&) = delete;
  virtual ~ChipBus() = default;

  std::uint32_t read(std::uint32_t address) { return read(address, 4); }
  void write(std::uint32_t address, std::uint32_t value) { write(address, value, 4); }
  virtual std::uint32_t read(std::uint32_t address, unsigned size) = 0;
  virtual void write(std::uint32_t address, std::uint32_t value, unsigned size) = 0;
  /// These two are for memory.
  virtual std::string read_block(std::uint32_t address, std::size_t size) = 0;
  virtual void write_block(std::uint32_t address, std::string_view bytes) = 0;
};

}  // namespace hinoki::virtual_board
