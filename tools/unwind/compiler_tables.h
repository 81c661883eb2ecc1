// The readers of each kind of table that a compiler writes.
#pragma once

#include <string_view>

#include "image/cursor.h"
#include "support/error.h"
#include "unwind/functions.h"

namespace hinoki::unwind {

/// Reads a section by address. These sections are not loaded, so their addresses overlap.
class TableReader {
 public:
  TableReader(const image::ElfFile& elf, std::string_view section_name, Address place);

  [[nodiscard]] Address place() const;
  [[nodiscard]] TableReader at(Address address) const { return {*elf_, section_->name, address}; }

  std::uint32_t fixed(unsigned size);
  std::uint32_t leb128(bool is_signed = false);
  /// By one of the DW_EH_PE encodings. Null stays null.
  std::uint32_t encoded(unsigned encoding);

 private:
  void need(unsigned size) const;

  const image::ElfFile* elf_;
  const image::Section* section_;
  image::Cursor cursor_;
};

/// Says that the function at `address` has a table that cannot be followed.
Error refusal(const image::ElfFile& elf, Address address, std::string_view reason);

/// Fills in the function's call sites from the table that GCC writes for C and C++.
void read_handlers(const image::ElfFile& elf, Address personality, TableReader table,
                   Function& function);

std::vector<Function> read_eh_frame(const image::ElfFile& elf);
std::vector<Function> read_arm_index(const image::ElfFile& elf);

}  // namespace hinoki::unwind
