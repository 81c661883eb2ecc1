#pragma once

#include <array>
#include <cstdint>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// The three channels of the 16-bit timer. Each has three lines, four apart as their vectors are.
class Timer16 : public Device {
 public:
  static constexpr std::uint32_t address_count = 0x20;
  static constexpr unsigned line_count = 11;

  void reset(Context& /*board*/, ResetKind /*kind*/) override { *this = {}; }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override;
  [[nodiscard]] std::uint32_t armed() const override;
  bool force(Context& board, unsigned line) override;

 private:
  /// In the order of TISRA, TISRB and TISRC, and of each channel's vectors.
  enum Event : std::uint8_t { match_a, match_b, overflow, event_count };

  struct Channel {
    std::uint8_t tcr = 0x80;
    std::uint8_t tior = 0x88;
    /// TCNT, GRA and GRB.
    std::array<std::uint16_t, 3> words{0, 0xFFFF, 0xFFFF};

    [[nodiscard]] Prescaler clock() const { return {tcr & 3U}; }
    [[nodiscard]] bool captures(unsigned event) const;
    [[nodiscard]] std::uint32_t target(unsigned event) const;
    [[nodiscard]] Cycle cycle() const;
    [[nodiscard]] std::uint64_t pulses_to(unsigned event) const;
  };

  [[nodiscard]] bool counting(unsigned channel) const;
  void count(unsigned channel, std::uint64_t pulses);

  /// TSTR, TSNC, TMDR and TOLR.
  std::array<std::uint8_t, 4> shared_{0xF8, 0xF8, 0x98, 0xC0};
  /// For each event, a bit for each channel.
  std::array<std::uint8_t, event_count> enabled_{};
  std::array<StatusFlags, event_count> flags_{};
  std::array<Channel, 3> channels_{};
};

}  // namespace hinoki::simulator::aki_h8
