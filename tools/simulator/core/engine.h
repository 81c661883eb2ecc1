#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "simulator/core/debug_points.h"
#include "simulator/core/system.h"
#include "simulator/machine.h"
#include "support/error.h"

namespace hinoki::simulator {

/// Runs a board: bursts of instructions, each as far as the next thing that needs attention.
template <BoardModel Model>
class Engine final : public Machine {
 public:
  explicit Engine(const Options& options)
      : system_(options), patient_terminal_(options.patient_terminal) {
    if (!Model::console.empty()) {
      open(Model::console);
      set_terminal_baud(options.baud);
    }
    reset(ResetKind::power_on);
  }

  [[nodiscard]] std::string_view arch() const override { return Cpu::arch; }

  [[nodiscard]] std::uint32_t physical(std::uint32_t address) const override {
    return Model::physical(address);
  }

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
  void cut_power() override {
    board().power().restore();
    system_.storage.lose_ram();
    power_on();
  }
  void start_at(std::uint32_t entry) override {
    // After the chip has reset itself, the program may want to learn why.
    reset(run_.unanswered_reset.value_or(ResetKind::power_on));
    system_.model.act_as_monitor(board(), cpu(), run_.terminal_baud);
    cpu().jump(entry);
  }

  Stop run(const Limits& limits) override {
    const States span = limits.time == Duration::max() ? never : board().states_in(limits.time);
    return run_to({.instructions = saturating_sum(cpu().instructions, limits.instructions),
                   .time = saturating_sum(bus().now, span),
                   .through_sleep = limits.through_sleep && span != never});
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
    breakpoints_.add(Model::physical(address));
  }
  void remove_breakpoint(std::uint32_t address) override {
    breakpoints_.remove(Model::physical(address));
  }
  void add_watchpoint(std::uint32_t address, std::uint32_t size, Access access) override {
    system_.watchpoints.add({address, Model::physical(address), size, access});
    bus().close_windows();
  }
  void remove_watchpoint(std::uint32_t address, std::uint32_t size, Access access) override {
    system_.watchpoints.remove({address, Model::physical(address), size, access});
  }

  Board& board() override { return system_.board; }
  [[nodiscard]] std::vector<QueueInfo> queues() const override { return system_.board.queues(); }
  void open(std::string_view queue) override { board().open(board().queue(queue)); }
  void send(std::string_view queue, Message message) override {
    board().send(board().queue(queue), std::max(board().states_in(message.time), bus().now),
                 std::move(message.payload));
  }
  std::vector<Message> take(std::string_view queue) override {
    return board().take(board().queue(queue));
  }
  [[nodiscard]] std::size_t backlog(std::string_view queue) const override {
    return system_.board.backlog(system_.board.queue(queue));
  }
  [[nodiscard]] std::string_view console() const override { return Model::console; }
  void set_terminal_baud(std::uint32_t baud) override {
    run_.terminal_baud = baud;
    const LineFormat format{.baud = static_cast<double>(baud)};
    send(console(), {.payload = TerminalSettings{format, patient_terminal_, true}});
  }

  [[nodiscard]] Counters counters() const override {
    const States now = system_.cpu.bus.now;
    return {system_.cpu.instructions,   now,
            run_.idle_states,           run_.interrupts,
            system_.board.time_of(now), run_.forced_interrupts};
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
    run_.forced_number = number;
  }

  void observe(Observer observer) override { observer_ = std::move(observer); }

 private:
  using Cpu = typename Model::Cpu;

  struct Goal {
    std::uint64_t instructions = never;
    States time = never;
    bool through_sleep = false;
    bool stepping = false;
    bool hold_interrupts = false;
  };

  struct RunState {
    States idle_states = 0;
    std::uint64_t interrupts = 0;
    std::uint64_t forced_interrupts = 0;
    std::optional<unsigned> forced_number;
    std::uint32_t terminal_baud = 0;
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

  const Snapshot& newest_snapshot() {
    if (snapshots_.empty()) throw Error("the simulator has no snapshot");
    return snapshots_.back();
  }

  static std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
    return a + std::min(b, never - a);
  }

  void reset(ResetKind kind) {
    bus().close_windows();
    board().reset(kind);
    cpu().reset(kind);
    system_.watch_hit.reset();
    run_.reported.reset();
    run_.unanswered_reset.reset();
  }

  Stop run_to(const Goal& goal) {
    run_.unanswered_reset.reset();
    system_.watch_hit.reset();
    // Passing a breakpoint that has gone would leave the permission for the next one there.
    if (run_.reported && !breakpoints_.contains(Model::physical(*run_.reported))) {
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
        Stop stop{.reason = StopReason::reset,
                  .pc = pc(),
                  .message = event.cause,
                  .intended = event.intended};
        reset(event.kind);
        run_.unanswered_reset = event.kind;
        return stop;
      }
    }
  }

  std::optional<Stop> attend_and_run(const Goal& goal) {
    board().advance(bus().now);
    if (board().power().has_failed()) [[unlikely]] {
      return Stop{.reason = StopReason::reset,
                  .message = "the power was cut",
                  .intended = true,
                  .power_lost = true};
    }
    if (!cpu().in_delay_slot()) {
      if (system_.watch_hit) return system_.watch_hit;
      if (cpu().instructions >= goal.instructions || bus().now >= goal.time) return Stop{};
    }

    const Request request = board().request();
    bus().request_waiting = request.level != 0;
    if (cpu().sleeping) system_.model.check_sleep(board());
    if (cpu().accepts(request) && (!goal.hold_interrupts || cpu().sleeping)) {
      board().acknowledge(request.number);
      ++run_.interrupts;
      if (request.number == run_.forced_number) ++run_.forced_interrupts;
      cpu().interrupt(request);
      return goal.stepping ? system_.watch_hit.value_or(Stop{}) : std::optional<Stop>();
    }

    if constexpr (requires { cpu().wakes_for(request); }) {
      if (cpu().sleeping && cpu().wakes_for(request)) cpu().wake();
    }

    const States event = board().next_event();
    const States until = std::min(event, goal.time);
    if (cpu().sleeping) {
      if (event == never && !goal.through_sleep) return Stop{StopReason::asleep};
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
    if (!breakpoints_.contains(Model::physical(pc()))) return false;
    const bool already_reported = run_.reported == pc();
    run_.reported = already_reported ? std::nullopt : std::optional(pc());
    return !already_reported;
  }

  System<Model> system_;
  bool patient_terminal_;
  RunState run_;
  Breakpoints breakpoints_;
  std::vector<Snapshot> snapshots_;
  Observer observer_;
};

}  // namespace hinoki::simulator
