#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "simulator/core/debug_points.h"
#include "simulator/core/system.h"
#include "simulator/core/terminal.h"
#include "simulator/machine.h"
#include "support/error.h"

namespace hinoki::simulator {

/// A board is a value that holds the state of all its devices. They do nothing between calls:
/// `advance` brings them up to date, and comes before every call that reads or changes them.
template <class B>
concept BoardModel = std::copyable<B> && requires(B board, typename B::Cpu& cpu, const Area& area,
                                                  std::uint32_t address, unsigned number) {
  std::span<const Area>(B::areas);
  { B::physical(address) } -> std::same_as<std::uint32_t>;
  // Faults if the memory cannot be used yet.
  { board.memory_cost(area, address) } -> std::same_as<Cost>;
  { B::register_cost(address) } -> std::same_as<Cost>;
  // The width in which a debugger should read the register that holds this byte; 0 if none does.
  { B::register_size(address) } -> std::same_as<unsigned>;
  { board.read(std::as_const(cpu), address, number) } -> std::same_as<std::uint32_t>;
  board.write(cpu, address, number, address);

  { board.states_per_second() } -> std::same_as<std::uint64_t>;
  board.reset(ResetKind::power_on, States{});
  board.act_as_monitor(cpu);
  board.advance(States{});
  // No request appears, and no reset comes, before this time. Always after the last `advance`.
  { board.next_event() } -> std::same_as<States>;
  { board.request() } -> std::same_as<Request>;
  board.acknowledge(number);
  // Faults if `sleep` would enter a mode that is not modelled.
  board.check_sleep();
  { board.tick() } -> std::same_as<std::optional<Request>>;
  { board.force(number) } -> std::same_as<bool>;
  { board.terminal() } -> std::same_as<Terminal&>;
  { board.unread_input() } -> std::same_as<std::size_t>;
};

/// Runs a board: bursts of instructions, each as far as the next thing that needs attention.
template <BoardModel Board>
class Engine final : public Machine {
 public:
  explicit Engine(const Options& options) : system_(options) { reset(ResetKind::power_on); }

  [[nodiscard]] std::string_view arch() const override { return Cpu::arch; }

  void load(std::uint32_t address, std::span<const std::uint8_t> bytes) override {
    if (!system_.store(address, bytes)) {
      throw Error("the board has no memory for the {} bytes at {:#010x}", bytes.size(), address);
    }
  }
  bool peek(std::uint32_t address, std::span<std::uint8_t> bytes) override {
    return system_.peek(address, bytes);
  }
  bool poke(std::uint32_t address, std::span<const std::uint8_t> bytes) override {
    return system_.poke(address, bytes);
  }

  void power_on() override { reset(ResetKind::power_on); }
  void start_at(std::uint32_t entry) override {
    // After the chip has reset itself, the program may want to learn why.
    reset(run_.unanswered_reset.value_or(ResetKind::power_on));
    board().act_as_monitor(cpu());
    cpu().jump(entry);
  }

  Stop run(const Limits& limits) override {
    const States span = limits.time == Duration::max() ? never : to_states(limits.time);
    return run_to({.instructions = saturating_sum(cpu().instructions, limits.instructions),
                   .time = saturating_sum(bus().now, span)});
  }
  Stop step(Interrupts interrupts) override {
    if (run_.reported == pc()) run_.reported.reset();
    return run_to({.instructions = cpu().instructions + 1,
                   .stepping = true,
                   .hold_interrupts = interrupts == Interrupts::hold});
  }

  [[nodiscard]] unsigned register_count() const override { return Cpu::gdb_register_count; }
  [[nodiscard]] std::uint32_t read_register(unsigned number) const override {
    return system_.cpu.gdb_register(number);
  }
  void write_register(unsigned number, std::uint32_t value) override {
    const std::uint32_t before = pc();
    cpu().set_gdb_register(number, value);
    if (pc() != before) run_.reported.reset();
  }
  [[nodiscard]] std::uint32_t pc() const override { return system_.cpu.pc; }
  [[nodiscard]] std::uint32_t stack_pointer() const override { return system_.cpu.stack_pointer(); }
  [[nodiscard]] std::uint32_t first_argument() const override {
    return system_.cpu.first_argument();
  }

  void add_breakpoint(std::uint32_t address) override {
    breakpoints_.add(Board::physical(address));
  }
  void remove_breakpoint(std::uint32_t address) override {
    breakpoints_.remove(Board::physical(address));
  }
  void add_watchpoint(std::uint32_t address, std::uint32_t size, Access access) override {
    system_.watchpoints.add({address, Board::physical(address), size, access});
    bus().close_windows();
  }
  void remove_watchpoint(std::uint32_t address, std::uint32_t size, Access access) override {
    system_.watchpoints.remove({address, Board::physical(address), size, access});
  }

  void send_console(std::string_view bytes) override { board().terminal().type(bytes, bus().now); }
  [[nodiscard]] std::size_t console_backlog() const override {
    return system_.board.unread_input();
  }
  std::string take_console() override { return board().terminal().take_output(); }
  void set_terminal_baud(std::uint32_t baud) override { board().terminal().set_baud(baud); }

  [[nodiscard]] Counters counters() const override {
    const States now = system_.cpu.bus.now;
    const auto nanoseconds = Wide{now} * std::nano::den / system_.board.states_per_second();
    return {system_.cpu.instructions, now, run_.idle_states, run_.interrupts,
            Duration(static_cast<Duration::rep>(nanoseconds))};
  }

