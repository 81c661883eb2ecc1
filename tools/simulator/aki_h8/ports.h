#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simulator/core/board.h"

namespace hinoki::simulator::aki_h8 {

/// Ports 1 to 9, A and B, whose numbers are 0x1 to 0xB. An input that floats reads high.
class Ports : public Device {
 public:
  /// Adds their pins, P10 to PB7.
  explicit Ports(Board& board);
  static std::vector<Span> spans();

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  [[nodiscard]] Rank rank() const override { return Rank::port; }

  /// The DDR, which the CPU cannot read.
  [[nodiscard]] std::uint8_t direction(unsigned port) const { return ports_[port].direction; }

 private:
  struct Port {
    Pin first_pin{};
    std::uint8_t direction = 0;
    std::uint8_t data = 0;
    std::uint8_t pull_ups = 0;
  };

  void drive(Context& board, unsigned number, unsigned changed) const;

  std::array<Port, 12> ports_{};
};

}  // namespace hinoki::simulator::aki_h8
