#include "unwind/functions.h"

#include <algorithm>

#include "unwind/compiler_tables.h"

namespace hinoki::unwind {
namespace {

template <class Range>
const Range* range_at(const std::vector<Range>& ranges, Address address) {
  const auto after = std::ranges::upper_bound(ranges, address, {}, &Range::start);
  return after != ranges.begin() && address < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

}  // namespace

const CallSite* Function::site_at(Address call) const { return range_at(sites, call); }

const Function* function_at(const std::vector<Function>& functions, Address address) {
  return range_at(functions, address);
}

std::vector<Function> read_functions(const image::ElfFile& elf) {
  const bool is_indexed = elf.cpu().format.unwinding == cpu::Unwinding::arm_index;
  std::vector<Function> functions = is_indexed ? read_arm_index(elf) : read_eh_frame(elf);
  std::erase_if(functions, [](const Function& function) { return function.start == function.end; });
  std::ranges::sort(functions, {}, &Function::start);
  return functions;
}

}  // namespace hinoki::unwind
