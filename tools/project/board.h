#pragma once

#include "project/table.h"

namespace hinoki::project {

struct Region {
  std::string name;
  std::uint64_t start = 0;
  std::uint64_t size = 0;
};

/// A folder with a board.toml, named by the folder.
struct Board {
  std::string name;
  fs::path folder;
  std::string description;
  std::string cpu;
  std::string arch;       ///< a folder of sdk/arch
  std::string toolchain;  ///< a target of the recipe, such as "sh-elf"
  std::string variant;    ///< of that target, or empty
  std::vector<Region> regions;
  Table table;  ///< all of board.toml: each command reads its own part
};

inline constexpr const char* default_board = "microbit";

/// What HINOKI_BOARD says.
std::optional<std::string> board_from_environment();

/// The SDK's boards and those in the app's boards/ folder, which win.
std::vector<Board> all_boards(const fs::path& app = {});

/// Takes a board's name or, if it has a slash, the path of its folder.
Board find_board(const std::string& name, const fs::path& app = {});

}  // namespace hinoki::project