  void push_snapshot() override {
    snapshots_.push_back({cpu(), bus().now, board(), run_});
    system_.storage.push_snapshot();
    bus().close_windows();
  }
  void restore_snapshot() override {
    const Snapshot& snapshot = newest_snapshot();
    static_cast<typename Cpu::State&>(cpu()) = snapshot.cpu;
    bus().now = snapshot.now;
    board() = snapshot.board;
    run_ = snapshot.run;
    system_.storage.restore_snapshot();
    bus().close_windows();
  }
  void pop_snapshot() override {
    newest_snapshot();
    snapshots_.pop_back();
    system_.storage.pop_snapshot();
  }

  [[nodiscard]] std::optional<unsigned> tick_interrupt() const override {
    const std::optional<Request> tick = system_.board.tick();
    return tick ? std::optional(tick->number) : std::nullopt;
  }
  void force_interrupt(unsigned number) override {
    if (!board().force(number)) throw Error("this chip has no interrupt {0} ({0:#x})", number);
  }

  void observe(Observer observer) override { observer_ = std::move(observer); }

 private:
  using Cpu = typename Board::Cpu;
  __extension__ using Wide = unsigned __int128;

  struct Goal {
    std::uint64_t instructions = never;
    States time = never;
    bool stepping = false;
    bool hold_interrupts = false;
  };

  struct RunState {
    States idle_states = 0;
    std::uint64_t interrupts = 0;
    /// The breakpoint to pass once.
    std::optional<std::uint32_t> reported;
    /// The reset that the last run ended with.
    std::optional<ResetKind> unanswered_reset;
  };

  struct Snapshot {
    typename Cpu::State cpu;
    States now;
    Board board;
    RunState run;
  };

  Cpu& cpu() { return system_.cpu; }
  auto& bus() { return system_.cpu.bus; }
  Board& board() { return system_.board; }

  const Snapshot& newest_snapshot() {
    if (snapshots_.empty()) throw Error("the simulator has no snapshot");
    return snapshots_.back();
  }

  static std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
    return a + std::min(b, never - a);
  }

  States to_states(Duration time) {
    const auto nanoseconds = static_cast<Wide>(std::max(time, Duration::zero()).count());
    return static_cast<States>((nanoseconds * board().states_per_second() + std::nano::den - 1) /
                               std::nano::den);
  }

  void reset(ResetKind kind) {
    bus().close_windows();
    board().reset(kind, bus().now);
    cpu().reset(kind);
    system_.watch_hit.reset();
    run_.reported.reset();
    run_.unanswered_reset.reset();
  }

  Stop run_to(const Goal& goal) {
    run_.unanswered_reset.reset();
    system_.watch_hit.reset();
    // Passing a breakpoint that has gone would leave the permission for the next one there.
    if (run_.reported && !breakpoints_.contains(Board::physical(*run_.reported))) {
      run_.reported.reset();
    }
    for (;;) {
      try {
        std::optional<Stop> stop = attend_and_run(goal);
        if (!stop) continue;
        stop->pc = pc();
        return *std::move(stop);
      } catch (const Abandoned&) {
        continue;
      } catch (const Fault& failure) {
        return {StopReason::fault, pc(), failure.message};
      } catch (const ChipReset& event) {
        Stop stop{StopReason::reset, pc(), event.cause};
        reset(event.kind);
        run_.unanswered_reset = event.kind;
        return stop;
      }
    }
  }

  std::optional<Stop> attend_and_run(const Goal& goal) {
    board().advance(bus().now);
    if (!cpu().in_delay_slot()) {
      if (system_.watch_hit) return system_.watch_hit;
      if (cpu().instructions >= goal.instructions || bus().now >= goal.time) return Stop{};
    }

    const Request request = board().request();
    bus().request_waiting = request.level != 0;
    if (cpu().sleeping) board().check_sleep();
    if (cpu().accepts(request) && (!goal.hold_interrupts || cpu().sleeping)) {
      board().acknowledge(request.number);
      ++run_.interrupts;
      cpu().interrupt(request);
      return goal.stepping ? system_.watch_hit.value_or(Stop{}) : std::optional<Stop>();
    }

    const States event = board().next_event();
    const States until = std::min(event, goal.time);
    if (cpu().sleeping) {
      if (event == never) return Stop{StopReason::asleep};
      run_.idle_states += until - std::exchange(bus().now, until);
      return std::nullopt;
    }

    // No instruction takes less than a state, so this cannot overshoot the instruction limit.
    bus().deadline =
        cpu().indivisible()
            ? 0
            : std::min(until, saturating_sum(bus().now, goal.instructions - cpu().instructions));
    if (observer_ ? burst<true>(goal) : burst<false>(goal)) return std::nullopt;
    board().advance(bus().now);
    return Stop{StopReason::breakpoint};
  }

  /// Runs at least one instruction. False if a breakpoint came before the deadline.
  template <bool observed>
  bool burst(const Goal& goal) {
    Cpu& core = cpu();
    unsigned tick_level = 1;
    if constexpr (observed) tick_level = board().tick().value_or(Request{0, 1}).level;
    do {
      if (breakpoints_.may_contain(core.pc) && !goal.stepping && breaks_here()) [[unlikely]] {
        return false;
      }
      if constexpr (observed) {
        observer_({core.pc, core.stack_pointer(), core.bus.now, core.mask_level(),
                   core.mask_level() >= tick_level, core.indivisible()});
      }
      ++core.instructions;
      core.execute();
    } while (core.bus.now < core.bus.deadline);
    return true;
  }

  bool breaks_here() {
    if (!breakpoints_.contains(Board::physical(pc()))) return false;
    const bool already_reported = run_.reported == pc();
    run_.reported = already_reported ? std::nullopt : std::optional(pc());
    return !already_reported;
  }

  System<Board> system_;
  RunState run_;
  Breakpoints breakpoints_;
  std::vector<Snapshot> snapshots_;
  Observer observer_;
};

}  // namespace hinoki::simulator
