// Slots that hold one pointer for each context.
#pragma once

#include "runtime/context.h"

namespace hinoki::runtime {

struct Key {
  using Destructor = void (*)(void*);

  // A destructor may set a value again; POSIX gives that four rounds.
  static constexpr int destructor_rounds = 4;

  bool in_use;
  Destructor destructor;
  void* values[context_count];

  void*& value() { return values[context_index()]; }

  void destroy_value(unsigned context) {
    void* const old = __atomic_exchange_n(&values[context], nullptr, __ATOMIC_RELAXED);
    if (old != nullptr && destructor != nullptr) destructor(old);
  }
};

// Valid when zeroed.
template <unsigned Count>
class KeyTable {
 public:
  Key& operator[](unsigned index) { return keys_[index]; }

  // Returns the key's index, or -1.
  int create(Key::Destructor destructor) {
    const DispatchLock lock;
    for (unsigned index = 0; index < Count; ++index) {
      Key& key = keys_[index];
      if (key.in_use) continue;
      key.in_use = true;
      key.destructor = destructor;
      for (void*& value : key.values) value = nullptr;
      return static_cast<int>(index);
    }
    return -1;
  }

  void end_task(unsigned task, bool terminated) {
    for (int round = 0; round < Key::destructor_rounds && !terminated; ++round) {
      for (Key& key : keys_) {
        if (!key.in_use || key.values[task] == nullptr) continue;
        ena_dsp();
        key.destroy_value(task);
      }
    }
    for (Key& key : keys_) key.values[task] = nullptr;
  }

 private:
  Key keys_[Count];
};

}  // namespace hinoki::runtime
