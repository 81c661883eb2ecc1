// The names and layouts here are those of sdk/runtime/thread_local.cpp.

#include "gdb/thread_locals.h"

#include <dwarf.h>
#include <libelf.h>

#include <fstream>

#include "image/structures.h"
#include "support/files.h"

namespace hinoki::gdb {
namespace {

// Reserved in the memory map of each of our CPUs. A request is this, plus the variable's offset in
// the linker's TLS segment or, where the compiler emulates TLS, that of its description.
constexpr std::uint32_t window_start = 0x7f00'0000;
constexpr std::uint32_t window_size = 0x10'0000;
constexpr std::uint32_t description_size = 16;

const image::Symbol& runtime_variable(const image::ElfFile& elf, std::string_view name) {
  for (const image::Symbol& symbol : elf.symbols()) {
    if (!symbol.is_function && symbol.name.starts_with("_ZN6hinoki7runtime") &&
        symbol.name.find(fmt::format("{}{}E", name.size(), name)) != std::string::npos) {
      return symbol;
    }
  }
  throw Error("the program does not use its thread_local variables");
}

std::uint32_t linker_value(const image::ElfFile& elf, std::string_view name) {
  const image::Symbol* const symbol = elf.find_symbol(name);
  return symbol != nullptr ? symbol->address : 0;
}

void copy_initial(runner::Target& target, const image::ElfFile& elf, std::uint32_t to,
                  std::uint32_t size, std::uint32_t from, std::uint32_t given) {
  std::string bytes(size, '\0');
  const auto initial = elf.bytes_at(from);
  std::copy_n(initial.begin(), std::min<std::size_t>({given, size, initial.size()}), bytes.begin());
  target.write_memory(to, bytes);
}

}  // namespace

void redirect_thread_locals(const fs::path& file) {
  const image::ElfFile elf(file);
  const char* const content = elf_rawfile(elf.elf(), nullptr);
  const std::uint32_t first_description = linker_value(elf, "hinoki_emutls_start");
  const fs::file_time_type date = fs::last_write_time(file);
  std::fstream out(file, std::ios::in | std::ios::out | std::ios::binary);
  for (const std::span<const std::uint8_t> location : image::variable_locations(elf)) {
    const bool is_thread_local =
        location.size() == 6 && (location[0] == DW_OP_addr || location[0] == DW_OP_const4u) &&
        (location[5] == DW_OP_form_tls_address || location[5] == DW_OP_GNU_push_tls_address);
    if (!is_thread_local) continue;
    const auto* const bytes = reinterpret_cast<const char*>(location.data());
    const std::uint32_t offset =
        link::bytes_to_word(std::string(bytes + 1, 4), elf.big_endian()) - first_description;
    // The linker has discarded the variable.
    if (offset >= window_size) continue;
    out.seekp(bytes - content);
    out << char{DW_OP_const4u} << link::word_to_bytes(window_start + offset, elf.big_endian())
        << char{DW_OP_deref};
  }
  out.close();
  if (!out) throw Error("cannot write {}", display_path(file));
  fs::last_write_time(file, date);
}

bool is_thread_local_request(std::uint32_t address) { return address - window_start < window_size; }

std::uint32_t thread_local_address(runner::Target& target, const image::ElfFile& elf,
                                   std::uint32_t request, int task) {
  const auto read = [&](std::string_view name) {
    return target.read_word(runtime_variable(elf, name).address);
  };
  const image::Symbol& filled = runtime_variable(elf, "filled_blocks");
  const std::uint32_t context = std::min<std::uint32_t>(task - 1, filled.size / 4 - 1);
  const std::uint32_t first_block = read("first_block");
  if (first_block == 0) throw Error("start-up has not made the thread_local variables yet");
  const std::uint32_t stride = read("block_stride");
  const std::uint32_t block = first_block + context * stride;
  // The runtime fills a block at its first use, and until then it holds an old activation's values.
  const bool is_stale = target.read_word(filled.address + 4 * context) == 0;

  const std::uint32_t offset = request - window_start;
  const std::uint32_t first_description = linker_value(elf, "hinoki_emutls_start");
  if (first_description == 0) {
    if (is_stale) {
      copy_initial(target, elf, block, stride, linker_value(elf, "hinoki_tls_start"),
                   linker_value(elf, "hinoki_tls_data_size"));
    }
    return block + offset;
  }
  const std::uint32_t place =
      block + target.read_word(read("variable_offsets") + 4 * (offset / description_size));
  if (is_stale) {
    const std::uint32_t size = elf.word_at(first_description + offset).value_or(0);
    const std::uint32_t initial = elf.word_at(first_description + offset + 12).value_or(0);
    copy_initial(target, elf, place, size, initial, initial != 0 ? size : 0);
  }
  return place;
}

}  // namespace hinoki::gdb
