// The flash controller, and the words that the factory has written.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/armv6m/cpu.h"
#include "simulator/core/device.h"
#include "simulator/core/span.h"
#include "simulator/core/storage.h"

namespace hinoki::simulator::microbit {

/// The NVMC, which also gets the CPU's writes to flash. The CPU halts until each is done, even if
/// it runs from RAM, so the controller always reads as ready.
class FlashController : public Device {
 public:
  static constexpr Range code{0, 256 << 10};
  static constexpr Range uicr{0x10001000, 1 << 10};
  static constexpr std::uint32_t page_size = 1 << 10;

  FlashController(armv6m::Cpu& cpu, Storage& storage) : cpu_(&cpu), storage_(&storage) {}
  /// Its offsets are addresses.
  static std::vector<Span> spans();

  void reset(Context& /*board*/, ResetKind /*kind*/) override { mode_ = 0; }
  std::uint32_t read(Context& board, std::uint32_t address, unsigned size) override;
  void write(Context& board, std::uint32_t address, unsigned size, std::uint32_t value) override;

 private:
  void program(Context& board, std::uint32_t address, unsigned size, std::uint32_t value);
  void erase(Context& board, const std::vector<Range>& ranges);

  armv6m::Cpu* cpu_;
  Storage* storage_;
  std::uint32_t mode_ = 0;
};

/// The FICR of an nRF51822-QFAA or QFAC, and the part of the ROM table that tells its revision.
class FactoryInformation : public Device {
 public:
  explicit FactoryInformation(std::uint32_t ram_size) : ram_size_(ram_size) {}
  /// Its offsets are addresses.
  static std::vector<Span> spans();

  std::uint32_t read(Context& board, std::uint32_t address, unsigned size) override;
  void write(Context& board, std::uint32_t address, unsigned size, std::uint32_t value) override;

 private:
  std::uint32_t ram_size_;
};

}  // namespace hinoki::simulator::microbit
