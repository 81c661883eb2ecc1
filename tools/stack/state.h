// What is known of the registers and the stack at one instruction, on every path that leads there.
#pragma once

#include <array>
#include <optional>

#include "stack/values.h"

namespace hinoki::stack {

/// The words that a function has put on its stack, by their offset from the stack pointer at entry.
class Frame {
 public:
  /// `first_argument` is the offset of the first word that the caller passes.
  explicit Frame(int first_argument = 0) : first_argument_(first_argument) {}

  /// What this function last put in the word, or was given there.
  Value word(std::int32_t place, Values& values) const;
  /// Whether anything else may be there, because a pointer into the frame is about.
  [[nodiscard]] bool is_shared(std::int32_t place) const;
  /// Whether the word was written since anything else could have changed it.
  [[nodiscard]] bool is_fresh(std::int32_t place) const;
  /// Whether it reaches its arguments through a pointer, as for `va_arg` or a structure.
  [[nodiscard]] bool points_at_arguments() const { return are_arguments_shared_; }
  [[nodiscard]] bool is_shared() const { return are_locals_shared_; }

  void write(std::int32_t place, int size, Value value, Values& values);
  /// Other code gets the value. From a pointer to one member it can reach the whole object, and the
  /// image does not say where objects begin, so a pointer into the frame shares all of it.
  void share(Value pointer, const Values& values);
  /// No word can be trusted any more.
  void share_all() { are_locals_shared_ = are_arguments_shared_ = true; }
  /// Other code has run, or a word has been written through a pointer.
  void age(std::int32_t stack_pointer);
  void join(const Frame& other, Values& values);

  bool operator==(const Frame&) const = default;

 private:
  struct Slot {
    std::int32_t place;
    Value value;
    bool is_fresh;

    bool operator==(const Slot&) const = default;
  };

  [[nodiscard]] const Slot* find(std::int32_t place) const;
  void set(const Slot& slot);

  int first_argument_;
  std::vector<Slot> slots_;
  bool are_locals_shared_ = false;
  bool are_arguments_shared_ = false;
};

struct State {
  std::array<Value, cpu::register_count> registers{};
  Frame frame;
  /// The constant in the latest comparison, which before a `switch` is its highest case.
  std::optional<std::int32_t> compared;

  /// For the effects that touch no memory.
  void compute(const Effect& effect, Values& values);
  /// Takes in what may hold in `other`, and the deeper stack pointer. Returns whether it changed.
  bool join(const State& other, int stack_pointer, Values& values);

  bool operator==(const State&) const = default;
};

}  // namespace hinoki::stack
