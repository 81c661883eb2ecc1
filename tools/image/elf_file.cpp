#include "image/elf_file.h"

#include <cxxabi.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/error.h"

namespace hinoki::image {
namespace {

std::shared_ptr<Elf> read_elf(const std::filesystem::path& file) {
  elf_version(EV_CURRENT);
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw Error("cannot read {}: {}", file.string(), std::strerror(errno));
  std::shared_ptr<Elf> elf(elf_begin(descriptor, ELF_C_READ, nullptr), elf_end);
  const bool read = elf && elf_cntl(elf.get(), ELF_C_FDREAD) == 0;
  close(descriptor);
  if (!read || elf_kind(elf.get()) != ELF_K_ELF) {
    throw Error("{} is not an ELF file", file.string());
  }
  return elf;
}

std::vector<GElf_Phdr> loadable_headers(Elf* elf) {
  std::vector<GElf_Phdr> headers;
  GElf_Phdr header;
  for (int index = 0; gelf_getphdr(elf, index, &header) != nullptr; ++index) {
    if (header.p_type == PT_LOAD) headers.push_back(header);
  }
  return headers;
}

std::string text_up_to_nul(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), std::ranges::find(bytes, 0)};
}

}  // namespace

ElfFile::ElfFile(const std::filesystem::path& file) : path_(file), elf_(read_elf(file)) {
  GElf_Ehdr header;
  if (gelf_getehdr(elf(), &header) == nullptr || header.e_ident[EI_CLASS] != ELFCLASS32 ||
      header.e_type != ET_EXEC) {
    throw Error("{} is not a linked program for a 32-bit CPU", file.string());
  }
  cpu_ = cpu::of_elf_machine(header.e_machine);
  big_endian_ = header.e_ident[EI_DATA] == ELFDATA2MSB;
  entry_ = header.e_entry & ~1U;
  read_sections();
  if (sections_.empty() && header.e_shoff != 0) throw Error("{} is cut short", file.string());
  read_symbols();
  dwarf_.reset(dwarf_begin_elf(elf(), DWARF_C_READ, nullptr), dwarf_end);
}

void ElfFile::read_sections() {
  std::size_t file_size = 0;
  const auto* file = reinterpret_cast<const std::uint8_t*>(elf_rawfile(elf(), &file_size));
  std::size_t names = 0;
  elf_getshdrstrndx(elf(), &names);
  const std::vector<GElf_Phdr> loadable = loadable_headers(elf());
  for (Elf_Scn* raw = nullptr; (raw = elf_nextscn(elf(), raw)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(raw, &header) == nullptr) throw Error("{} is damaged", path_.string());
    Section& section = sections_.emplace_back();
    if (const char* name = elf_strptr(elf(), names, header.sh_name)) section.name = name;
    section.address = section.load_address = header.sh_addr;
    section.size = header.sh_size;
    section.allocated = (header.sh_flags & SHF_ALLOC) != 0;
    section.writable = (header.sh_flags & SHF_WRITE) != 0;
    section.executable = (header.sh_flags & SHF_EXECINSTR) != 0;
    if (header.sh_type == SHT_NOBITS) continue;
    if (header.sh_offset + header.sh_size > file_size) {
      throw Error("{} is cut short", path_.string());
    }
    section.bytes = {file + header.sh_offset, header.sh_size};
    for (const GElf_Phdr& segment : loadable) {
      const std::uint64_t offset = header.sh_offset - segment.p_offset;
      if (section.allocated && offset < segment.p_filesz) {
        section.load_address = segment.p_paddr + offset;
      }
    }
  }
}

