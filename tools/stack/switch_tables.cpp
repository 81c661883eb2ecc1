#include "stack/switch_tables.h"

#include <algorithm>

#include "simulator/core/bits.h"

namespace hinoki::stack {

std::optional<SwitchTable> SwitchTable::after_call(const Program& program, Address callee,
                                                   Address next) {
  const std::string name = program.name_of(callee);
  if (!name.starts_with("__gnu_thumb1_case_")) return std::nullopt;
  if (name.ends_with("_si")) return SwitchTable{(next + 3) & ~3U, -4, (next + 3) & ~3U, 1};
  const int size = name.ends_with("qi") ? 1 : 2;
  return SwitchTable{next, name[name.size() - 3] == 's' ? -size : size, next, 2};
}

Address SwitchTable::case_at(const Program& program, std::size_t index) const {
  const auto size = static_cast<std::size_t>(std::abs(item_size));
  const auto bytes = program.elf.bytes_at(start + index * size);
  if (bytes.size() < size) return 0;
  std::int64_t distance = 0;
  for (std::size_t byte = size; byte-- > 0;) distance = distance << 8 | bytes[byte];
  if (item_size < 0 && simulator::bit(distance, 8 * size - 1))
    distance -= std::int64_t{1} << 8 * size;
  return static_cast<Address>(base + scale * distance);
}

bool SwitchTable::grow(const Program& program, Address function) {
  const Address new_end = end() + std::abs(item_size);
  for (std::size_t index = 0; index <= count; ++index) {
    // A case that does nothing may be the very end of the function.
    const Address place = case_at(program, index);
    if (place % 2 != 0 || place - function > program.size_of(function) ||
        (place >= start && place < new_end)) {
      return false;
    }
  }
  ++count;
  return true;
}

bool is_padding(const Program& program, Address place) {
  const auto bytes = program.elf.bytes_at(place & ~1U);
  return bytes.size() >= 2 &&
         (bytes[place & 1] == 0 ||
          std::ranges::count(program.cpu.idioms.padding, std::array{bytes[0], bytes[1]}) != 0);
}

}  // namespace hinoki::stack
