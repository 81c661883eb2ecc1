#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "simulator/core/storage.h"

namespace hinoki::simulator::ms7727cp01 {

/// The commands of an 8 MiB, 16-bit NOR flash like the MBM29DL640E: AMD's set, small sectors at
/// both ends, and four banks that can be read while another is busy. Its owner has the cells.
/// Offsets count bytes, and times any one unit.
class NorChip {
 public:
  static constexpr std::uint32_t size = 8 << 20;

  /// The programming of a word, or else the erasure of a sector.
  struct Change {
    Range range;
    std::optional<std::uint16_t> word{};

    /// `cells` are those of `range`.
    void apply(std::span<std::uint8_t> cells) const;
  };
  struct Outcome {
    bool is_ignored = false;
    std::optional<Change> change{};
  };

  NorChip(std::uint64_t word_time, std::uint64_t sector_time)
      : word_time_(word_time), sector_time_(sector_time) {}

  void reset() { *this = {word_time_, sector_time_}; }
  void advance(std::uint64_t now);
  [[nodiscard]] std::optional<std::uint64_t> busy_until() const;

  /// The bank that shows something other than its cells, if any.
  [[nodiscard]] Range hidden() const { return shows_ == Shows::contents ? Range{} : bank_; }
  /// For an offset that is hidden.
  std::uint16_t read(std::uint32_t offset);
  Outcome write(std::uint32_t offset, std::uint16_t word, std::uint64_t now);

 private:
  enum class Shows : std::uint8_t { contents, identity, cfi, status };
  enum class Awaits : std::uint8_t { unlock_1, unlock_2, command, word_to_program };

  void show(Shows what, std::uint32_t offset);
  Outcome begin(const Change& change, std::uint64_t now);

  std::uint64_t word_time_;
  std::uint64_t sector_time_;
  Shows shows_ = Shows::contents;
  Range bank_;
  Awaits awaits_ = Awaits::unlock_1;
  bool erase_armed_ = false;
  std::uint64_t busy_until_ = 0;
  std::uint16_t status_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
