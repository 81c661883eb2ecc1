#include "project/toolchain_variants.h"

namespace hinoki::project {
namespace {

constexpr const char* variant_key = "toolchain_variant";

fs::path variants_folder(const Board& board) {
  return sdk_root() / "tools/toolchain/variants" / board.toolchain;
}

std::string wide_double_variant(const Board& board) {
  const std::string own = board.table.text(variant_key, "");
  return own.empty() ? "double64" : own + "-double64";
}

}  // namespace

std::string read_variant(const Board& board) {
  if (!board.table.has(variant_key)) return "";
  std::vector<std::string> names;
  for (const fs::path& file : list_folder(variants_folder(board))) names.push_back(file.stem());
  const Table& choice = board.table.at(variant_key);
  if (names.empty()) choice.fail(fmt::format("the target '{}' has no variants", board.toolchain));
  return choice.one_of(names);
}

int own_double_bits(const Board& board) {
  const bool is_wide = board.table.text(variant_key, "").ends_with("double64");
  return !is_wide && fs::exists(variants_folder(board) / "double64.sh") ? 32 : 64;
}

Board with_double_bits(Board board, int bits) {
  if (bits > own_double_bits(board)) board.variant = wide_double_variant(board);
  return board;
}

std::vector<Board> with_each_variant(const std::vector<Board>& boards) {
  std::vector<Board> all;
  for (const Board& board : boards) {
    all.push_back(board);
    if (own_double_bits(board) < 64) all.push_back(with_double_bits(board, 64));
  }
  return all;
}

std::string toolchain_name(const Board& board) {
  return board.variant.empty() ? board.toolchain : board.toolchain + "/" + board.variant;
}

}  // namespace hinoki::project
