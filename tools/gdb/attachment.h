#pragma once

#include <memory>
#include <string>

#include "builder/builder.h"
#include "runner/target.h"
#include "virtual_board/virtual_board.h"

namespace hinoki::gdb {

struct Route {
  enum class Board : std::uint8_t { real, virtual_board, simulator };

  Board board = Board::real;
  std::string port{};
  std::string adapter{};
  /// Consent to erase a chip in order to put the stub in its flash.
  bool may_install = false;
  /// For any board but a real one.
  runner::Emulation emulation{};
};

/// Whether this route reaches the board through our serial stub, and not OpenOCD or directly.
bool uses_stub(const project::Board& board, const Route& route);

/// A board with a program in its memory, stopped at the first instruction.
class Attachment {
 public:
  Attachment(const builder::Result& program, Route route);
  /// A simulated board that is stopped somewhere in the program.
  explicit Attachment(std::unique_ptr<runner::Target> target)
      : route_{Route::Board::simulator}, target_(std::move(target)) {}

  runner::Target& target() const { return *target_; }
  /// Throws Error if the virtual board has stopped for good.
  void check();

 private:
  void attach_openocd(const builder::Result& program, const flash::Target& board);
  void attach_stub(const builder::Result& program, const flash::Target& board);
  void install_stub(const builder::Result& program, const flash::Target& board,
                    link::SerialPort& port);

  Route route_;
  std::unique_ptr<virtual_board::VirtualBoard> virtual_board_;
  std::unique_ptr<runner::Target> target_;
};

}  // namespace hinoki::gdb
