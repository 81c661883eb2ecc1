#include "simulator/aki_h8/ports.h"

#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::aki_h8 {
namespace {

// An offset is one of these plus the port's number.
constexpr std::uint32_t ddr = 0x00;
constexpr std::uint32_t dr = 0x10;
constexpr std::uint32_t pcr = 0x20;

constexpr std::array<unsigned, 12> pin_counts{0, 8, 8, 8, 8, 4, 8, 8, 5, 6, 8, 8};
constexpr unsigned input_only_port = 7;

/// In mode 5, P81 to P84 as outputs are chip selects. They show their idle level.
constexpr unsigned chip_selects(unsigned port) { return port == 8 ? 0x1E : 0; }

}  // namespace

Ports::Ports(Board& board) {
  for (unsigned number = 1; number < ports_.size(); ++number) {
    ports_[number].first_pin = board.add_pins(fmt::format("P{:X}", number), pin_counts[number]);
  }
}

std::vector<Span> Ports::spans() {
  return {bytes_at(0xFEE000, 11, ddr + 1), bytes_at(0xFFFFD0, 11, dr + 1),
          bytes_at(0xFEE03C, 1, pcr + 2), bytes_at(0xFEE03E, 2, pcr + 4)};
}

void Ports::reset(Context& board, ResetKind /*kind*/) {
  for (unsigned number = 1; number < ports_.size(); ++number) {
    ports_[number] = {ports_[number].first_pin};
    drive(board, number, 0xFF);
  }
}

void Ports::drive(Context& board, unsigned number, unsigned changed) const {
  const Port& port = ports_[number];
  for (unsigned pin = 0; pin < pin_counts[number]; ++pin) {
    if (!bit(changed, pin)) continue;
    const Drive input = bit(port.pull_ups, pin) ? Drive::pull_up : Drive::released;
    const Drive output = push_pull(bit(port.data | chip_selects(number), pin));
    board.drive(port.first_pin + pin, bit(port.direction, pin) ? output : input);
  }
}

std::uint32_t Ports::read(Context& board, std::uint32_t offset, unsigned /*size*/) {
  const unsigned number = offset % 0x10;
  const Port& port = ports_[number];
  if (offset - number == ddr) return 0xFF;
  if (offset - number == pcr) return (port.pull_ups | 0xFFU << pin_counts[number]) & 0xFF;
  std::uint32_t value = (port.data | ~port.direction) & 0xFF;
  for (unsigned pin = 0; pin < pin_counts[number]; ++pin) {
    if (!bit(port.direction, pin) && board.level(port.first_pin + pin) == Level::low) {
      value &= ~(1U << pin);
    }
  }
  return value;
}

void Ports::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  const unsigned number = offset % 0x10;
  if (number == input_only_port) return;
  Port& port = ports_[number];
  std::uint8_t& written = *std::array{&port.direction, &port.data, &port.pull_ups}[offset / 0x10];
  drive(board, number, std::exchange(written, value) ^ value);
  // These carry the DRAM's address and its chip select.
  if (offset == ddr + 1 || offset == ddr + 2 || offset == ddr + 8) board.memory_changed();
}

}  // namespace hinoki::simulator::aki_h8
