#include <stdint.h>
#include <stdio.h>

#include <exception>
#include <stdexcept>
#include <string>
#include <typeinfo>

#include "app.h"

namespace {

void rethrow_after_switch(int own) {
  try {
    try {
      throw Counted(own);
    } catch (...) {
      slp_tsk();
      throw;
    }
  } catch (const Counted& caught) {
    events.add(static_cast<char>('0' + caught.value));
  }
}

void unwind_through_switch(int own) {
  try {
    const AtScopeEnd switcher{[] {
      slp_tsk();
      HINOKI_CHECK_EQ(std::uncaught_exceptions(), 1);
    }};
    throw Counted(own);
  } catch (const Counted& caught) {
    events.add(static_cast<char>('0' + caught.value));
  }
}

void throw_and_rethrow(int own) {
  try {
    try {
      const Counted passed;
      throw Counted(own);
    } catch (...) {
      throw;
    }
  } catch (const Counted& caught) {
    HINOKI_CHECK_EQ(caught.value, own);
  }
}

void check_clean_start() {
  HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
  HINOKI_CHECK(std::current_exception() == nullptr);
  throw_and_rethrow(5);
}

void check_termination_during(Job job) {
  const size_t before = heap_used();
  start(FIRST, job);
  HINOKI_CHECK_EQ(ter_tsk(FIRST), E_OK);
  HINOKI_CHECK_EQ(heap_used(), before);
  start(FIRST, check_clean_start);
}

// The bytes of stack that `job` needs below its caller.
[[gnu::noinline]] size_t stack_need(Job job) {
  constexpr int words = 1800 / 4;
  constexpr uint32_t paint = 0x5eed5eed;
  auto* const top = static_cast<volatile uint32_t*>(__builtin_alloca(4));
  loc_cpu();  // or an interrupt's frame might be counted
  for (int i = 8; i <= words; ++i) top[-i] = paint;
  job();
  int depth = words;
  while (top[-depth] == paint) --depth;
  unl_cpu();
  return depth * sizeof(uint32_t);
}

[[gnu::noinline]] void throw_from_library() {
  const Counted passed;
  static_cast<void>(std::string().at(3));
}

[[gnu::noinline]] void rethrow_from_library() {
  try {
    throw_from_library();
  } catch (const std::logic_error&) {
    throw;
  }
}

void print_figure(const char* name, size_t bytes) { printf("%s: %zu bytes\n", name, bytes); }

}  // namespace

HINOKI_TEST(a_switch_inside_a_catch_block_keeps_each_tasks_exception) {
  start(FIRST, [] { rethrow_after_switch(1); });
  start(SECOND, [] { rethrow_after_switch(2); });
  HINOKI_CHECK(std::current_exception() == nullptr);
  wup_tsk(FIRST);
  wup_tsk(SECOND);
  HINOKI_CHECK_STR(events.take(), "12");
}

HINOKI_TEST(a_switch_during_unwinding_keeps_each_tasks_exception) {
  start(FIRST, [] { unwind_through_switch(1); });
  start(SECOND, [] { unwind_through_switch(2); });
  HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
  wup_tsk(FIRST);
  wup_tsk(SECOND);
  HINOKI_CHECK_STR(events.take(), "12");
}

HINOKI_TEST(ticks_switch_tasks_at_any_point_of_a_throw) {
  const int alive = Counted::alive;
  race(
      [] {
        for (int i = 0; i < 150; ++i) throw_and_rethrow(1);
      },
      [] {
        for (int i = 0; i < 150; ++i) throw_and_rethrow(2);
      });
  HINOKI_CHECK_EQ(Counted::alive, alive);
}

