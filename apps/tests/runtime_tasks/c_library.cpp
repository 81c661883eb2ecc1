// What belongs to the program rather than a task, and calls that handlers may make.

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "app.h"

// NOLINTBEGIN(cert-msc30-c,cert-msc50-cpp,cert-msc32-c,cert-msc51-cpp,cert-err52-cpp): under test

namespace {

jmp_buf recovery;

[[gnu::noinline]] void leave_a_try_block(Job leave) {
  try {
    leave();
  } catch (int) {
    events.add('?');
  }
}

void throw_after(Job leave) {
  try {
    if (setjmp(recovery) == 0) leave_a_try_block(leave);
    throw 1;
  } catch (int) {
    events.add('c');
  }
}

template <class Word>
void check_sync_builtins() {
  static Word word;
  const auto top = static_cast<Word>(Word{1} << (sizeof(Word) * 8 - 1));
  __sync_lock_test_and_set(&word, top);
  HINOKI_CHECK(__sync_fetch_and_add(&word, 6) == top && __sync_add_and_fetch(&word, 6) == top + 12);
  HINOKI_CHECK(__sync_fetch_and_sub(&word, top) == top + 12 &&
               __sync_sub_and_fetch(&word, 2) == 10);
  HINOKI_CHECK(__sync_fetch_and_or(&word, 3) == 10 && __sync_or_and_fetch(&word, 5) == 15);
  HINOKI_CHECK(__sync_fetch_and_and(&word, 30) == 15 && __sync_and_and_fetch(&word, 7) == 6);
  HINOKI_CHECK(__sync_fetch_and_xor(&word, 3) == 6 && __sync_xor_and_fetch(&word, 12) == 9);
  HINOKI_CHECK(!__sync_bool_compare_and_swap(&word, 8, 1) && word == 9);
  HINOKI_CHECK(__sync_bool_compare_and_swap(&word, 9, 1) && word == 1);
  HINOKI_CHECK(__sync_val_compare_and_swap(&word, 2, 3) == 1 && word == 1);
  HINOKI_CHECK(__sync_val_compare_and_swap(&word, 1, 3) == 1 && word == 3);
  HINOKI_CHECK(__sync_fetch_and_nand(&word, 1) == 3 && word == static_cast<Word>(~Word{1}));
  HINOKI_CHECK(__sync_nand_and_fetch(&word, top) == top - 1);
  __sync_synchronize();
  __sync_lock_release(&word);
  HINOKI_CHECK(__sync_lock_test_and_set(&word, 1) == 0 && word == 1);
}

}  // namespace

HINOKI_TEST(a_signals_handler_belongs_to_the_program) {
  const size_t before = heap_used();
  start(FIRST, [] { signal(SIGTERM, [](int) { events.add('t'); }); });
  start(FIRST, [] { signal(SIGINT, SIG_IGN); });
  HINOKI_CHECK_EQ(heap_used(), before);
  HINOKI_CHECK(raise(SIGTERM) == 0 && raise(SIGINT) == 0);
  HINOKI_CHECK(signal(SIGTERM, [](int) { events.add('k'); }) == SIG_DFL);
  run_in_handler([] { kill(getpid(), SIGTERM); });
  HINOKI_CHECK_STR(events.take(), "tk");
  HINOKI_CHECK(signal(NSIG, SIG_IGN) == SIG_ERR && raise(-1) != 0);
}

HINOKI_TEST(a_handler_needs_no_heap_for_the_c_librarys_state) {
  run_in_handler([] {
    srand(3);
    const int first = rand();
    srand(3);
    HINOKI_CHECK_EQ(rand(), first);
    char words[] = "a b";
    HINOKI_CHECK_STR(strtok(words, " "), "a");
    HINOKI_CHECK_STR(strtok(nullptr, " "), "b");
    const time_t day = 86400;
    HINOKI_CHECK_STR(asctime(localtime(&day)), "Fri Jan  2 00:00:00 1970\n");
    events.add('h');
  });
  HINOKI_CHECK_STR(events.take(), "h");
}

HINOKI_TEST(an_interrupting_routine_leaves_errno_and_the_librarys_results_alone) {
  const size_t before = heap_used();
  routine_job = [] {
    char words[] = "x y";
    const time_t day = 86400;
    events.add(*strtok(words, " "));
    asctime(gmtime(&day));
    errno = ERANGE;
  };
  start(FIRST, [] {
    char words[] = "a b";
    const time_t start = 0;
    events.add(*strtok(words, " "));
    const tm* const date = gmtime(&start);
    const char* const text = asctime(date);
    errno = EDOM;
    ena_tex();
    slp_tsk();
    HINOKI_CHECK(errno == EDOM && date->tm_mday == 1 && text[0] == 'T');
    HINOKI_CHECK_EQ(strtok(nullptr, " "), words + 2);
  });
  ras_tex(FIRST, 1);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "ax");
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(longjmp_may_leave_a_try_block_or_an_exception_routine) {
  throw_after([] { longjmp(recovery, 1); });
  routine_job = [] { longjmp(recovery, 1); };
  start(FIRST, [] {
    ena_tex();
    throw_after([] { ras_tex(TSK_SELF, 1); });
  });
  HINOKI_CHECK_STR(events.take(), "cc");
}

HINOKI_TEST(the_sync_builtins_work_at_every_size) {
  check_sync_builtins<uint8_t>();
  check_sync_builtins<uint16_t>();
  check_sync_builtins<uint32_t>();
  check_sync_builtins<uint64_t>();
}

// NOLINTEND(cert-msc30-c,cert-msc50-cpp,cert-msc32-c,cert-msc51-cpp,cert-err52-cpp)
