// Streams and the calendar in an application that brings its own system calls.

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#include "../runtime_common/workers.h"

namespace {

// Each write, as "[descriptor]text".
char transcript[96];
bool close_is_slow;
int closes;
time_t time_zone;

const char* take_transcript() {
  static char taken[sizeof transcript];
  memcpy(taken, transcript, sizeof taken);
  transcript[0] = '\0';
  return taken;
}

int record(int file, const char* text, size_t size) {
  const size_t used = strlen(transcript);
  sniprintf(transcript + used, sizeof transcript - used, "[%d]%.*s", file, static_cast<int>(size),
            text);
  return static_cast<int>(size);
}

FILE* with_small_buffer(FILE* file) {
  setvbuf(file, nullptr, _IOFBF, 32);
  return file;
}

FILE* open_file(const char* mode = "w") { return with_small_buffer(fopen("file", mode)); }

FILE* open_port() {
  return with_small_buffer(
      fwopen(nullptr, [](void*, const char* text, int size) { return record(9, text, size); }));
}

FILE* shared;

}  // namespace

extern "C" {

int _open(const char* /*path*/, int /*flags*/, int /*mode*/) { return 3; }
int _write(int file, const char* text, size_t size) { return record(file, text, size); }

int _read(int /*file*/, char* buffer, size_t /*size*/) {
  slp_tsk();
  buffer[0] = 'k';
  return 1;
}

int _close(int /*file*/) {
  ++closes;
  if (close_is_slow) dly_tsk(5);
  return 0;
}

int _gettimeofday(timeval* time, void* /*zone*/) {
  timespec built_in{};
  clock_gettime(CLOCK_REALTIME, &built_in);
  *time = {built_in.tv_sec + time_zone, built_in.tv_nsec / 1000};
  return 0;
}

}  // extern "C"

HINOKI_TEST(a_task_may_redirect_stdout_before_its_first_use) {
  start(FIRST, [] {
    stdout = open_port();
    putchar('a');
    putchar('b');
    fclose(stdout);
  });
  HINOKI_CHECK_STR(take_transcript(), "[9]ab");
}

HINOKI_TEST(stdout_and_stderr_keep_their_descriptors) {
  iprintf("result=");
  fiprintf(stderr, "%s %d", "warning", 1);
  flockfile(stderr);
  fputs("a", stderr);
  iprintf("42\n");
  fputs("b", stderr);
  funlockfile(stderr);
  HINOKI_CHECK_STR(take_transcript(), "[2]warning 1[1]result=42\n[2]ab");
}

HINOKI_TEST(lines_stay_whole_through_changes_of_buffering) {
  start(FIRST, [] {
    iprintf("early ");
    slp_tsk();
  });
  with_small_buffer(stdout);
  wup_tsk(FIRST);
  puts("held");
  HINOKI_CHECK_STR(take_transcript(), "[1]early ");
  setvbuf(stdout, nullptr, _IOLBF, 64);
  iprintf("main ");
  start(FIRST, [] { puts("other"); });
  puts("line");
  HINOKI_CHECK_STR(take_transcript(), "[1]held\n[1]other\n[1]main line\n");
}

HINOKI_TEST(a_handler_leaves_a_buffer_that_a_task_is_filling_alone) {
  with_small_buffer(stdout);
  flockfile(stdout);
  iprintf("one ");
  run_in_handler([] { iprintf("handler"); });
  iprintf("two");
  funlockfile(stdout);
  setvbuf(stdout, nullptr, _IOLBF, 0);
  HINOKI_CHECK_STR(take_transcript(), "[1]handler[1]one two");
}

HINOKI_TEST(flushing_all_streams_reaches_every_kind_and_passes_readers_by) {
  start(FIRST, [] {
    iprintf("prompt");
    HINOKI_CHECK_EQ(getchar(), 'k');
  });
  HINOKI_CHECK_STR(take_transcript(), "[1]prompt");
  run_in_handler([] { fputs("!", stderr); });
  FILE* const file = open_file();
  FILE* const port = open_port();
  iprintf("console");
  fputs("file", file);
  fputs("port", port);
  HINOKI_CHECK_EQ(fflush(nullptr), 0);
  HINOKI_CHECK_STR(take_transcript(), "[2]![1]console[3]file[9]port");
  fclose(file);
  fclose(port);
  wup_tsk(FIRST);
}

HINOKI_TEST(flushing_all_streams_gives_up_on_a_writer_that_turns_to_reading) {
  shared = open_file("w+");
  start(FIRST, [] {
    flockfile(shared);
    fputs("question", shared);
    dly_tsk(3);
    HINOKI_CHECK_EQ(fgetc(shared), 'k');
    funlockfile(shared);
  });
  HINOKI_CHECK(ftrylockfile(shared) != 0);
  HINOKI_CHECK_EQ(fflush(nullptr), 0);
  HINOKI_CHECK_STR(take_transcript(), "[3]question");
  wup_tsk(FIRST);
  HINOKI_CHECK_EQ(ftrylockfile(shared), 0);
  funlockfile(shared);
  fclose(shared);
}

HINOKI_TEST(a_stream_may_be_closed_and_reused_while_another_task_flushes_all) {
  const size_t before = heap_used();
  FILE* const file = open_file();
  fputs("old", file);
  start(FIRST, [] {
    dly_tsk(1);
    HINOKI_CHECK_EQ(fflush(nullptr), 0);
    HINOKI_CHECK_EQ(dly_tsk(1), E_OK);
  });
  close_is_slow = true;
  fclose(file);
  FILE* const again = open_file();
  fputs("new", again);
  fclose(again);
  close_is_slow = false;
  await_end(FIRST);
  HINOKI_CHECK_STR(take_transcript(), "[3]old[3]new");
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_stream_whose_closer_was_terminated_is_closed_once) {
  const size_t before = heap_used();
  shared = open_file();
  closes = 0;
  close_is_slow = true;
  start(FIRST, [] { fclose(shared); });
  ter_tsk(FIRST);
  close_is_slow = false;
  HINOKI_CHECK_EQ(fclose(shared), 0);
  HINOKI_CHECK_EQ(closes, 1);
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_terminated_tasks_own_port_is_flushed_only_by_name) {
  start(FIRST, [] {
    shared = open_port();
    fputs("left", shared);
    slp_tsk();
  });
  ter_tsk(FIRST);
  fflush(nullptr);
  HINOKI_CHECK_STR(take_transcript(), "");
  fclose(shared);
  HINOKI_CHECK_STR(take_transcript(), "[9]left");
}

HINOKI_TEST(the_applications_calendar_serves_every_reader_and_cannot_be_set_around) {
  time_zone = 1'700'000'000;
  timespec fine{};
  clock_gettime(CLOCK_REALTIME, &fine);
  HINOKI_CHECK_EQ(fine.tv_sec, time_zone);
  HINOKI_CHECK_EQ(time(nullptr), time_zone);
  HINOKI_CHECK(clock_settime(CLOCK_REALTIME, &fine) == -1 && errno == EPERM);
}