void ElfFile::read_symbols() {
  const bool prefixed = cpu_ != nullptr && cpu_->format.prefixes_symbols;
  for (Elf_Scn* raw = nullptr; (raw = elf_nextscn(elf(), raw)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(raw, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* const table = elf_getdata(raw, nullptr);
    GElf_Sym entry;
    for (int index = 1; gelf_getsym(table, index, &entry) != nullptr; ++index) {
      const char* name = elf_strptr(elf(), header.sh_link, entry.st_name);
      const int type = GELF_ST_TYPE(entry.st_info);
      // "$t" and ".L1" mark places inside functions.
      if (name == nullptr || *name == '\0' || *name == '$' || *name == '.' ||
          entry.st_shndx == SHN_UNDEF || type == STT_FILE || type == STT_SECTION) {
        continue;
      }
      const bool in_code =
          entry.st_shndx <= sections_.size() && sections_[entry.st_shndx - 1].executable;
      symbols_.push_back({
          .name = prefixed && *name == '_' ? name + 1 : name,
          .address = static_cast<std::uint32_t>(entry.st_value & (type == STT_FUNC ? ~1U : ~0U)),
          .size = static_cast<std::uint32_t>(entry.st_size),
          .is_function = type == STT_FUNC || (type == STT_NOTYPE && in_code),
          .is_global = GELF_ST_BIND(entry.st_info) != STB_LOCAL,
      });
    }
  }
  std::ranges::stable_sort(symbols_, {}, &Symbol::address);
}

const cpu::Cpu& ElfFile::cpu() const {
  if (cpu_ == nullptr) throw Error("{} is for a CPU that Hinoki does not know", path_.string());
  return *cpu_;
}

std::string ElfFile::board() const {
  const Section* const section = find_section(".hinoki.board");
  return section != nullptr ? text_up_to_nul(section->bytes) : "";
}

Image ElfFile::image() const {
  // Program headers may also cover the ELF header and padding, which must not reach the board.
  std::vector<Segment> pieces;
  for (const Section& section : sections_) {
    if (!section.allocated) continue;
    pieces.push_back({section.load_address, {section.bytes.begin(), section.bytes.end()}});
  }
  Image image{.segments = {}, .entry = entry_, .board = board()};
  try {
    image.segments = merge_segments(std::move(pieces));
  } catch (const Error& error) {
    throw Error("{}: {}", path_.string(), error.what());
  }
  if (image.segments.empty()) throw Error("{} has nothing to load", path_.string());
  return image;
}

const Section* ElfFile::find_section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  return found == sections_.end() ? nullptr : &*found;
}

const Symbol* ElfFile::find_symbol(std::string_view name) const {
  const Symbol* local = nullptr;
  for (const Symbol& symbol : symbols_) {
    if (!symbol.name.starts_with(name)) continue;
    const std::string_view suffix = std::string_view(symbol.name).substr(name.size());
    if (suffix.empty() && symbol.is_global) return &symbol;
    if (suffix.empty() || suffix.starts_with(".lto_priv.")) local = &symbol;
  }
  return local;
}

const Symbol* ElfFile::function_at(std::uint32_t address) const {
  // Assembly code often has no sizes, so the last label in the section stands in.
  const Symbol* label = nullptr;
  for (const Symbol& symbol : symbols_) {
    if (symbol.address > address) break;
    if (!symbol.is_function) continue;
    if (address - symbol.address < symbol.size) return &symbol;
    label = symbol.size == 0 ? &symbol : nullptr;
  }
  const bool in_section =
      label != nullptr && address - label->address < bytes_at(label->address).size();
  return in_section ? label : nullptr;
}

std::span<const std::uint8_t> ElfFile::bytes_at(std::uint32_t address) const {
  for (const Section& section : sections_) {
    const std::uint32_t offset = address - section.address;
    if (section.allocated && offset < section.bytes.size()) return section.bytes.subspan(offset);
  }
  return {};
}

std::optional<std::uint32_t> ElfFile::word_at(std::uint32_t address) const {
  const auto bytes = bytes_at(address);
  if (bytes.size() < 4) return std::nullopt;
  std::uint32_t word = 0;
  for (int index = 0; index < 4; ++index) word = word << 8 | bytes[big_endian_ ? index : 3 - index];
  return word;
}

std::string ElfFile::string_at(std::uint32_t address) const {
  return text_up_to_nul(bytes_at(address));
}

std::string demangle(const std::string& name) {
  // Without this test a variable named "i" would come out as "int".
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
  return plain ? plain.get() : name;
}

}  // namespace hinoki::image
