#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/cpu.h"
#include "image/image.h"

struct Elf;
struct Dwarf;

namespace hinoki::image {

struct Section {
  std::string name;
  std::uint32_t address = 0;
  std::uint32_t load_address = 0;
  std::uint32_t size = 0;
  bool allocated = false;
  bool writable = false;
  bool executable = false;
  /// Empty for a section such as .bss. Valid while the ElfFile lives.
  std::span<const std::uint8_t> bytes;
};

struct Symbol {
  /// As C spells it, without the target's underscore. C++ names are mangled.
  std::string name;
  /// Without the Thumb bit.
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  /// Also true of a plain label in code.
  bool is_function = false;
  bool is_global = false;
};

struct SourceLocation {
  /// Demangled. Empty if unknown, as is `file`.
  std::string function;
  std::string file;
  int line = 0;
};

/// A 32-bit ELF executable. The file is read whole, so a rebuild does not disturb this object.
class ElfFile final : public cpu::Code {
 public:
  /// Throws Error.
  explicit ElfFile(const std::filesystem::path& file);

  const std::filesystem::path& path() const { return path_; }
  /// Throws Error for a CPU that has no description.
  const cpu::Cpu& cpu() const;
  bool is_for(const cpu::Cpu& wanted) const { return cpu_ == &wanted; }
  bool big_endian() const { return big_endian_; }
  /// Without the Thumb bit.
  std::uint32_t entry() const { return entry_; }
  /// The content of `.hinoki.board`, or empty.
  std::string board() const;
  Image image() const;

  const std::vector<Section>& sections() const { return sections_; }
  const Section* find_section(std::string_view name) const;

  /// Defined symbols, by rising address.
  const std::vector<Symbol>& symbols() const { return symbols_; }
  /// Also finds a symbol that link-time optimisation has made local and given a suffix.
  const Symbol* find_symbol(std::string_view name) const;
  const Symbol* function_at(std::uint32_t address) const;

  std::span<const std::uint8_t> bytes_at(std::uint32_t address) const override;
  std::optional<std::uint32_t> word_at(std::uint32_t address) const override;
  std::string string_at(std::uint32_t address) const;

  /// The place of `address`, then each place that it is inlined into. Never empty.
  std::vector<SourceLocation> locate(std::uint32_t address) const;

  /// For libdw. Null if the file has no debug information.
  Dwarf* dwarf() const { return dwarf_.get(); }
  Elf* elf() const { return elf_.get(); }

 private:
  void read_sections();
  void read_symbols();

  std::filesystem::path path_;
  std::shared_ptr<Elf> elf_;
  std::shared_ptr<Dwarf> dwarf_;
  const cpu::Cpu* cpu_ = nullptr;
  bool big_endian_ = false;
  std::uint32_t entry_ = 0;
  std::vector<Section> sections_;
  std::vector<Symbol> symbols_;
};

/// Returns `name` itself unless it is a mangled C++ name.
std::string demangle(const std::string& name);

}  // namespace hinoki::image
