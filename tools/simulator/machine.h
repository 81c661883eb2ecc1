#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/decoder.h"
#include "simulator/messages.h"

namespace hinoki::simulator {

class Board;

struct Options {
  /// "ms7727cp01", "aki-h8-3069f" or "microbit".
  std::string model;
  /// The CPU's clock, or on the SH the peripherals' (its CPU runs at four times that).
  /// 0 selects the stock board's.
  std::uint32_t clock_hz = 0;
  /// Chooses among chips that differ only in their RAM, as the nRF51822 of 16 and of 32 KiB do.
  std::uint32_t ram_size = 0;
  /// The rate of the terminal on the console. 0 is a terminal that follows any rate.
  std::uint32_t baud = 0;
  /// The terminal holds each byte back until the UART has room for it, so no input is lost.
  /// Without this it sends at the line's rate regardless, and a slow reader is overrun.
  bool patient_terminal = true;
};

/// Both count from the start of one call of `run`. A branch is never parted from its delay slot,
/// so a run may be one instruction longer.
struct Limits {
  std::uint64_t instructions = std::numeric_limits<std::uint64_t>::max();
  Duration time = Duration::max();
  /// `time` passes even if nothing can wake the CPU, instead of the run stopping as `asleep`.
  bool through_sleep = false;
};

enum class Access : std::uint8_t { read = 1, write = 2, any = 3 };

enum class StopReason : std::uint8_t {
  limit,       ///< A limit was reached, or the step is done.
  breakpoint,  ///< The instruction at `pc` has not run yet.
  watchpoint,  ///< The instruction that touched `address` has run.
  asleep,      ///< Only the host's input, if anything, can wake the CPU. Time stands still.
  reset,       ///< The chip reset itself at `pc`, for the cause in `message`. RAM survives, and
               ///< the next run starts at the reset vector.
  fault,       ///< The instruction at `pc` did what the chip would not tolerate, or what is not
               ///< modelled. `message` says which, and the program counter stays there.
};

struct Stop {
  StopReason reason = StopReason::limit;
  std::uint32_t pc = 0;
  std::string message{};
  /// For a watchpoint: the first watched byte that was touched, and the watchpoint's kind.
  std::uint32_t address = 0;
  Access access = Access::any;
  /// For a reset: the program asked for it, by a watchdog or a register. Any other is a crash.
  bool intended = false;
  /// For a reset: the power has failed where Board::power was told to. Nothing was reset yet, and
  /// the board stands still until `cut_power`.
  bool power_lost = false;
};

/// All count from the creation of the machine, through resets.
struct Counters {
  std::uint64_t instructions = 0;
  std::uint64_t states = 0;       ///< CPU clock cycles, including those asleep.
  std::uint64_t idle_states = 0;  ///< CPU clock cycles asleep.
  std::uint64_t interrupts = 0;   ///< Interrupts accepted.
  Duration time{};
  /// Those of the interrupts whose number was then that of the latest `force_interrupt`.
  std::uint64_t forced_interrupts = 0;
};

/// The CPU as it is just before an instruction.
struct Observation {
  std::uint32_t pc;
  std::uint32_t stack_pointer;
  std::uint64_t states;
  /// 0 admits every interrupt. SH: IMASK, or 16 while BL is set. H8: 1 admits priority 1, 2 none.
  /// Cortex-M0: 4 less the running handler's priority, or 4 while PRIMASK is set.
  unsigned mask_level;
  /// The mask would hold off the tick (or, while no timer interrupts, is not 0).
  bool masked;
  /// No interrupt can come before this instruction, whatever the mask: it is in a delay slot, or
  /// follows a write to the H8's CCR.
  bool indivisible;
};
using Observer = std::function<void(const Observation&)>;

enum class Interrupts : std::uint8_t { take, hold };

/// A board, simulated at register level. Equal calls give equal results. Not thread-safe.
/// Addresses are as the program sees them; the SH's mirrors (P0, P1, P2) reach the same memory.
class Machine {
 public:
  /// The board comes with erased flash, just after a power-on reset. Throws Error for an unknown
  /// model.
  static std::unique_ptr<Machine> create(const Options& options);
  virtual ~Machine() = default;

  /// The CPU's name, as a board's `arch` gives it.
  [[nodiscard]] virtual std::string_view arch() const = 0;

  /// The address by which Board knows what the program reaches at this one.
  [[nodiscard]] virtual std::uint32_t physical(std::uint32_t address) const = 0;

  /// Stores bytes as a programmer would: in flash too, and in DRAM that is not set up yet.
  /// Throws Error if part of the range is not memory.
  virtual void load(std::uint32_t address, std::span<const std::uint8_t> bytes) = 0;
  /// Reads memory or device registers without any effect. False if part of the range is neither.
  [[nodiscard]] virtual bool peek(std::uint32_t address, std::span<std::uint8_t> bytes) = 0;
  /// A debugger's write: like `load` for memory, and like the CPU's for one device register.
  [[nodiscard]] virtual bool poke(std::uint32_t address, std::span<const std::uint8_t> bytes) = 0;

