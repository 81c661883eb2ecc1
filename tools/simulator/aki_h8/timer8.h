#pragma once

#include <array>
#include <cstdint>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// Two channels of the 8-bit timer, which can be cascaded. The pair has four lines.
class Timer8Pair : public Device {
 public:
  static constexpr std::uint32_t address_count = 10;

  void reset(Context& /*board*/, ResetKind /*kind*/) override { *this = {}; }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override;
  [[nodiscard]] std::uint32_t armed() const override;
  bool force(Context& board, unsigned line) override;

 private:
  struct Channel {
    std::uint8_t tcr = 0;
    /// The bits of TCSR below the flags.
    std::uint8_t output_select = 0;
    std::uint8_t tcora = 0xFF;
    std::uint8_t tcorb = 0xFF;
    std::uint8_t tcnt = 0;
    StatusFlags flags;

    [[nodiscard]] bool cascaded() const { return (tcr & 7) == 4; }
    [[nodiscard]] bool clocked() const { return (tcr & 4) == 0 && (tcr & 3) != 0; }
    [[nodiscard]] Prescaler clock() const;
    /// The flags that rise as the counter leaves its value.
    [[nodiscard]] std::uint8_t matches() const;
    [[nodiscard]] bool cleared_by(std::uint8_t events) const;
    /// The pulses up to the next one that raises a flag.
    [[nodiscard]] unsigned pulses_to_event() const;
  };

  [[nodiscard]] bool counting(unsigned channel) const;
  void count(unsigned channel, std::uint64_t pulses);
  void pulse(unsigned channel);
  void pulse_as_one();

  std::array<Channel, 2> channels_{};
};

}  // namespace hinoki::simulator::aki_h8
