#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace hinoki::virtual_board {

/// The cells of a virtual flash chip. If they are kept in a file, that is a plain copy of the chip
/// and follows every change at once.
class FlashStore {
 public:
  /// An empty `file` keeps them in memory. Throws Error if the file is in use or of another size.
  FlashStore(std::size_t size, const std::filesystem::path& file);
  FlashStore(const FlashStore&) = delete;
  FlashStore& operator=(const FlashStore&) = delete;
  ~FlashStore();

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }
  /// The chip was made just now, erased.
  [[nodiscard]] bool is_new() const { return is_new_; }

 private:
  void open_file(std::size_t size, const std::filesystem::path& file);

  int descriptor_ = -1;
  std::span<std::uint8_t> bytes_;
  bool is_new_ = true;
};

}  // namespace hinoki::virtual_board
