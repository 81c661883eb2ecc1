#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/cpu.h"
#include "image/call_frames.h"
#include "link/client.h"

namespace hinoki::runner {

using cpu::Registers;

struct Stop {
  enum class Reason : std::uint8_t {
    trap,  ///< A breakpoint, or the end of a step.
    interrupted,
    watchpoint,
    fault,  ///< The board cannot go on, for the cause in `message`.
    reset,  ///< The board has reset itself, for the cause in `message`, and can go on.
  };

  Reason reason = Reason::trap;
  std::string message{};
  /// For a watchpoint.
  std::uint32_t address = 0;
  link::Breakpoint kind = link::Breakpoint::access;
};

/// A board, real or virtual, that can be stopped and examined. It starts out stopped. Memory,
/// registers and breakpoints are for a stopped board only. Failures throw Error.
class Target : public cpu::Memory {
 public:
  explicit Target(const cpu::Cpu& cpu) : cpu_(cpu) {}
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  virtual ~Target() = default;

  const cpu::Cpu& cpu() const { return cpu_; }

  virtual std::string read_memory(std::uint32_t address, std::size_t size) = 0;
  virtual void write_memory(std::uint32_t address, std::string_view bytes) = 0;
  virtual Registers read_registers() = 0;
  virtual void write_register(unsigned number, std::uint32_t value) = 0;

  /// False if the board has no breakpoints of this kind.
  virtual bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) = 0;
  virtual void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) = 0;

  /// Makes ready to run the program in memory from its beginning.
  virtual void restart(std::uint32_t entry) = 0;
  /// These three return at once, and wait() gives the outcome. A step enters no handler.
  virtual void resume() = 0;
  virtual void step() = 0;
  virtual void interrupt() = 0;
  /// Lets the board run for a moment, and gives nothing if it is still running.
  virtual std::optional<Stop> wait() = 0;
  /// Whether only console input can make the running program do anything more.
  virtual bool waits_for_ever() const { return false; }
  /// Whether the virtual time that the user allowed has passed. wait() says `interrupted` then.
  virtual bool time_is_up() const { return false; }
  /// Completes whatever files record the run.
  virtual void finish() {}

  virtual void send_console(std::string_view bytes) = 0;
  /// How much of that the program has still to read, as far as we can tell.
  virtual std::size_t console_backlog() { return 0; }
  virtual std::string take_console() = 0;

  /// Whether a GDB server behind this target takes GDB's packets for programming flash.
  virtual bool programs_flash() const { return false; }
  /// Passes one of GDB's packets to that server, and returns its reply; empty if there is none.
  virtual std::string forward(std::string_view /*packet*/,
                              const std::function<void(std::string_view)>& /*print*/) {
    return "";
  }

  std::optional<std::uint32_t> try_read_word(std::uint32_t address);
  std::uint32_t read_word(std::uint32_t address) override;
  void write_word(std::uint32_t address, std::uint32_t value) override;
  image::Frame frame_of(const Registers& registers) const;

 private:
  const cpu::Cpu& cpu_;
};

/// How long wait() takes, at most, on a board that has nothing to do.
inline constexpr link::Duration moment{10};

}  // namespace hinoki::runner
