#include "unwind/link.h"

#include <libelf.h>

#include <fstream>

#include "support/error.h"
#include "support/process.h"
#include "unwind/table.h"

namespace hinoki::unwind {
namespace {

constexpr std::size_t size_of_empty_table = 8;

/// Returns the size that the table needs if it does not fit, and otherwise 0.
std::size_t fill_table(const fs::path& program) {
  const image::ElfFile elf(program);
  const image::Symbol* const table = elf.find_symbol("hinoki_unwind_table");
  const image::Section* const room = elf.find_section(".hinoki.unwind");
  if (room == nullptr || room->size == 0) return 0;
  if (table == nullptr || table->address != room->address) {
    throw Error("a program with exceptions must be linked with its symbols; strip it afterwards");
  }
  const std::string bytes = make_table(elf, room->address);
  if (bytes.size() > room->bytes.size()) return bytes.size();
  std::fstream file(program, std::ios::in | std::ios::out | std::ios::binary);
  file.seekp(reinterpret_cast<const char*>(room->bytes.data()) - elf_rawfile(elf.elf(), nullptr));
  if (!(file << bytes << std::flush)) throw Error("cannot write {}", display_path(program));
  return 0;
}

/// Links, leaving `size` bytes for the table, wherever the script puts it.
Captured link_with_room(std::vector<std::string> command, const fs::path& program,
                        std::size_t size) {
  const fs::path source = fs::path(program).concat(".room.s");
  write_file(source, fmt::format(".section .hinoki.unwind, \"a\"\n"
                                 ".global hinoki_unwind_room\n"
                                 "hinoki_unwind_room: .skip {}\n",
                                 size - size_of_empty_table));
  command.insert(command.end(), {source, "-Wl,--undefined=hinoki_unwind_room"});
  Captured link = capture(command);
  fs::remove(source);
  return link;
}

}  // namespace

int link_with_table(const std::vector<std::string>& command, const fs::path& program,
                    bool exact) try {
  Captured link = exact ? Captured{} : capture(command);
  // The estimate may be all that does not fit.
  if (exact || link.status != 0) link = link_with_room(command, program, size_of_empty_table);
  if (const std::size_t needed = link.status == 0 ? fill_table(program) : 0) {
    link = link_with_room(command, program, needed);
    if (link.status == 0 && fill_table(program) != 0) {
      throw Error("the unwind table does not fit: the linker script must not limit .hinoki.unwind");
    }
  }
  fmt::print("{}", link.output);
  fmt::print(stderr, "{}", link.errors);
  return link.status;
} catch (const Error&) {
  // Without its table the program would look whole, and catch nothing.
  fs::remove(program);
  throw;
}

}  // namespace hinoki::unwind
