#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "runner/emulation.h"
#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {

/// `boot` makes the board's own loader listen after a reset; `run` starts the program in flash.
enum class Switches : std::uint8_t { boot, run };

struct VirtualOptions {
  /// Keeps the flash from one start to the next. May be empty.
  std::filesystem::path flash_file{};
  Switches switches = Switches::boot;
  runner::Pace pace = runner::Pace::wall_clock;
  /// A program that has been started waits for hand_over(), so that none of its run is missed.
  bool hold_program = false;
};

/// A board that loaders and debuggers reach through the same protocols as a real one. It runs on a
/// thread of its own. Use it from one thread only, which must outlive it.
class VirtualBoard {
 public:
  VirtualBoard(const Target& target, const runner::Emulation& emulation,
               const VirtualOptions& options = {});
  VirtualBoard(const VirtualBoard&) = delete;
  VirtualBoard& operator=(const VirtualBoard&) = delete;
  ~VirtualBoard();

  /// The pty of its serial port.
  [[nodiscard]] std::string port() const;
  /// Its probe, for openocd_command(). Empty if it has none.
  [[nodiscard]] std::string adapter() const;

  /// Sets the switches and presses the reset button.
  void reset(Switches switches);
  /// Why the board has stopped, if it has since the last call. A reset starts it again.
  std::optional<std::string> problem();

  /// Says whether the program only polls its serial port, as a GDB stub does between requests.
  /// The board then rests while the port is quiet, instead of taking a core of the host.
  void expect_polling(bool polling);

  /// Ends the service of port and probe, and gives the board stopped at the start of its program.
  runner::Target& hand_over();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hinoki::virtual_board
