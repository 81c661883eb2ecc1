// What each task has of its own: the C library's state, thread_local variables and keys.

#include <errno.h>
#include <hinoki/cxxrt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app.h"

extern "C" void _toppers_cxxrt_reset_specific() noexcept;

namespace {

thread_local int counter = 10;
thread_local char zeroed[3];
alignas(32) thread_local double aligned;

template <char Name>
struct Announced {
  Announced() { events.add(Name); }
  ~Announced() { events.add(Name - 'a' + 'A'); }
};

void use_two_objects() {
  thread_local const Announced<'a'> first;
  thread_local const Announced<'b'> second;
}

void check_fresh_variables() {
  HINOKI_CHECK_EQ(counter, 10);
  HINOKI_CHECK_EQ(zeroed[2], 0);
  HINOKI_CHECK_EQ(reinterpret_cast<uintptr_t>(keep(&aligned)) % 32, 0);
  counter = 0;
  zeroed[2] = 1;
}

void format_double() {
  char text[16];
  snprintf(text, sizeof text, "%.3e", *keep(&aligned) + 1e30 / 3);
  HINOKI_CHECK_STR(text, "3.333e+29");
}

_toppers_cxxrt_tls* key;

}  // namespace

HINOKI_TEST(errno_and_strtok_belong_to_the_task_and_start_fresh) {
  const Job job = [] {
    HINOKI_CHECK_EQ(errno, 0);
    errno = _toppers_cxxrt_get_tskid();
    char text[] = {'a', ' ', static_cast<char>('0' + errno), '\0'};
    strtok(text, " ");
    slp_tsk();
    HINOKI_CHECK_EQ(errno, _toppers_cxxrt_get_tskid());
    HINOKI_CHECK(strtok(nullptr, " ") == text + 2);
  };
  for (int round = 0; round < 2; ++round) {
    start(FIRST, job);
    start(SECOND, job);
    interrupt_with([] { errno = EIO; });
    dly_tsk(1);
    wup_tsk(FIRST);
    wup_tsk(SECOND);
  }
}

HINOKI_TEST(a_thousand_activations_that_format_a_double_leak_nothing) {
  const size_t before = heap_used();
  for (int i = 0; i < 1000; ++i) start(FIRST, format_double);
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(termination_while_formatting_a_double_leaks_nothing) {
  const size_t before = heap_used();
  terminate_everywhere(
      [] {
        while (true) format_double();
      },
      100);
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(thread_local_variables_belong_to_the_task_and_start_fresh) {
  counter = 11;
  const FullHeap full;
  start(FIRST, check_fresh_variables);
  start(FIRST, [] {
    check_fresh_variables();
    slp_tsk();
  });
  start(SECOND, check_fresh_variables);
  interrupt_with(check_fresh_variables);
  dly_tsk(1);
  ter_tsk(FIRST);
  start(FIRST, check_fresh_variables);
  HINOKI_CHECK_EQ(counter, 11);
}

HINOKI_TEST(thread_local_destructors_run_unless_the_task_is_terminated) {
  const size_t before = heap_used();
  start(FIRST, use_two_objects);
  start(FIRST, [] {
    use_two_objects();
    ext_tsk();
  });
  HINOKI_CHECK_STR(events.take(), "abBAabBA");
  start(FIRST, [] {
    use_two_objects();
    slp_tsk();
  });
  ter_tsk(FIRST);
  start(FIRST, use_two_objects);
  HINOKI_CHECK_STR(events.take(), "ababBA");
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(locks_nest_and_keep_other_tasks_out) {
  _toppers_cxxrt_sync_t lock = 0;
  HINOKI_CHECK_EQ(_toppers_cxxrt_lock(&lock), 0);
  HINOKI_CHECK_EQ(_toppers_cxxrt_trylock(&lock), 0);
  start(FIRST, [] { events.add('w'); });
  HINOKI_CHECK_EQ(_toppers_cxxrt_unlock(&lock), 0);
  events.add('u');
  HINOKI_CHECK_EQ(_toppers_cxxrt_unlock(&lock), 0);
  HINOKI_CHECK_STR(events.take(), "uw");
  HINOKI_CHECK(_toppers_cxxrt_unlock(&lock) < 0);
  _toppers_cxxrt_reset_specific();
}

HINOKI_TEST(once_makes_later_callers_wait) {
  static _toppers_cxxrt_once_t once;
  const Job job = [] {
    const int result = _toppers_cxxrt_once(&once, [] {
      events.add('f');
      slp_tsk();
    });
    events.add(result == 0 ? 'd' : '?');
  };
  start(FIRST, job);
  start(SECOND, job);
  HINOKI_CHECK_STR(events.take(), "f");
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "dd");
}

HINOKI_TEST(two_keys_hold_a_value_for_each_task) {
  const auto destroy = [](void* value) { events.add(*static_cast<const char*>(value)); };
  _toppers_cxxrt_tls* other = nullptr;
  HINOKI_CHECK_EQ(_toppers_cxxrt_key_create(&key, destroy), 0);
  HINOKI_CHECK_EQ(_toppers_cxxrt_key_create(&other, nullptr), 0);
  HINOKI_CHECK(_toppers_cxxrt_key_create(&other, nullptr) < 0);

  _toppers_cxxrt_setspecific(key, "t");
  start(FIRST, [] { _toppers_cxxrt_setspecific(key, "e"); });
  start(FIRST, [] {
    HINOKI_CHECK(_toppers_cxxrt_getspecific(key) == nullptr);
    _toppers_cxxrt_setspecific(key, "f");
    slp_tsk();
  });
  HINOKI_CHECK_STR(events.take(), "e");
  HINOKI_CHECK_EQ(_toppers_cxxrt_key_delete(key), 0);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "tf");
  HINOKI_CHECK(_toppers_cxxrt_key_delete(key) < 0);
}
