#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace hinoki::simulator {

/// A range of a board's memory map that holds bytes.
struct Area {
  enum class Kind : std::uint8_t { flash, static_ram, dynamic_ram };

  std::uint32_t first;
  std::uint32_t size;
  Kind kind;
};

/// Some physical addresses.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t size = 0;

  [[nodiscard]] bool holds(std::uint32_t address) const { return address - first < size; }
};

/// The contents of a board's memories, with an undo log for each snapshot.
class Storage {
 public:
  static constexpr std::uint32_t page_size = 1024;
  /// RAM is not zero at power-on. Words of this byte are odd, unmapped, and illegal on the SH.
  static constexpr std::uint8_t power_on_byte = 0xFD;

  /// Where an address lies. `area` is null if it is not in memory.
  struct Place {
    const Area* area = nullptr;
    std::uint8_t* byte = nullptr;
    std::uint32_t before = 0;     ///< Bytes that may be used below this one.
    std::uint32_t remaining = 0;  ///< Bytes that may be used from this one on.
  };

  explicit Storage(std::span<const Area> areas);

  /// The place reaches at least `size` bytes on, if the area does.
  Place find(std::uint32_t physical_address, std::size_t size = 1);

  /// Gives all RAM its power-on contents again.
  void lose_ram();

  /// Must come before the first write to these bytes since any of the three calls below.
  void prepare_write(const std::uint8_t* first, std::size_t size);
  void push_snapshot();
  void restore_snapshot();
  void pop_snapshot();

 private:
  /// A large area gets its power-on contents in pieces of this size, each when it is first used.
  static constexpr std::uint32_t chunk_size = 2 << 20;

  struct SavedPage {
    std::size_t number;
    std::array<std::uint8_t, page_size> bytes;
  };

  struct Bank {
    const Area* area;
    std::size_t offset;
    std::vector<bool> chunk_filled;
  };

  void fill(Bank& bank, std::uint32_t chunk);

  std::vector<Bank> banks_;
  std::unique_ptr<std::uint8_t[]> bytes_;  // NOLINT(*-c-arrays): a vector would touch every page.
  std::vector<SavedPage> undo_log_;
  /// The length of the log when each snapshot was taken.
  std::vector<std::size_t> snapshots_;
  /// A page is in the newest part of the log if its entry here equals `epoch_`.
  std::vector<std::uint64_t> saved_in_epoch_;
  std::uint64_t epoch_ = 1;
};

}  // namespace hinoki::simulator
