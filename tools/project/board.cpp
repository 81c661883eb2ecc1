#include "project/board.h"

#include <cstdlib>
#include <map>

#include "project/toolchain_variants.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

std::map<std::string, fs::path> board_folders(const fs::path& app) {
  std::vector<fs::path> parents{sdk_root() / "bsp"};
  if (!app.empty()) parents.push_back(app / "boards");
  std::map<std::string, fs::path> folders;
  for (const fs::path& parent : parents) {
    for (const fs::path& folder : list_folder(parent)) {
      if (fs::exists(folder / "board.toml")) folders[folder.filename()] = folder;
    }
  }
  return folders;
}

std::vector<std::string> stems_in(const fs::path& folder) {
  std::vector<std::string> stems;
  for (const fs::path& entry : list_folder(folder)) stems.push_back(entry.stem());
  return stems;
}

Region read_region(const Table& table) {
  table.allow_only({"name", "start", "size", "note"});
  const std::int64_t start = table.integer("start");
  const std::int64_t size = table.integer("size");
  constexpr std::int64_t address_space = std::int64_t{1} << 32;
  if (start < 0 || size <= 0 || size > address_space - start) {
    table.fail("a memory region must be non-empty and lie within 32-bit addresses");
  }
  return {table.text("name"), static_cast<std::uint64_t>(start), static_cast<std::uint64_t>(size)};
}

Board read_board(const fs::path& folder) {
  Board board;
  board.folder = fs::canonical(folder);
  board.name = board.folder.filename();
  board.table = Table::read(board.folder / "board.toml");

  // Other tables belong to the commands that read them.
  std::vector<std::string> keys{"format",  "description", "cpu",    "arch",   "toolchain",
                                "flags",   "link_flags",  "images", "memory", "toolchain_variant",
                                "ethernet"};
  for (const Table& member : board.table.members()) {
    if (member.is_table()) keys.push_back(member.name());
  }
  board.table.allow_only(keys);

  board.description = board.table.text("description", "");
  board.arch = board.table.text("arch");
  board.cpu = board.table.text("cpu", board.arch);
  board.toolchain =
      board.table.at("toolchain").one_of(stems_in(sdk_root() / "tools/toolchain/targets"));
  board.variant = read_variant(board);
  for (const Table& region : board.table.items("memory")) {
    board.regions.push_back(read_region(region));
  }
  return board;
}

}  // namespace

std::optional<std::string> board_from_environment() {
  const char* name = std::getenv("HINOKI_BOARD");
  if (name == nullptr || *name == '\0') return std::nullopt;
  return name;
}

std::vector<Board> all_boards(const fs::path& app) {
  std::vector<Board> boards;
  for (const auto& [name, folder] : board_folders(app)) boards.push_back(read_board(folder));
  return boards;
}

Board find_board(const std::string& name, const fs::path& app) {
  if (name.find('/') != std::string::npos) {
    if (fs::exists(fs::path(name) / "board.toml")) return read_board(name);
    throw UsageError("{} is not a board: it has no board.toml", display_path(name));
  }
  std::vector<std::string> names;
  for (const auto& [known, folder] : board_folders(app)) {
    if (known == name) return read_board(folder);
    names.push_back(known);
  }
  throw UsageError("{}", unknown_name("board", name, names));
}

}  // namespace hinoki::project
