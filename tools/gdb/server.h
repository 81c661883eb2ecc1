// The server that GDB talks to, in front of every kind of board. It shows tasks as threads.
#pragma once

#include <filesystem>
#include <functional>

#include "link/connection.h"
#include "runner/target.h"
#include "runner/terminal.h"

namespace hinoki::gdb {

struct Program {
  /// Read again at each restart, since it may have been rebuilt. Empty if there is only an image.
  std::filesystem::path elf;
  std::uint32_t entry = 0;
};

enum class Parting : std::uint8_t { detached, killed, program_ended };

struct Ending {
  Parting parting;
  /// The exit status of a program that has ended.
  int status;
  /// The address of `hinoki_halt`.
  std::optional<std::uint32_t> halt;
};

/// Serves one GDB, on a stopped board, until it leaves. An empty `console.output` sends the
/// console's output to GDB. `watch` is called between waits: it may throw, and returns true to
/// stop the program as Ctrl-C does. Leaves the board stopped and free of breakpoints, if it can.
Ending serve(link::Connection& connection, runner::Target& target, const Program& program,
             const runner::Console& console, const std::function<bool()>& watch);

}  // namespace hinoki::gdb
