// A C program has the C library's layer with no cxxrt.cfg. This one crashes once, on purpose.

#include "app.h"

#include <errno.h>
#include <hinoki/heap.h>
#include <hinoki/report.h>
#include <hinoki/test.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "kernel_id.h"

extern char end[];

static _Thread_local int own = 1;
static int tiny_runs;

void tiny_task(VP_INT unused) {
  dly_tsk(1);
  ++tiny_runs;
}

HINOKI_TEST(the_crash_record_survives_a_reset) {
  const struct HinokiCrash* const crash = hinoki_last_crash();
  if (crash == NULL) hinoki_report("first life");
  HINOKI_CHECK_STR(crash->cause, "first life");
  HINOKI_CHECK_STR(crash->task, "TEST_TASK");
  HINOKI_CHECK(crash->pc != 0);
  hinoki_clear_crash();
  HINOKI_CHECK(hinoki_last_crash() == NULL);
}

HINOKI_TEST(the_heap_runs_from_end_to_heap_top) {
  HINOKI_CHECK(sbrk(0) == end);
  while (sbrk(8) != (void*)-1) {
  }
  HINOKI_CHECK_EQ(errno, ENOMEM);
  const ptrdiff_t size = (char*)sbrk(0) - end;
  // The thread-local variables have the last few bytes.
  HINOKI_CHECK(size > 4096 - 64 && size <= 4096);
  sbrk(-size);
}

HINOKI_TEST(malloc_works_around_the_applications_own_sbrk) {
  char* volatile before = malloc(100);
  char* const own = sbrk(5);
  strcpy(own, "mine");
  char* volatile after = malloc(200);
  HINOKI_REQUIRE(before < own && after >= own + 5 && (uintptr_t)after % 8 == 0);
  memset(after, 0xff, 200);
  free(before);
  free(after);
  HINOKI_CHECK_STR(own, "mine");
  HINOKI_CHECK_EQ(hinoki_heap_usage().used, 0);
}

HINOKI_TEST(c_has_the_heap_stdio_atomics_and_thread_locals) {
  static atomic_llong count;
  char* const text = malloc(32);
  HINOKI_REQUIRE(text != NULL);
  FILE* const file = fmemopen(text, 32, "w");
  setvbuf(file, NULL, _IONBF, 0);
  count += 2;
  fprintf(file, "%lld %.1f", atomic_load(&count), own / 2.0);
  fclose(file);
  HINOKI_CHECK_STR(text, "2 0.5");
  free(text);
  HINOKI_CHECK(fopen("none", "r") == NULL && errno == ENOENT);
  HINOKI_CHECK(time(NULL) < 60);
}

HINOKI_TEST(a_task_runs_on_256_bytes_of_stack) {
  act_tsk(TINY_TASK);
  dly_tsk(5);
  HINOKI_CHECK_EQ(tiny_runs, 1);
}
