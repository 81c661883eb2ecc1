#include "unwind/compiler_tables.h"

#include <dwarf.h>

namespace hinoki::unwind {

TableReader::TableReader(const image::ElfFile& elf, std::string_view section_name, Address place)
    : elf_(&elf), section_(elf.find_section(section_name)), cursor_({}, elf.big_endian()) {
  if (section_ == nullptr || place - section_->address > section_->bytes.size()) {
    throw Error("an exception table is not in {}: the linker script must include common/code.ld",
                section_name);
  }
  cursor_ = {section_->bytes.subspan(place - section_->address), elf.big_endian()};
}

Address TableReader::place() const {
  return section_->address + section_->bytes.size() - cursor_.rest().size();
}

void TableReader::need(unsigned size) const {
  if (cursor_.rest().size() < size) throw Error("a table in {} is cut short", section_->name);
}

std::uint32_t TableReader::fixed(unsigned size) {
  need(size);
  return cursor_.fixed(size);
}

std::uint32_t TableReader::leb128(bool is_signed) {
  need(1);
  return cursor_.leb128(is_signed);
}

std::uint32_t TableReader::encoded(unsigned encoding) {
  const unsigned form = encoding & 0x0f;
  const bool is_word =
      form == DW_EH_PE_absptr || form == DW_EH_PE_udata4 || form == DW_EH_PE_sdata4;
  if ((!is_word && form != DW_EH_PE_uleb128) || (encoding & 0x70) > DW_EH_PE_pcrel) {
    throw Error("a table in {} has the unknown encoding {:#x}", section_->name, encoding);
  }
  const Address base = (encoding & DW_EH_PE_pcrel) != 0 ? place() : 0;
  const std::uint32_t value = is_word ? fixed(4) : leb128();
  if (value == 0) return 0;
  if ((encoding & DW_EH_PE_indirect) == 0) return base + value;
  if (const auto pointer = elf_->word_at(base + value)) return *pointer;
  throw Error("a table in {} points outside the program", section_->name);
}

Error refusal(const image::ElfFile& elf, Address address, std::string_view reason) {
  const image::Symbol* const function = elf.function_at(address);
  return Error(
      "an exception could not pass through {}: {}; compile it with Hinoki's compiler",
      function != nullptr ? image::demangle(function->name) : fmt::format("{:#x}", address),
      reason);
}

}  // namespace hinoki::unwind
