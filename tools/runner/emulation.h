#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/plan.h"
#include "image/image.h"
#include "project/settings.h"
#include "runner/target.h"

namespace hinoki::runner {

/// How a board runs without hardware: the [run] table of its board.toml.
struct Emulation {
  std::string board;
  std::string arch;
  /// A model of our simulator. If it is empty, QEMU runs the program.
  std::string simulator{};
  /// The model that stands for the board when it is flashed or debugged by cable. May be empty.
  std::string virtual_board{};
  /// QEMU's command line, which puts the console on the character device `console`.
  std::vector<std::string> qemu{};
  /// The Debian package that holds that QEMU.
  std::string package{};
  /// QEMU takes 2^icount_shift ns for an instruction.
  int icount_shift = 0;
  /// QEMU's UARTs have no baud rate, so input is handed over this many bytes at a time.
  std::size_t input_burst = 0;
  /// Whether programs start at their entry, as under a monitor, and not by a reset.
  bool starts_at_entry = false;
  /// How much of a program in RAM is a vector table, to which a monitor in flash would lead.
  std::uint32_t redirected_vector_bytes = 0;
  std::uint32_t clock_hz = 0;
  std::uint32_t ram_size = 0;
  std::uint32_t baud = 0;
  bench::Plan bench{};
};

/// `settings` are those that the program was built with.
Emulation emulation_of(const project::Board& board, const project::Settings& settings);

enum class Pace : std::uint8_t { skip_idle_time, wall_clock };

/// wall_clock if standard output is a terminal.
Pace usual_pace();

/// A board with `image` in its memory, stopped before the first instruction.
std::unique_ptr<Target> start_emulation(const Emulation& emulation, const image::Image& image,
                                        Pace pace);

}  // namespace hinoki::runner
