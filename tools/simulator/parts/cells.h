#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "simulator/core/copy_on_write.h"
#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The non-volatile memory of a part. A change takes time, and is spoilt if the power fails in it.
class Cells {
 public:
  using Bytes = std::vector<std::uint8_t>;

  /// `unit` is the size of what is erased at once.
  Cells(Bytes bytes, std::size_t unit)
      : unit_(unit), wear_(std::vector<unsigned>(bytes.size() / unit)), bytes_(std::move(bytes)) {}

  [[nodiscard]] const Bytes& bytes() const { return *bytes_; }
  /// How often each unit has been erased.
  [[nodiscard]] const std::vector<unsigned>& wear() const { return *wear_; }
  [[nodiscard]] bool is_busy(const Context& board) const { return board.now() < busy_until_; }

  /// Sets whole units to 0xFF.
  void erase(Context& board, std::size_t first, std::size_t size, Duration time);
  /// Clears the bits that are 0 in `data`.
  void program(Context& board, std::size_t first, Bytes data, Duration time);
  void lose_power(const Context& board);

 private:
  void change(Context& board, std::size_t first, Bytes fresh, Duration time);

  std::size_t unit_;
  CopyOnWrite<std::vector<unsigned>> wear_;
  CopyOnWrite<Bytes> bytes_;
  // The latest change.
  States busy_until_ = 0;
  std::size_t changed_first_ = 0;
  CopyOnWrite<Bytes> before_change_;
};

}  // namespace hinoki::simulator
