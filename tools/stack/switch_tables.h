// The tables of distances by which a `switch` jumps.
#pragma once

#include "stack/program.h"

namespace hinoki::stack {

struct SwitchTable {
  Address start;
  int item_size;  ///< negative if signed
  Address base;
  int scale;
  /// How many items have been taken to belong to it.
  std::size_t count = 0;

  /// GCC's helpers for a `switch` read a table that follows the call, and return to the case.
  static std::optional<SwitchTable> after_call(const Program& program, Address callee,
                                               Address next);

  [[nodiscard]] Address end() const { return start + count * std::abs(item_size); }
  [[nodiscard]] Address case_at(const Program& program, std::size_t index) const;
  /// Takes in one more item, unless that could not be one of a table in this function.
  bool grow(const Program& program, Address function);
};

/// Whether the byte may be there only to align what follows a table.
bool is_padding(const Program& program, Address place);

}  // namespace hinoki::stack
