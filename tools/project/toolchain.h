#pragma once

#include "project/board.h"

// The host tool's side of the recipe in tools/toolchain.
namespace hinoki::project {

struct Toolchain {
  std::string target;
  std::string prefix;  ///< add "gcc" or "objdump" for a program's path
  fs::path libraries;
  std::vector<std::string> cpu_flags;
  bool built = false;
  fs::path lwip{};  ///< its `src` folder, for an app that uses the network
};

/// Where the board's toolchain is or will be. Builds nothing.
Toolchain locate_toolchain(const Board& board);

/// Builds the toolchain if it is missing, and proves a new one before its first use.
Toolchain require_toolchain(const Board& board);

/// Builds and runs the code generation test. Fails if the compiler gets it wrong.
void prove_toolchain(const Board& board, const Toolchain& toolchain);

/// A file that exists from the start of a toolchain's build or import until its proof.
fs::path unproved_mark(const Toolchain& toolchain);

/// The folder of sources that the recipe pins, such as "lwip". Fetches them if need be.
fs::path require_sources(const std::string& name);

/// The GDB for this board's CPU, if it is there; `require_gdb` installs or builds it.
std::optional<fs::path> locate_gdb(const Board& board);
fs::path require_gdb(const Board& board);
/// Where that GDB is or will be.
fs::path expected_gdb(const Board& board);

}  // namespace hinoki::project
