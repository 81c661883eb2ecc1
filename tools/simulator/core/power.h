// Power cuts that fall within a write to non-volatile memory.
#pragma once

#include <cstdint>
#include <span>

namespace hinoki::simulator {

/// How far a write had come when the power failed.
enum class Tear : std::uint8_t { untouched, torn, complete };

/// Gives about half of the bits in which `fresh` differs from `old` their old values again.
void tear(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh, std::uint64_t seed);

/// Counts a board's writes to storage, and fails during the chosen one.
class Power {
 public:
  [[nodiscard]] std::uint64_t writes() const { return writes_; }
  /// `later` counts from 1, for the next write; 0 takes the order back.
  void fail_in_write(std::uint64_t later, Tear how) {
    failing_write_ = later == 0 ? 0 : writes_ + later;
    how_ = how;
  }
  [[nodiscard]] bool has_failed() const { return failed_; }
  void restore() { failed_ = false; }

  /// See Context::write_storage.
  bool write(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh);

 private:
  std::uint64_t writes_ = 0;
  std::uint64_t failing_write_ = 0;
  Tear how_ = Tear::torn;
  bool failed_ = false;
};

}  // namespace hinoki::simulator
