// The start-up steps that an app with no kernel needs too.
#pragma once

#include <stdint.h>

namespace hinoki::runtime {

using Constructor = void (*)();

extern "C" {
extern const uint32_t hinoki_data_load[];
extern uint32_t hinoki_data_start[], hinoki_data_end[], hinoki_bss_start[], hinoki_bss_end[];
extern uint32_t hinoki_guards_start[], hinoki_guards_end[];
extern const Constructor __preinit_array_start[], __preinit_array_end[];
extern const Constructor __init_array_start[], __init_array_end[];

void _init();
}

// The stores are volatile so that GCC links no memcpy or memset for them.
[[gnu::noinline, gnu::cold]] inline void clear(volatile uint32_t* word, const uint32_t* limit) {
  for (; word < limit; ++word) *word = 0;
}

inline void initialize_memory() {
  if (&hinoki_data_load[0] != &hinoki_data_start[0]) {
    const uint32_t* source = hinoki_data_load;
    for (volatile uint32_t* word = hinoki_data_start; word < hinoki_data_end; ++word) {
      *word = *source++;
    }
  }
  clear(hinoki_bss_start, hinoki_bss_end);
  clear(hinoki_guards_start, hinoki_guards_end);
  __asm__ volatile("" ::: "memory");
}

[[gnu::noinline]] inline void run_each(const Constructor* first, const Constructor* last) {
  for (; first != last; ++first) (*first)();
}

inline void run_constructors() {
  run_each(__preinit_array_start, __preinit_array_end);
  _init();  // runs .ctors, where the compiler uses that
  run_each(__init_array_start, __init_array_end);
}

}  // namespace hinoki::runtime
