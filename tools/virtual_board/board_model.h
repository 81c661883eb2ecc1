#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "link/stream.h"
#include "simulator/machine.h"
#include "virtual_board/virtual_board.h"

namespace hinoki::virtual_board {

/// The board's end of a cable. Output that nobody reads is dropped, so the board never waits.
class Cable {
 public:
  link::Pty& pty() { return pty_; }
  /// Also sends what had to be kept back, so call it often.
  void send(std::string_view bytes);
  void drop_unsent() { unsent_.clear(); }

 private:
  link::Pty pty_;
  std::string unsent_;
};

/// What outlives a model that has broken down.
struct Stand {
  Target target;
  runner::Emulation emulation;
  VirtualOptions options;
  std::span<std::uint8_t> flash{};
  Cable serial{};
  Cable probe{};
  std::atomic<bool> only_polling = false;
};

/// The program cannot go on, but the board's probe and reset button still work.
class ProgramStopped : public Error {
 public:
  using Error::Error;
};

class BoardModel {
 public:
  BoardModel() = default;
  BoardModel(const BoardModel&) = delete;
  BoardModel& operator=(const BoardModel&) = delete;
  virtual ~BoardModel() = default;

  virtual void reset(Switches switches) = 0;
  /// Serves the cables and runs the program, for a moment.
  virtual void serve() = 0;
  /// Brings Stand::flash up to date.
  virtual void save_flash() {}
  virtual runner::Target& hand_over() = 0;
};

/// The board's model in our simulator.
std::shared_ptr<simulator::Machine> make_machine(const Stand& stand);

std::unique_ptr<BoardModel> make_renesas_board(Stand& stand, bool has_jtag_port);
std::unique_ptr<BoardModel> make_microbit_board(Stand& stand);

}  // namespace hinoki::virtual_board
