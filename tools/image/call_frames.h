#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "image/elf_file.h"

namespace hinoki::image {

struct Frame {
  /// By DWARF number. For these registers GDB's numbers are the same on each of our CPUs.
  std::array<std::uint32_t, 18> registers{};
  std::uint32_t pc = 0;
  /// `pc` is a return address, so the call that it belongs to is just before it.
  bool is_caller = false;

  std::uint32_t place() const { return is_caller ? pc - 1 : pc; }
};

/// Gives nothing for memory that cannot be read.
using ReadWord = std::function<std::optional<std::uint32_t>(std::uint32_t address)>;

/// Unwinds stacks by a program's .debug_frame and .eh_frame. libdw reads their entries, but runs
/// the instructions in them only for CPUs that it knows, and it does not know the H8.
class CallFrames {
 public:
  /// `elf` must outlive this object.
  explicit CallFrames(const ElfFile& elf);

  /// Nothing if the code has no unwind information or the stack cannot be read.
  std::optional<Frame> caller(const Frame& frame, const ReadWord& read) const;
  /// `innermost`, then its callers as far as they are known.
  std::vector<Frame> backtrace(const Frame& innermost, const ReadWord& read) const;

  struct Description {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::uint32_t code_unit = 0;
    std::int32_t data_unit = 0;
    std::uint32_t return_column = 0;
    std::span<const std::uint8_t> common_instructions;
    std::span<const std::uint8_t> instructions;
    /// The letters that say what else is known, and the addresses of the two parts of that.
    std::string_view augmentation;
    std::uint32_t common_extras = 0;
    std::uint32_t extras = 0;
  };

  /// How to find the caller's registers at one address. A register with no rule is unchanged.
  struct Row {
    struct Rule {
      bool in_register;
      std::uint32_t number_or_offset;
    };

    std::uint32_t base_register = 0;
    std::uint32_t base_offset = 0;
    std::map<std::uint32_t, Rule> rules;
    bool is_outermost = false;
    /// The bytes that have been pushed for a call.
    std::uint32_t arguments_size = 0;
  };

  /// The entries of .debug_frame or .eh_frame.
  static std::vector<Description> read_table(const ElfFile& elf, std::string_view section_name);
  /// Nothing if an instruction is one that GCC does not use for these CPUs.
  static std::optional<Row> row_at(const Description& description, bool big_endian,
                                   std::uint32_t address);

 private:
  const Description* description_at(std::uint32_t address) const;
  std::optional<Frame> caller_of_leaf(const Frame& frame, const ReadWord& read) const;
  Frame returned_to(Frame frame, std::uint32_t return_address) const;

  const ElfFile& elf_;
  unsigned stack_pointer_;
  std::vector<Description> descriptions_;
};

}  // namespace hinoki::image
