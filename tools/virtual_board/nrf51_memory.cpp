#include "virtual_board/nrf51_memory.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "link/packet.h"
#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {
namespace {

constexpr Range factory_information{0x10000000, 0x400};
constexpr Range flash_controller{0x4001e000, 0x1000};
constexpr std::uint32_t nvmc_config = flash_controller.start + 0x504;
constexpr std::uint32_t nvmc_erase_all = flash_controller.start + 0x50c;
constexpr std::array<Range, 5> other_blocks{{factory_information,
                                             {0x10001000, 0x400},
                                             {0x40000000, 0x80000},
                                             {0x50000000, 0x1000},
                                             {0xe0000000, 0x100000}}};

bool in_other_block(std::uint32_t address) {
  return std::ranges::any_of(other_blocks, [&](const Range& each) { return each.holds(address); });
}

// QEMU's own values would make OpenOCD take the first pages for protected.
std::optional<std::uint32_t> factory_word(std::uint32_t offset) {
  if (offset == 0x28 || offset == 0x2c || offset >= 0x100) return 0xffffffff;
  if (offset == 0x34) return 2;                         // blocks of RAM
  if (offset == 0x38 || offset == 0x3c) return 0x2000;  // their sizes
  if (offset == 0x5c) return 0xffff0072;                // nRF51822-QFAA
  return std::nullopt;
}

std::vector<std::uint32_t> bkpt_addresses(std::uint32_t start, std::string_view bytes) {
  std::vector<std::uint32_t> addresses;
  for (auto at = bytes.find('\xbe'); at != std::string::npos; at = bytes.find('\xbe', at + 1)) {
    if (at % 2 != 0) addresses.push_back(start + at - 1);
  }
  return addresses;
}

}  // namespace

Nrf51Memory::Nrf51Memory(ChipBus& bus, std::span<std::uint8_t> flash, Range ram)
    : bus_(bus), flash_(flash), ram_(ram) {
  constexpr std::size_t page = 1024;
  bus_.write(nvmc_config, 2);
  bus_.write(nvmc_erase_all, 1);
  bus_.write(nvmc_config, 1);
  for (std::uint32_t address = 0; address < flash.size(); address += page) {
    const std::string_view bytes = as_text(flash).substr(address, page);
    if (bytes != std::string(page, '\xff')) bus_.write_block(address, bytes);
  }
  bus_.write(nvmc_config, 0);
}

std::optional<std::uint32_t> Nrf51Memory::read(std::uint32_t address, unsigned size) {
  if (factory_information.holds(address)) {
    const auto word = factory_word((address & ~3U) - factory_information.start);
    if (word) return *word >> 8 * (address % 4) & 0xffffffffU >> (32 - 8 * size);
  }
  if (address >= flash_.size() && !ram_.holds(address) && !in_other_block(address)) {
    return std::nullopt;
  }
  return bus_.read(address, size);
}

bool Nrf51Memory::write(std::uint32_t address, unsigned size, std::uint32_t value) {
  if (ram_.holds(address)) {
    bus_.write_block(address, link::word_to_bytes(value, false).substr(0, size));
    return true;
  }
  // Flash takes whole words only.
  if (address < flash_.size() ? size != 4 : !in_other_block(address)) return false;
  flash_changed_ |= address < flash_.size() || flash_controller.holds(address);
  bus_.write(address, value, size);
  return true;
}

void Nrf51Memory::save_flash(bool always) {
  if (!flash_changed_ && !always) return;
  flash_changed_ = false;
  const std::string bytes = bus_.read_block(0, flash_.size());
  std::memcpy(flash_.data(), bytes.data(), std::min(bytes.size(), flash_.size()));
  bkpt_in_flash_ = bkpt_addresses(0, bytes);
}

bool Nrf51Memory::holds_code(std::uint32_t address) {
  return ram_.holds(address) || (address < flash_.size() && bus_.read(address, 2) != 0xffff);
}

std::vector<std::uint32_t> Nrf51Memory::find_bkpt_instructions(std::uint32_t pc) {
  // OpenOCD's flash loader runs from RAM many times, and never calls into flash.
  if (!ram_.holds(pc)) save_flash();
  std::vector<std::uint32_t> addresses =
      bkpt_addresses(ram_.start, bus_.read_block(ram_.start, ram_.size));
  addresses.insert(addresses.end(), bkpt_in_flash_.begin(), bkpt_in_flash_.end());
  return addresses;
}

}  // namespace hinoki::virtual_board
