#pragma once

#include <utility>

#include "simulator/parts/cells.h"
#include "simulator/parts/spi_slave.h"

namespace hinoki::simulator {

/// A NOR flash of Winbond's W25Q series, with its single-line commands and typical times. It has no
/// write protection.
class SpiFlash : public SpiSlave {
 public:
  SpiFlash(const Wiring& wiring, Bytes contents)
      : SpiSlave(wiring), cells_(std::move(contents), sector_size) {}

  [[nodiscard]] const Cells& cells() const { return cells_; }

 private:
  static constexpr std::size_t page_size = 256;
  static constexpr std::size_t sector_size = 4096;

  std::optional<std::uint8_t> reply(Context& board, const Bytes& received) override;
  void ended(Context& board, const Bytes& received) override;
  void powered(Context& board) override;

  void change_cells(Context& board, const Bytes& received);
  [[nodiscard]] std::size_t address_in(const Bytes& received, std::size_t later = 0) const;

  Cells cells_;
  bool write_enabled_ = false;
  bool asleep_ = false;
  /// The present command came while the chip could not take it.
  bool ignoring_ = false;
};

}  // namespace hinoki::simulator
