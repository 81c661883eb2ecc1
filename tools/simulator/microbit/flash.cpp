#include "simulator/microbit/flash.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "simulator/core/flash_cells.h"
#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {
namespace {

enum NvmcAddress : std::uint32_t {
  nvmc = 0x4001E000,
  nvmc_ready = nvmc + 0x400,
  nvmc_config = nvmc + 0x504,
  erase_page = nvmc + 0x508,
  erase_all = nvmc + 0x50C,
  erase_protected_page = nvmc + 0x510,
  erase_uicr = nvmc + 0x514,
};

constexpr std::uint32_t may_write = 1;
constexpr std::uint32_t may_erase = 2;

constexpr std::uint32_t ficr = 0x10000000;
constexpr std::uint32_t ram_block_count = ficr + 0x34;
constexpr std::uint32_t ram_block_size = 0x2000;
constexpr std::uint32_t rom_table_identity = 0xF0000FE0;

/// All other words are erased.
constexpr auto factory_words = std::to_array<std::pair<std::uint32_t, std::uint32_t>>({
    {ficr + 0x10, FlashController::page_size},
    {ficr + 0x14, FlashController::code.size / FlashController::page_size},
    {ficr + 0x38, ram_block_size},
    {ficr + 0x3C, ram_block_size},
    {ficr + 0x5C, 0xFFFF0072},  // The part.
    {ficr + 0x60, 0x12345678},  // The chip's own number.
    {ficr + 0x64, 0x9ABCDEF0},
    {rom_table_identity, 0x01},
    {rom_table_identity + 4, 0x40},
    {rom_table_identity + 8, 0x9C},  // Revision 9.
    {rom_table_identity + 12, 0},
});

}  // namespace

std::vector<Span> FlashController::spans() {
  return {words_at(nvmc, 0x1000, nvmc),
          {code.first, code.size, code.first, Span::Fit::any, 4},
          {uicr.first, uicr.size, uicr.first, Span::Fit::any, 4}};
}

std::uint32_t FlashController::read(Context& /*board*/, std::uint32_t address, unsigned /*size*/) {
  if (address != nvmc_ready && address != nvmc_config) refuse_register("read from", address);
  return address == nvmc_ready ? 1 : mode_;
}

void FlashController::program(Context& board, std::uint32_t address, unsigned size,
                              std::uint32_t value) {
  if (mode_ != may_write) {
    fault("write to flash memory at {:#010x}, which the NVMC's CONFIG does not allow", address);
  }
  if (size != 4)
    fault("{}-bit write to flash memory at {:#010x}, which needs 32", 8 * size, address);
  change_flash(board, *storage_, {address, size}, [&](std::span<std::uint8_t> cells) {
    for (unsigned byte = 0; byte < size; ++byte) cells[byte] &= value >> 8 * byte;
  });
  cpu_->bus.now += board.states_in(std::chrono::microseconds(46));
}

void FlashController::erase(Context& board, const std::vector<Range>& ranges) {
  if (mode_ != may_erase) fault("an erasure of flash memory that the NVMC's CONFIG does not allow");
  for (const Range& range : ranges) {
    change_flash(board, *storage_, range, [](auto cells) { std::ranges::fill(cells, 0xFF); });
  }
  cpu_->bus.now += board.states_in(std::chrono::microseconds(22'300));
}

void FlashController::write(Context& board, std::uint32_t address, unsigned size,
                            std::uint32_t value) {
  if (address < nvmc) {
    program(board, address, size, value);
  } else if (address == nvmc_config) {
    mode_ = value & 3;
  } else if (address == erase_page || address == erase_protected_page) {
    if (!code.holds(value) || value % page_size != 0) {
      fault("an erasure of flash memory at {:#010x}, where no page begins", value);
    }
    erase(board, {{value, page_size}});
  } else if (address == erase_all || address == erase_uicr) {
    if (bit(value, 0))
      erase(board, address == erase_all ? std::vector{code, uicr} : std::vector{uicr});
  } else {
    refuse_register("write to", address);
  }
}

std::vector<Span> FactoryInformation::spans() {
  return {{ficr, 0x400, ficr, Span::Fit::any, 4},
          {rom_table_identity, 16, rom_table_identity, Span::Fit::any, 4}};
}

std::uint32_t FactoryInformation::read(Context& /*board*/, std::uint32_t address, unsigned size) {
  std::uint32_t word = (address & ~3U) == ram_block_count ? ram_size_ / ram_block_size : ~0U;
  for (const auto& [place, value] : factory_words) {
    if (place == (address & ~3U)) word = value;
  }
  return word >> 8 * (address % 4) & 0xFFFFFFFF >> (32 - 8 * size);
}

void FactoryInformation::write(Context& /*board*/, std::uint32_t address, unsigned /*size*/,
                               std::uint32_t /*value*/) {
  fault("write to {:#010x}, which only the factory can write", address);
}

}  // namespace hinoki::simulator::microbit
