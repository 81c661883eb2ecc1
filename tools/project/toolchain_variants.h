#pragma once

#include "project/board.h"

// A toolchain target has one compiler, and a set of libraries for each variant of its CPU flags.
// board.toml may name a variant. Where double has 32 bits, a further variant gives it 64.
namespace hinoki::project {

/// The variant that board.toml names, which must exist, or "" for the target's own flags.
std::string read_variant(const Board& board);

/// How many bits a double has unless the app asks for more.
int own_double_bits(const Board& board);

/// The board with the variant whose double has this many bits.
Board with_double_bits(Board board, int bits);

/// Each board once for every variant that its apps can use, its own first.
std::vector<Board> with_each_variant(const std::vector<Board>& boards);

/// Such as "sh-elf" or "h8300-elf/double64".
std::string toolchain_name(const Board& board);

}  // namespace hinoki::project
