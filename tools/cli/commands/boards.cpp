#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "project/toolchain.h"
#include "support/json.h"
#include "support/text.h"

namespace hinoki::cli::boards_command {
namespace {

void print_json(const project::Board& board) {
  Json regions = Json::array();
  for (const project::Region& region : board.regions) {
    regions.push_back({{"name", region.name}, {"start", region.start}, {"size", region.size}});
  }
  fmt::print("{}\n", spaced_json_text({{"type", "board"},
                                       {"name", board.name},
                                       {"cpu", board.cpu},
                                       {"description", board.description},
                                       {"folder", board.folder.string()},
                                       {"toolchain", board.toolchain},
                                       {"memory", regions}}));
}

int run(const Arguments& arguments) {
  const std::vector<project::Board> boards = project::all_boards(arguments.text("DIR", "."));
  std::size_t name_width = 0;
  std::size_t cpu_width = 0;
  for (const project::Board& board : boards) {
    name_width = std::max(name_width, board.name.size());
    cpu_width = std::max(cpu_width, board.cpu.size());
  }
  for (const project::Board& board : boards) {
    if (arguments.has("--json")) {
      print_json(board);
    } else {
      fmt::print("{:<{}}  {:<{}}  {}\n", board.name, name_width, board.cpu, cpu_width,
                 board.description);
    }
  }
  return 0;
}

Command describe() {
  return {.name = "boards",
          .summary = "List the boards",
          .example = "hinoki boards --json",
          .options = {{"DIR", "", "An app whose boards/ folder adds to the list"},
                      {"--json", "", "Print one JSON object a line"}},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::boards_command
