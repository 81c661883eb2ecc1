#include "project/toolchain.h"

#include <cstdlib>

#include "project/toolchain_variants.h"
#include "support/process.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

constexpr int recipe_says_missing = 3;
// Tells the proof's own build not to ask for a proof.
constexpr const char* proving_variable = "HINOKI_PROVING_TOOLCHAIN";

Captured ask_recipe(const std::string& verb, const std::string& target,
                    const std::string& variant) {
  Captured answer = capture({sdk_root() / "tools/toolchain/toolchain", verb, target, variant},
                            {.errors = Stream::our_errors});
  const bool merely_missing = answer.status == recipe_says_missing && verb.starts_with("locate");
  if (answer.status != 0 && !merely_missing) throw Exit(answer.status == 130 ? 130 : 1);
  return answer;
}

Captured ask_recipe(const std::string& verb, const Board& board) {
  return ask_recipe(verb, board.toolchain, board.variant);
}

std::string value_in_lines(const std::string& lines, const std::string& name) {
  for (const std::string& line : split(lines, '\n')) {
    if (line.starts_with(name + "=")) return line.substr(name.size() + 1);
  }
  throw Error("the toolchain recipe gave no '{}'", name);
}

// An outside board may be half written, so the SDK's own board for the CPU stands in for it.
Board proving_board(const Board& board) {
  for (const Board& known : with_each_variant(all_boards())) {
    if (toolchain_name(known) == toolchain_name(board)) return known;
  }
  return board;
}

}  // namespace

Toolchain locate_toolchain(const Board& board) {
  const Captured answer = ask_recipe("locate", board);
  return {board.toolchain, value_in_lines(answer.output, "prefix"),
          value_in_lines(answer.output, "libraries"),
          split(value_in_lines(answer.output, "cpu_flags"), ' '), answer.status == 0};
}

fs::path require_sources(const std::string& name) {
  return value_in_lines(ask_recipe("unpack", name, "").output, "folder");
}

fs::path unproved_mark(const Toolchain& toolchain) {
  return toolchain.libraries.string() + ".unproved";
}

Toolchain require_toolchain(const Board& board) {
  Toolchain toolchain = locate_toolchain(board);
  if (!toolchain.built) {
    status("Building",
           fmt::format("the toolchain for {}{}, once; it resumes if stopped", board.name,
                       board.variant.empty() ? "" : " (" + board.variant + ")"));
    write_file(unproved_mark(toolchain), "");
    ask_recipe("build", board);
    toolchain = locate_toolchain(board);
  }
  if (fs::exists(unproved_mark(toolchain)) && std::getenv(proving_variable) == nullptr) {
    prove_toolchain(board, toolchain);
  }
  return toolchain;
}

void prove_toolchain(const Board& board, const Toolchain& toolchain) {
  status("Proving",
         fmt::format("the {} toolchain by running code that it built", toolchain_name(board)));
  const TemporaryFolder scratch;
  const Board prover = proving_board(board);
  const int double_bits = prover.variant == read_variant(prover) ? own_double_bits(prover) : 64;
  const Captured proof = capture(
      {own_program(), "run", sdk_root() / "apps/tests/codegen", "--board", prover.folder, "--set",
       fmt::format("double_bits={}", double_bits), "--build-dir", scratch.path(), "--timeout",
       "600", "-q"},
      {.environment = {fmt::format("{}=1", proving_variable)}, .errors = Stream::our_errors});
  if (proof.status != 0) {
    fmt::print(stderr, "{}", proof.output);
    throw Error("the {} toolchain failed its test. To build it afresh, remove {} and {}-*",
                toolchain.target, toolchain.libraries.string(),
                (toolchain.libraries.parent_path() / (toolchain.target + "-compiler")).string());
  }
  std::error_code read_only_cache;
  fs::remove(unproved_mark(toolchain), read_only_cache);
}

std::optional<fs::path> locate_gdb(const Board& board) {
  const Captured answer = ask_recipe("locate-gdb", board);
  if (answer.status != 0) return std::nullopt;
  return value_in_lines(answer.output, "gdb");
}

fs::path expected_gdb(const Board& board) {
  return value_in_lines(ask_recipe("locate-gdb", board).output, "gdb");
}

fs::path require_gdb(const Board& board) {
  if (const auto gdb = locate_gdb(board)) return *gdb;
  return value_in_lines(ask_recipe("build-gdb", board).output, "gdb");
}

}  // namespace hinoki::project
