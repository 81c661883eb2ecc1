#pragma once

#include <map>
#include <set>

#include "gdb/stepping.h"
#include "gdb/stub_link.h"
#include "project/board.h"

namespace hinoki::gdb {

/// A board that runs our serial stub. The stub only moves registers and memory: breakpoints and
/// steps are made here, so that the stub in an H8's flash seldom has to change.
class StubTarget : public runner::Target {
 public:
  StubTarget(const project::Board& board, std::unique_ptr<StubLink> link);

  std::string read_memory(std::uint32_t address, std::size_t size) override;
  void write_memory(std::uint32_t address, std::string_view bytes) override;
  runner::Registers read_registers() override;
  void write_register(unsigned number, std::uint32_t value) override;
  bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void restart(std::uint32_t entry) override;
  void resume() override;
  void step() override;
  void interrupt() override { link_->interrupt(); }
  std::optional<runner::Stop> wait() override;
  void send_console(std::string_view bytes) override;
  std::string take_console() override { return link_->take_console(); }

 private:
  enum class Kind : std::uint8_t { ram, rom, registers };
  struct Range {
    std::uint32_t start;
    std::uint32_t size;
    Kind kind;
  };

  std::optional<Kind> kind_at(std::uint32_t address, std::size_t size) const;
  runner::Registers& registers();
  void store(std::uint32_t address, std::string_view bytes);
  bool already_holds(std::uint32_t address, std::string_view bytes);
  void plant(const std::set<std::uint32_t>& addresses);
  void leave_delay_slot();
  void go();

  std::unique_ptr<StubLink> link_;
  std::vector<Range> ranges_;
  std::string trap_instruction_;

  // The line is slow, so registers and breakpoints reach the board only when it is about to run.
  std::optional<runner::Registers> registers_;
  bool registers_changed_ = false;
  std::multiset<std::uint32_t> breakpoints_;
  std::map<std::uint32_t, std::string> displaced_;

  std::optional<StepPlan> step_;
  std::uint32_t status_before_step_ = 0;
  // While we show the CPU as stopped in this delay slot, it is really at the branch before it.
  std::optional<std::uint32_t> delay_slot_;
};

}  // namespace hinoki::gdb
