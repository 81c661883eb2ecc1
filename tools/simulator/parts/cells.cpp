#include "simulator/parts/cells.h"

#include <algorithm>

#include "simulator/core/power.h"

namespace hinoki::simulator {

void Cells::erase(Context& board, std::size_t first, std::size_t size, Duration time) {
  for (std::size_t done = 0; done < size; done += unit_) ++wear_.change()[(first + done) / unit_];
  change(board, first, Bytes(size, 0xFF), time);
}

void Cells::program(Context& board, std::size_t first, Bytes data, Duration time) {
  for (std::size_t index = 0; index < data.size(); ++index) data[index] &= bytes()[first + index];
  change(board, first, std::move(data), time);
}

void Cells::change(Context& board, std::size_t first, Bytes fresh, Duration time) {
  const std::span<std::uint8_t> cells = std::span(bytes_.change()).subspan(first, fresh.size());
  busy_until_ = board.write_storage(cells, fresh) ? board.now() + board.states_in(time) : 0;
  changed_first_ = first;
  before_change_ = CopyOnWrite(Bytes(cells.begin(), cells.end()));
  std::copy(fresh.begin(), fresh.end(), cells.begin());
}

void Cells::lose_power(const Context& board) {
  if (!is_busy(board)) return;
  const Bytes& before = *before_change_;
  tear(before, std::span(bytes_.change()).subspan(changed_first_, before.size()), board.now());
  busy_until_ = 0;
}

}  // namespace hinoki::simulator