HINOKI_TEST(an_exception_ptr_crosses_tasks) {
  static std::exception_ptr passed;
  const size_t before = heap_used();
  start(FIRST, [] {
    try {
      throw std::runtime_error("far");
    } catch (...) {
      passed = std::current_exception();
    }
  });
  HINOKI_CHECK_THROWS(std::runtime_error, std::rethrow_exception(passed));
  start(FIRST, [] { passed = std::make_exception_ptr(std::range_error("made")); });
  HINOKI_CHECK_THROWS(std::range_error, std::rethrow_exception(passed));
  passed = nullptr;
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(rtti_and_library_messages) {
  std::range_error error("");
  std::exception* const base = keep(&error);
  HINOKI_CHECK(typeid(*base) == typeid(std::range_error));
  HINOKI_CHECK_THROWS(std::bad_cast, static_cast<void>(dynamic_cast<std::logic_error&>(*base)));
  try {
    throw_from_library();
  } catch (const std::out_of_range& caught) {
    HINOKI_CHECK_STR(caught.what(),
                     "basic_string::at: __n (which is 3) >= this->size() (which is 0)");
  }
}

HINOKI_TEST(the_emergency_buffer_serves_two_tasks_and_is_reused) {
  const FullHeap full;
  for (int round = 0; round < 3; ++round) {
    start(FIRST, [] { rethrow_after_switch(1); });
    start(SECOND, [] { rethrow_after_switch(2); });
    ter_tsk(FIRST);
    wup_tsk(SECOND);
  }
  HINOKI_CHECK_STR(events.take(), "222");
}

HINOKI_TEST(a_routine_that_the_task_raises_can_throw_inside_a_catch_block) {
  routine_job = [] {
    throw_and_rethrow(3);
    events.add('r');
  };
  start(FIRST, [] {
    ena_tex();
    try {
      try {
        throw 1;
      } catch (...) {
        ras_tex(TSK_SELF, 1);
        throw;
      }
    } catch (int) {
      events.add('c');
    }
  });
  HINOKI_CHECK_STR(events.take(), "rc");
}

HINOKI_TEST(termination_inside_a_catch_block_frees_the_exceptions) {
  check_termination_during([] {
    try {
      throw std::runtime_error("outer");
    } catch (...) {
      try {
        throw std::runtime_error("inner");
      } catch (...) {
        slp_tsk();
      }
    }
  });
}

HINOKI_TEST(termination_during_unwinding_frees_the_exception) {
  check_termination_during([] {
    try {
      const AtScopeEnd sleeper{[] { slp_tsk(); }};
      throw std::runtime_error("in flight");
    } catch (...) {
      HINOKI_FAIL("the task went on");
    }
  });
}

HINOKI_TEST(termination_inside_an_exceptions_constructor_frees_it) {
  struct Slow {
    Slow() { slp_tsk(); }
  };
  check_termination_during([] { throw Slow(); });
}

HINOKI_TEST(ext_tsk_inside_a_catch_block_destroys_the_exception) {
  const int alive = Counted::alive;
  start(FIRST, [] {
    try {
      throw Counted();
    } catch (...) {
      ext_tsk();
    }
  });
  HINOKI_CHECK_EQ(Counted::alive, alive);
  start(FIRST, check_clean_start);
}

HINOKI_TEST(termination_at_any_point_of_a_throw_leaks_nothing) {
  const size_t before = heap_used();
  terminate_everywhere(
      [] {
        HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
        while (true) throw_and_rethrow(1);
      },
      200);
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_bare_throw_fits_1_kib) {
  const size_t need = stack_need([] {
    try {
      throw 1;
    } catch (int) {
    }
  });
  print_figure("bare throw", need);
  HINOKI_CHECK(need <= 256);
}

HINOKI_TEST(a_library_throw_with_a_rethrow_fits_1_4_kib) {
  const size_t need =
      stack_need([] { HINOKI_CHECK_THROWS(std::exception, rethrow_from_library()); });
  print_figure("library throw", need);
  HINOKI_CHECK(need <= 600);
  print_figure("printf", stack_need([] { printf("%d\n", 1); }));
  print_figure("printf of a double", stack_need([] { printf("%g\n", 1e30 / 3); }));
}
