#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gdb/saved_contexts.h"
#include "runner/crash_report.h"

namespace hinoki::gdb {

struct Thread {
  int id;
  std::string name;
  std::string state;
};

/// A stopped program as threads. A task's thread has the task's ID, and the idle task comes next.
/// While the CPU is on the system stack, one more thread stands for the handler or for start-up.
/// A program without the kernel has only that one.
class Threads {
 public:
  /// `elf` may be null, and must outlive this object.
  Threads(runner::Target& target, const image::ElfFile* elf);
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() = default;

  /// Call when the CPU has moved.
  void invalidate();
  /// Call at the program's first instruction, when RAM may hold the tasks of an earlier run.
  void forget_last_run();
  /// Shows the program as it was when the report began, until the CPU next moves.
  void rewind_to(const runner::CrashReport& crash);

  const runner::Registers& cpu_registers();
  /// The thread that is on the CPU.
  int current() { return view().current; }
  bool exists(int id) { return id == current() || (id >= 1 && id < system_thread()); }
  /// Whether the kernel has a context to go back to.
  bool will_resume(int id);
  const std::vector<Thread>& list();
  runner::Registers registers(int id);

 private:
  struct View {
    runner::Registers cpu;
    int current = 0;
    /// 0 until the kernel's variables are valid.
    int running = 0;
    bool in_handler = false;
  };

  struct ControlBlock {
    bool is_set_up = false;
    std::uint32_t frame = 0;
    /// The name of an enumerator of the kernel's Status.
    std::string cause{};
    std::uint32_t queue = 0;
    bool suspended = false;
    std::uint8_t priority = 0;
  };

  int system_thread() const { return layout_ ? static_cast<int>(layout_->tasks.size()) + 1 : 1; }
  const View& view();
  View view_of(runner::Registers cpu, bool may_be_switching);
  ControlBlock control_block(int id);
  std::string state_of(int id);
  std::string wait_of(const ControlBlock& block);

  runner::Target& target_;
  std::optional<KernelLayout> layout_;
  std::optional<SavedContexts> contexts_;
  std::optional<runner::Registers> cpu_;
  std::optional<View> view_;
  std::vector<Thread> list_;
};

}  // namespace hinoki::gdb
