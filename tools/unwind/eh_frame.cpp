// Reads DWARF's call frame information.

#include <dwarf.h>

#include "image/call_frames.h"
#include "unwind/compiler_tables.h"

namespace hinoki::unwind {
namespace {

using Description = image::CallFrames::Description;

std::optional<Step> dwarf_step(const image::ElfFile& elf, const Description& description,
                               Address call) {
  const auto row = image::CallFrames::row_at(description, elf.big_endian(), call);
  if (!row) throw refusal(elf, call, "its call frame information has an unknown instruction");
  if (row->is_outermost || !row->rules.contains(description.return_column)) return std::nullopt;
  Step step{.base = row->base_register,
            .top = static_cast<std::int32_t>(row->base_offset),
            .arguments_size = row->arguments_size};
  for (const auto& [number, rule] : row->rules) {
    if (rule.in_register) throw refusal(elf, call, "it saves one register in another");
    const auto offset = static_cast<std::int32_t>(row->base_offset + rule.number_or_offset);
    if (number == description.return_column) {
      step.return_address = offset;
    } else {
      step.saved[offset] = number;
    }
  }
  return step;
}

void read_extras(const image::ElfFile& elf, const Description& description, Function& function) {
  if (!description.augmentation.starts_with('z')) return;
  TableReader common(elf, ".eh_frame", description.common_extras);
  Address personality = 0;
  Address table = 0;
  for (const char letter : description.augmentation) {
    if (letter == 'P') personality = common.encoded(common.fixed(1));
    if (letter == 'L') table = common.at(description.extras).encoded(common.fixed(1));
    if (letter == 'R') common.fixed(1);
  }
  if (table != 0) read_handlers(elf, personality, {elf, ".gcc_except_table", table}, function);
}

}  // namespace

std::vector<Function> read_eh_frame(const image::ElfFile& elf) {
  std::vector<Function> functions;
  for (const Description& description : image::CallFrames::read_table(elf, ".eh_frame")) {
    functions.push_back(
        {description.start, description.start + description.size,
         [&elf, description](Address call) { return dwarf_step(elf, description, call); }});
    read_extras(elf, description, functions.back());
  }
  return functions;
}

}  // namespace hinoki::unwind
