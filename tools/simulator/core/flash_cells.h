#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "simulator/core/device.h"
#include "simulator/core/storage.h"

namespace hinoki::simulator {

/// Calls `change` on the bytes of some flash memory, as one write to storage.
template <class Change>
void change_flash(Context& board, Storage& storage, Range range, const Change& change) {
  const std::span cells(storage.find(range.first, range.size).byte, range.size);
  std::vector<std::uint8_t> fresh(cells.begin(), cells.end());
  change(std::span(fresh));
  board.write_storage(cells, fresh);
  storage.prepare_write(cells.data(), cells.size());
  std::copy(fresh.begin(), fresh.end(), cells.begin());
}

}  // namespace hinoki::simulator