  /// Resets CPU and devices, and leaves memory as it is. The H8 and the Cortex-M0 read their
  /// reset vectors now, so call this after loading flash.
  virtual void power_on() = 0;
  /// The same after a time without power, in which RAM has lost its contents.
  virtual void cut_power() = 0;
  /// Resets, then jumps to `entry` as the board's serial monitor would: with interrupts masked,
  /// a stack, the external RAM working and the console set to the terminal's rate.
  virtual void start_at(std::uint32_t entry) = 0;

  /// Time asleep is skipped. The breakpoint that was reported last is not reported again before
  /// its instruction has run.
  virtual Stop run(const Limits& limits) = 0;
  /// Runs one instruction, with its delay slot, whatever breakpoint is on it. With
  /// `Interrupts::take`, entering a handler counts as the step. A sleeping CPU wakes first.
  virtual Stop step(Interrupts interrupts) = 0;

  /// Registers are 32 bits wide and numbered as in GDB (`sh3`: 59 of them, `h8300h`: 13,
  /// `armv6m`: 21). A number that GDB leaves unused reads as 0 and ignores writes.
  [[nodiscard]] virtual unsigned register_count() const = 0;
  [[nodiscard]] virtual std::uint32_t read_register(unsigned number) const = 0;
  virtual void write_register(unsigned number, std::uint32_t value) = 0;
  [[nodiscard]] virtual std::uint32_t pc() const = 0;
  [[nodiscard]] virtual std::uint32_t stack_pointer() const = 0;
  /// A C function's first argument, when stopped at its entry.
  [[nodiscard]] virtual std::uint32_t first_argument() const = 0;

  /// Both kinds are counted: what was added twice must be removed twice. Neither changes memory.
  virtual void add_breakpoint(std::uint32_t address) = 0;
  virtual void remove_breakpoint(std::uint32_t address) = 0;
  virtual void add_watchpoint(std::uint32_t address, std::uint32_t size, Access access) = 0;
  virtual void remove_watchpoint(std::uint32_t address, std::uint32_t size, Access access) = 0;

  /// For adding parts, with Board::add, and for the names of the pins.
  virtual Board& board() = 0;

  /// The queues between the host and the board's devices. The four calls below throw Error for a
  /// name that is not among them.
  [[nodiscard]] virtual std::vector<QueueInfo> queues() const = 0;
  /// From now on, what the device sends is kept for `take`.
  virtual void open(std::string_view queue) = 0;
  /// The device gets the payload at the message's time, or as the run goes on if that has passed.
  /// Throws Error if the payload does not suit the queue's kind.
  virtual void send(std::string_view queue, Message message) = 0;
  /// What the device has sent since the last call, oldest first.
  virtual std::vector<Message> take(std::string_view queue) = 0;
  /// How many of the bytes, or other messages, that were sent have not reached the program yet.
  [[nodiscard]] virtual std::size_t backlog(std::string_view queue) const = 0;

  /// The name of the console's queue, which is open from the start.
  [[nodiscard]] virtual std::string_view console() const = 0;
  /// Queues bytes at the terminal, which sends them at the line's rate.
  void send_console(std::string_view bytes) {
    if (!bytes.empty()) send(console(), {.payload = std::string(bytes)});
  }
  [[nodiscard]] std::size_t console_backlog() const { return backlog(console()); }
  /// What the program has given the UART since the last call, even if it is still being sent.
  std::string take_console();
  virtual void set_terminal_baud(std::uint32_t baud) = 0;

  [[nodiscard]] virtual Counters counters() const = 0;

  /// Snapshots form a stack. They hold CPU, devices, memory, counters, pins and queues, but
  /// not breakpoints, watchpoints or the observer. They cost only the pages written since.
  virtual void push_snapshot() = 0;
  /// Returns to the newest snapshot, and keeps it.
  virtual void restore_snapshot() = 0;
  /// Forgets the newest snapshot, and stays in the present.
  virtual void pop_snapshot() = 0;

  /// The tick is the first timer that is counting with its interrupt enabled. Interrupt numbers
  /// are those of DEF_INH: the SH's INTEVT2 code, the H8's vector, or 16 + IRQ.
  [[nodiscard]] virtual std::optional<unsigned> tick_interrupt() const = 0;
  /// Requests an interrupt now, subject to its priority and the CPU's mask. A counting timer jumps
  /// to the end of its period; any other request lasts until it is accepted. Throws Error if the
  /// chip has no such interrupt.
  virtual void force_interrupt(unsigned number) = 0;
  /// False if there is no tick.
  bool force_tick() {
    const std::optional<unsigned> tick = tick_interrupt();
    if (tick) force_interrupt(*tick);
    return tick.has_value();
  }

  /// Calls `observer` before each instruction; an empty function ends that. It may look at the
  /// machine but must not change it.
  virtual void observe(Observer observer) = 0;
};

}  // namespace hinoki::simulator
