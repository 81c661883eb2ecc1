#include "gdb/threads.h"

#include <map>

namespace hinoki::gdb {
namespace {

struct Cause {
  std::string words;
  /// The kind of object, and what to say if it has no name in the .cfg.
  const char* kind = nullptr;
  const char* unnamed = nullptr;
};

/// For an enumerator of the kernel's Status. One that is not listed speaks for itself.
Cause cause_named(const std::string& name) {
  static const std::map<std::string, Cause> causes{
      {"awaiting_semaphore", {"waiting for", "semaphore", "a semaphore"}},
      {"awaiting_event_flag", {"waiting for", "event_flag", "an event flag"}},
      {"sending_data", {"sending to", "data_queue", "a data queue"}},
      {"receiving_data", {"receiving from", "data_queue", "a data queue"}},
      {"awaiting_mail", {"receiving from", "mailbox", "a mailbox"}},
      {"awaiting_mutex", {"waiting for", "mutex", "a mutex"}},
      {"sending_message", {"sending to", "message_buffer", "a message buffer"}},
      {"receiving_message", {"receiving from", "message_buffer", "a message buffer"}},
      {"awaiting_fixed_block", {"waiting for", "fixed_pool", "a fixed pool"}},
      {"awaiting_variable_block", {"waiting for", "variable_pool", "a variable pool"}},
      {"awaiting_condition", {"waiting for a condition"}},
  };
  return causes.contains(name) ? causes.at(name) : Cause{name};
}

}  // namespace

Threads::Threads(runner::Target& target, const image::ElfFile* elf) : target_(target) {
  if (elf != nullptr) layout_ = KernelLayout::of(*elf);
  if (layout_) contexts_.emplace(target, *elf, *layout_);
}

void Threads::invalidate() {
  cpu_.reset();
  view_.reset();
  list_.clear();
}

void Threads::forget_last_run() {
  if (layout_) target_.write_memory(layout_->running_address, std::string(4, '\0'));
  invalidate();
}

void Threads::rewind_to(const runner::CrashReport& crash) {
  if (!crash.frame) return;
  const cpu::Cpu& cpu = target_.cpu();
  runner::Registers registers = cpu_registers();
  apply_frame(registers, *crash.frame, cpu);
  const bool in_handler = crash.context == "in a handler";
  // The status register names the fault's handler.
  if (!in_handler) registers.at(cpu.status) &= ~cpu.frames.handler_bits;
  view_ = view_of(registers, false);
  view_->in_handler = in_handler;
  list_.clear();
}

const runner::Registers& Threads::cpu_registers() {
  if (!cpu_) cpu_ = target_.read_registers();
  return *cpu_;
}

const Threads::View& Threads::view() {
  if (!view_) view_ = view_of(cpu_registers(), true);
  return *view_;
}

Threads::View Threads::view_of(runner::Registers cpu, bool may_be_switching) {
  View view{.cpu = std::move(cpu), .current = system_thread()};
  if (!layout_) return view;
  const std::uint32_t stack_pointer = view.cpu.at(target_.cpu().stack_pointer);
  const std::string kernel = target_.read_memory(
      layout_->running_address, layout_->context_address - layout_->running_address + 1);
  const std::uint32_t running = link::bytes_to_word(kernel.substr(0, 4), target_.cpu().big_endian);
  int stack_owner = 0;
  for (int id = 1; id < system_thread(); ++id) {
    const KernelLayout::Task& task = layout_->tasks[id - 1];
    if (task.control_block == running) view.running = id;
    if (task.stack.holds(stack_pointer)) stack_owner = id;
  }
  if (view.running == 0) return view;
  if (layout_->system_stack.holds(stack_pointer)) {
    const std::uint32_t handler_bits = target_.cpu().frames.handler_bits;
    const std::uint32_t in_handler = layout_->context_bits.at("in_handler");
    view.in_handler =
        handler_bits != 0
            ? (view.cpu.at(target_.cpu().status) & handler_bits) != 0
            : (kernel.back() & (in_handler | layout_->context_bits.at("stopped"))) == in_handler;
    return view;
  }
  // The kernel names the next task before it has saved the last one, so the stack decides.
  if (may_be_switching && stack_owner != 0) view.running = stack_owner;
  view.current = view.running;
  return view;
}

Threads::ControlBlock Threads::control_block(int id) {
  if (view().running == 0) return {};
  const auto& offsets = layout_->task_type.offsets;
  const std::string bytes =
      target_.read_memory(layout_->tasks.at(id - 1).control_block, layout_->task_type.size);
  const auto word = [&](const char* member) {
    return link::bytes_to_word(bytes.substr(offsets.at(member), 4), target_.cpu().big_endian);
  };
  const auto byte = [&](const char* member) {
    return static_cast<std::uint8_t>(bytes.at(offsets.at(member)));
  };
  // The block is all zeros until kernel_start has either activated the task or made it dormant.
  ControlBlock block{.is_set_up = byte("priority") != 0 || byte("status") != 0,
                     .frame = word("context"),
                     .queue = word("queue"),
                     .suspended = byte("suspended") != 0,
                     .priority = byte("priority")};
  const std::uint32_t cause = byte("status") & layout_->statuses.at("cause_bits");
  for (const auto& [name, value] : layout_->statuses) {
    if (value == cause && name != "cause_bits") block.cause = name;
  }
  return block;
}

bool Threads::will_resume(int id) {
  if (id < 1 || id >= system_thread()) return false;
  const ControlBlock block = control_block(id);
  return block.is_set_up && block.cause != "dormant";
}

std::string Threads::wait_of(const ControlBlock& block) {
  const Cause cause = cause_named(block.cause);
  if (cause.kind == nullptr) return cause.words;
  return fmt::format("{} {}", cause.words,
                     layout_->object_at(cause.kind, block.queue).value_or(cause.unnamed));
}

std::string Threads::state_of(int id) {
  const ControlBlock block = control_block(id);
  if (!block.is_set_up) return "not started";
  if (block.cause == "dormant") return "dormant";
  std::string state;
  if (id == current()) {
    state = "running";
  } else if (id == view().running && view().in_handler) {
    state = "interrupted";
  } else if (block.suspended && block.cause == "ready") {
    state = "suspended";
  } else {
    state = wait_of(block) + (block.suspended ? " and suspended" : "");
  }
  return id + 1 == system_thread() ? state : fmt::format("{}, priority {}", state, block.priority);
}

const std::vector<Thread>& Threads::list() {
  if (!list_.empty()) return list_;
  std::vector<Thread> threads;
  for (int id = 1; id < system_thread(); ++id) {
    threads.push_back({id, layout_->tasks[id - 1].name, state_of(id)});
  }
  if (current() == system_thread()) {
    // Until the first task starts, the idle task counts as the running one.
    const bool is_early = view().running == 0 || view().running + 1 == system_thread();
    const char* const outside_handler = is_early ? "start-up" : "system";
    threads.push_back({current(),
                       !layout_ ? "main" : (view().in_handler ? "handler" : outside_handler),
                       "running"});
  }
  return list_ = threads;
}

runner::Registers Threads::registers(int id) {
  const View& now = view();
  if (id == now.current) return now.cpu;
  if (!exists(id)) throw Error("there is no thread {}", id);
  const ControlBlock block = control_block(id);
  std::optional<runner::Registers> saved;
  if (id == now.running) {
    // Otherwise the task has left its stack for good, to end itself or the program.
    if (now.in_handler) saved = contexts_->interrupted(now.cpu);
  } else if (block.is_set_up && block.cause != "dormant" && block.frame != 0) {
    saved = contexts_->switched_out(now.cpu, block.frame);
  }
  return saved ? *saved : contexts_->at_start(now.cpu, layout_->tasks.at(id - 1).stack.top);
}

}  // namespace hinoki::gdb
