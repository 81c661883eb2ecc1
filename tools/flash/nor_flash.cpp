#include "flash/nor_flash.h"

#include <algorithm>
#include <thread>

#include "link/packet.h"
#include "support/error.h"

namespace hinoki::flash {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t cfi_words = 0x40;
constexpr std::uint16_t erased_word = 0xffff;
constexpr std::uint16_t amd_reset = 0xf0;
constexpr std::uint16_t intel_read_array = 0xff;
constexpr std::uint16_t intel_clear_status = 0x50;
constexpr std::uint16_t intel_confirm = 0xd0;
constexpr std::uint16_t intel_ready = 0x80;
constexpr std::uint16_t intel_failures = 0x3a;

}  // namespace

FlashGeometry parse_cfi(std::span<const std::uint16_t> words) {
  const auto byte = [&](std::size_t index) -> std::uint32_t {
    if (index >= words.size()) throw Error("the flash's CFI table is too long");
    return words[index] & 0xffU;
  };
  const auto pair = [&](std::size_t index) { return byte(index) | byte(index + 1) << 8; };
  if (words.size() < cfi_words || words[0x10] != 'Q' || words[0x11] != 'R' || words[0x12] != 'Y') {
    throw Error("no 16-bit flash answers the CFI query");
  }
  const std::uint32_t commands = pair(0x13);
  if (commands < 1 || commands > 3) throw Error("the flash has unknown command set {}", commands);
  const std::uint32_t size_exponent = byte(0x27);
  const std::uint32_t time_exponent = byte(0x1f) + byte(0x23);
  if (size_exponent > 26 || time_exponent > 16) throw Error("the flash's CFI table is damaged");

  FlashGeometry geometry{.commands = commands == 2 ? CommandSet::amd : CommandSet::intel,
                         .size = 1U << size_exponent,
                         .sectors = {},
                         .longest_word_time = 1us * (1U << time_exponent)};
  std::uint64_t start = 0;
  for (std::uint32_t region = 0; region < byte(0x2c); ++region) {
    const std::uint32_t size = pair(0x2f + 4 * region) * 256;
    for (std::uint32_t count = pair(0x2d + 4 * region) + 1; count > 0 && size > 0; --count) {
      geometry.sectors.push_back({static_cast<std::uint32_t>(start), size});
      start += size;
    }
  }
  if (start != geometry.size) throw Error("the flash's sectors do not add up to its size");
  return geometry;
}

NorFlash::NorFlash(WordBus& bus) : bus_(bus) {
  // An interrupted run may have left the chip waiting for a word to program, so the first word
  // sent is the one that changes no bit.
  bus_.write(0, erased_word);
  bus_.pause(10ms);
  bus_.write(0, amd_reset);
  bus_.write(0x55, 0x98);
  const std::vector<std::uint16_t> table = bus_.read(0, cfi_words);
  bus_.write(0, amd_reset);
  bus_.write(0, intel_read_array);
  bus_.flush();
  geometry_ = parse_cfi(table);
}

void NorFlash::unlock() {
  bus_.write(0x555, 0xaa);
  bus_.write(0x2aa, 0x55);
}

void NorFlash::show_contents() {
  bus_.write(0, geometry_.commands == CommandSet::amd ? amd_reset : intel_read_array);
  bus_.flush();
}

void NorFlash::erase(const Range& sector) {
  const std::uint32_t address = sector.start / 2;
  const bool amd = geometry_.commands == CommandSet::amd;
  if (amd) {
    unlock();
    bus_.write(0x555, 0x80);
    unlock();
    bus_.write(address, 0x30);
  } else {
    for (const std::uint16_t command : {intel_clear_status, std::uint16_t{0x60}, intel_confirm,
                                        std::uint16_t{0x20}, intel_confirm}) {
      bus_.write(address, command);
    }
  }
  // While it erases, either kind of chip shows a status with bit 7 clear.
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  std::uint16_t word = 0;
  while (((word = bus_.read(address, 1).front()) & intel_ready) == 0 &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(5ms);
  }
  const bool erased = amd ? bus_.read(address, 1).front() == erased_word
                          : (word & (intel_ready | intel_failures)) == intel_ready;
  show_contents();
  if (!erased) throw Error("the sector at offset {:#x} does not erase", sector.start);
}

void NorFlash::program(std::uint32_t offset, std::string_view bytes) {
  for (std::uint32_t index = 0; index < bytes.size(); index += 2) {
    const auto word =
        static_cast<std::uint16_t>(link::bytes_to_word(bytes.substr(index, 2), false));
    const std::uint32_t address = (offset + index) / 2;
    if (word == erased_word) continue;
    if (geometry_.commands == CommandSet::amd) {
      unlock();
      bus_.write(0x555, 0xa0);
    } else {
      bus_.write(address, 0x40);
    }
    bus_.write(address, word);
    bus_.pause(geometry_.longest_word_time);
  }
  show_contents();
}

}  // namespace hinoki::flash
