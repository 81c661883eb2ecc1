#pragma once

#include <cstdint>
#include <optional>

namespace hinoki::virtual_board {

/// A chip's address space as its debugger sees it. Sizes are 1, 2 or 4 bytes, and aligned.
class DebugBus {
 public:
  DebugBus() = default;
  DebugBus(const DebugBus&) = delete;
  DebugBus& operator=(const DebugBus&) = delete;
  virtual ~DebugBus() = default;

  /// Nothing, or false, is a bus error.
  virtual std::optional<std::uint32_t> read(std::uint32_t address, unsigned size) = 0;
  virtual bool write(std::uint32_t address, unsigned size, std::uint32_t value) = 0;
};

/// A Cortex-M0's serial-wire debug port and its memory access port (ADIv5), clock by clock.
class SwdPort {
 public:
  explicit SwdPort(DebugBus& bus) : bus_(bus) {}

  /// One rising edge, with the level that the probe drives, if any. Returns the line's level after.
  bool clock(std::optional<bool> driven);

 private:
  enum class Phase : std::uint8_t { out_of_step, line_reset, idle, request, reply, data };

  void enter(Phase phase);
  void answer_request();
  std::uint32_t read_register(bool access_port, unsigned offset);
  void write_register(bool access_port, unsigned offset, std::uint32_t value);
  std::uint32_t read_access_port(unsigned offset);
  void write_access_port(unsigned offset, std::uint32_t value);
  std::uint32_t transfer(unsigned offset, std::optional<std::uint32_t> value);

  DebugBus& bus_;
  Phase phase_ = Phase::out_of_step;
  unsigned high_clocks_ = 0;
  // The bits of this phase, first in bit 0, and how many have passed.
  std::uint64_t bits_ = 0;
  unsigned count_ = 0;
  unsigned request_ = 0;
  bool accepted_ = false;

  std::uint32_t control_ = 0;
  std::uint32_t sticky_ = 0;
  std::uint32_t select_ = 0;
  std::uint32_t read_buffer_ = 0;
  std::uint32_t csw_ = 2;
  std::uint32_t tar_ = 0;
};

}  // namespace hinoki::virtual_board
