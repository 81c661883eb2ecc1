#include "simulator/parts/spi_flash.h"

#include <bit>

namespace hinoki::simulator {
namespace {

enum FlashCommand : std::uint8_t {
  program_page = 0x02,
  read_data = 0x03,
  disable_writing = 0x04,
  read_status = 0x05,
  enable_writing = 0x06,
  read_fast = 0x0B,
  erase_sector = 0x20,
  read_second_status = 0x35,
  erase_half_block = 0x52,
  erase_chip_too = 0x60,
  read_identity = 0x9F,
  power_up = 0xAB,
  power_down = 0xB9,
  erase_chip = 0xC7,
  erase_block = 0xD8,
};

/// A command and its address.
constexpr std::size_t flash_header_size = 4;

}  // namespace

std::size_t SpiFlash::address_in(const Bytes& received, std::size_t later) const {
  return ((received[1] << 16 | received[2] << 8 | received[3]) + later) % cells_.bytes().size();
}

void SpiFlash::powered(Context& board) {
  cells_.lose_power(board);
  write_enabled_ = asleep_ = false;
}

std::optional<std::uint8_t> SpiFlash::reply(Context& board, const Bytes& received) {
  const std::size_t count = received.size();
  if (count == 0) return std::nullopt;
  const bool busy = cells_.is_busy(board);
  if (count == 1) {
    ignoring_ = asleep_ ? received[0] != power_up : busy && received[0] != read_status;
  }
  if (ignoring_) return std::nullopt;
  const auto data_after = [&](std::size_t header) -> std::optional<std::uint8_t> {
    if (count < header) return std::nullopt;
    return cells_.bytes()[address_in(received, count - header)];
  };
  const auto size_code = static_cast<std::uint8_t>(std::countr_zero(cells_.bytes().size()));
  switch (received[0]) {
    case read_data:
      return data_after(flash_header_size);
    case read_fast:
      return data_after(flash_header_size + 1);
    case read_status:
      return (busy ? 3 : 0) | (write_enabled_ ? 2 : 0);
    case read_second_status:
      return 0;
    case read_identity:
      return Bytes{0xEF, 0x40, size_code}[(count - 1) % 3];
    case power_up:
      return count < flash_header_size ? std::nullopt : std::optional<std::uint8_t>(size_code - 1);
    default:
      return std::nullopt;
  }
}

void SpiFlash::ended(Context& board, const Bytes& received) {
  if (received.empty() || ignoring_) return;
  switch (received[0]) {
    case enable_writing:
    case disable_writing:
      write_enabled_ = received[0] == enable_writing;
      break;
    case power_down:
    case power_up:
      asleep_ = received[0] == power_down;
      break;
    case 0x01:
    case 0x11:
    case 0x31:
      fault("the SPI flash's status registers were written, which is not modelled");
    default:
      if (write_enabled_) change_cells(board, received);
  }
}

void SpiFlash::change_cells(Context& board, const Bytes& received) {
  using std::chrono::milliseconds;
  const std::uint8_t command = received[0];
  const auto erase = [&](std::size_t size, Duration time) {
    cells_.erase(board, address_in(received) / size * size, size, time);
  };
  if (command == program_page && received.size() > flash_header_size) {
    Bytes page(page_size, 0xFF);
    for (std::size_t index = flash_header_size; index < received.size(); ++index) {
      page[address_in(received, index - flash_header_size) % page_size] = received[index];
    }
    cells_.program(board, address_in(received) / page_size * page_size, std::move(page),
                   std::chrono::microseconds(400));
  } else if ((command == erase_chip || command == erase_chip_too) && received.size() == 1) {
    cells_.erase(board, 0, cells_.bytes().size(),
                 milliseconds(2500) * (cells_.bytes().size() >> 20));
  } else if (command == erase_sector && received.size() == flash_header_size) {
    erase(sector_size, milliseconds(45));
  } else if (command == erase_half_block && received.size() == flash_header_size) {
    erase(32 << 10, milliseconds(120));
  } else if (command == erase_block && received.size() == flash_header_size) {
    erase(64 << 10, milliseconds(150));
  } else {
    return;
  }
  write_enabled_ = false;
}

}  // namespace hinoki::simulator
