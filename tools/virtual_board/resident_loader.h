#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hinoki::virtual_board {

/// A model of the maker's own program that a board runs after a reset. It does no I/O.
class ResidentLoader {
 public:
  ResidentLoader() = default;
  ResidentLoader(const ResidentLoader&) = delete;
  ResidentLoader& operator=(const ResidentLoader&) = delete;
  virtual ~ResidentLoader() = default;

  /// Takes bytes that the host sent at `baud`, and returns the answer.
  virtual std::string receive(std::string_view bytes, unsigned baud) = 0;
  /// Called after each second in which nothing came.
  virtual std::string notice_silence() { return ""; }
  /// Where the loader has jumped, once it has.
  [[nodiscard]] virtual std::optional<std::uint32_t> jump() const { return std::nullopt; }
  /// What arrived after the jump, and so belongs to the program.
  [[nodiscard]] virtual std::string unread_input() const { return ""; }
};

}  // namespace hinoki::virtual_board
