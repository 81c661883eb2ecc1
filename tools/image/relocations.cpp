#include "image/relocations.h"

#include <libelf.h>

namespace hinoki::image {
namespace {

template <class Entry>
std::span<const Entry> entries_of(Elf_Scn* section) {
  const Elf_Data* const data = elf_getdata(section, nullptr);
  if (data == nullptr) return {};
  return {static_cast<const Entry*>(data->d_buf), data->d_size / sizeof(Entry)};
}

}  // namespace

std::vector<Reference> references(const ElfFile& elf) {
  std::vector<Reference> found;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.elf(), section)) != nullptr;) {
    const Elf32_Shdr& header = *elf32_getshdr(section);
    if (header.sh_type != SHT_REL && header.sh_type != SHT_RELA) continue;
    const Elf32_Shdr& patched = *elf32_getshdr(elf_getscn(elf.elf(), header.sh_info));
    if ((patched.sh_flags & SHF_ALLOC) == 0) continue;
    const auto symbols = entries_of<Elf32_Sym>(elf_getscn(elf.elf(), header.sh_link));

    const auto add = [&](Elf32_Addr place, Elf32_Word info, Elf32_Sword addend) {
      const Elf32_Sym& symbol = symbols[ELF32_R_SYM(info)];
      // The Arm's linker gives an unwind entry that it adds itself a place outside the section.
      if (symbol.st_shndx == SHN_UNDEF || place - patched.sh_addr >= patched.sh_size) return;
      const int type = ELF32_ST_TYPE(symbol.st_info);
      const bool in_place = elf.cpu().format.has_addends_in_place && type == STT_SECTION;
      found.push_back({place, in_place ? elf.word_at(place).value_or(0) : symbol.st_value + addend,
                       symbol.st_value, symbol.st_size, type == STT_SECTION,
                       type == STT_TLS || symbol.st_shndx == SHN_ABS});
    };
    if (header.sh_type == SHT_REL) {
      for (const Elf32_Rel& each : entries_of<Elf32_Rel>(section))
        add(each.r_offset, each.r_info, 0);
    } else {
      for (const Elf32_Rela& each : entries_of<Elf32_Rela>(section)) {
        add(each.r_offset, each.r_info, each.r_addend);
      }
    }
  }
  return found;
}

}  // namespace hinoki::image
