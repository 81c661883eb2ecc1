#pragma once

#include <cstdint>
#include <span>

namespace hinoki::flash {

/// An 8 MiB, 16-bit NOR flash with AMD's commands and small sectors at both ends, like the
/// MBM29DL640E. Addresses count words, and `now` counts microseconds.
class NorChip {
 public:
  explicit NorChip(std::span<std::uint8_t> cells) : cells_(cells) {}

  std::uint16_t read(std::uint32_t address, std::uint64_t now);
  void write(std::uint32_t address, std::uint16_t word, std::uint64_t now);

 private:
  enum class Shows : std::uint8_t { contents, identity, cfi };
  enum class Awaits : std::uint8_t { unlock_1, unlock_2, command, word_to_program };

  void take_command(std::uint32_t address, std::uint8_t command, std::uint64_t now);
  void erase_sector(std::uint32_t address);

  std::span<std::uint8_t> cells_;
  Shows shows_ = Shows::contents;
  Awaits awaits_ = Awaits::unlock_1;
  bool erase_armed_ = false;
  std::uint64_t busy_until_ = 0;
  std::uint16_t status_ = 0;
};

}  // namespace hinoki::flash
