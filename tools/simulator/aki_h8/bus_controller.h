#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/aki_h8/counting.h"
#include "simulator/aki_h8/ports.h"
#include "simulator/core/bits.h"
#include "simulator/core/bus.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// The bus controller, with its DRAM interface and refresh timer.
class BusController : public Device {
 public:
  enum Register : std::uint8_t {
    abwcr,
    astcr,
    wcrh,
    wcrl,
    bcr,
    reserved,
    drcra,
    drcrb,
    rtmcsr,
    rtcnt,
    rtcor,
    register_count,
  };

  void reset(Context& /*board*/, ResetKind /*kind*/) override { *this = {}; }
  std::uint32_t read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) override {
    return offset == rtmcsr ? registers_[offset] | match_.read() : registers_[offset];
  }
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override {
    return bit(registers_[rtmcsr], 6) && match_.has(cmf) ? 1 : 0;
  }

  /// Faults unless the board's DRAM, in area 2, would work.
  [[nodiscard]] Cost dram_cost(const Ports& ports, std::uint32_t address) const;
  /// The same for the Ethernet controller, in area 1.
  [[nodiscard]] Cost ethernet_cost(const Ports& ports, std::uint32_t address) const;

 private:
  static constexpr std::uint8_t cmf = 0x80;

  [[nodiscard]] std::optional<Prescaler> refresh_clock() const;
  [[nodiscard]] Cycle refresh_cycle() const { return {registers_[rtcnt], registers_[rtcor], 0xFF}; }
  [[nodiscard]] const char* dram_problem(const Ports& ports) const;

  std::array<std::uint8_t, register_count> registers_{0xFF, 0xFF, 0xFF, 0xFF, 0xC6, 0xFF,
                                                      0x10, 0x08, 0x07, 0x00, 0xFF};
  StatusFlags match_;
};

}  // namespace hinoki::simulator::aki_h8
