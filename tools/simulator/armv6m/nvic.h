#pragma once

#include <cstdint>
#include <optional>

#include "simulator/armv6m/cpu.h"
#include "simulator/core/device.h"
#include "simulator/core/span.h"

namespace hinoki::simulator::armv6m {

/// The system control space of a Cortex-M0 without SysTick: the NVIC, and the control block. Line n
/// is IRQ n. Priorities, and which handlers are active, are the CPU's to know.
class Nvic : public InterruptController {
 public:
  static constexpr Span span = words_at(0xE000E000, 0x1000);
  static constexpr bool latches = true;

  explicit Nvic(Cpu& cpu) : cpu_(&cpu) {}

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;

  void lines_changed(std::uint64_t lines) override;
  [[nodiscard]] Request select(std::uint64_t lines) const override;
  [[nodiscard]] Request request_of(unsigned line) const override;
  [[nodiscard]] std::optional<unsigned> line_of(unsigned number) const override;
  void acknowledge(Context& board, unsigned number) override;
  bool raise(unsigned number) override;

 private:
  /// A line that is active keeps its interrupt pending, except while the handler runs.
  [[nodiscard]] std::uint64_t pending() const { return latched_ | (lines_ & ~cpu_->active); }
  void latch(std::uint64_t exceptions);
  [[nodiscard]] std::uint32_t read_state() const;
  void write_state(std::uint32_t value);

  Cpu* cpu_;
  // These have a bit for each exception number.
  std::uint64_t lines_ = 0;
  std::uint64_t latched_ = 0;
  std::uint64_t enabled_ = 0;
  std::uint32_t scr_ = 0;
};

}  // namespace hinoki::simulator::armv6m
