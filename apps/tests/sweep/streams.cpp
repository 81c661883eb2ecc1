// Exception routines in the C library, and streams that come and go.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "race.h"

// POSIX has withdrawn it, so <stdlib.h> hides it.
extern "C" char* gcvt(double value, int digits, char* text);

namespace {

void raise_routine() { iras_tex(TESTER, 1); }

char converted[8];

// Digits that are no integer's come from big numbers, which the library keeps in lists.
void convert_a_half() {
  gcvt(0.5, 1, converted);
  HINOKI_CHECK_STR(converted, "0.5");
}

void convert_a_quarter() {
  char text[8];
  std::snprintf(text, sizeof text, "%.2f", 0.25);
  HINOKI_CHECK_STR(text, "0.25");
}

int written;
int closes;
FILE* port;

FILE* open_port() {
  FILE* const file = funopen(
      nullptr, nullptr,
      [](void*, const char*, int size) {
        written += size;
        return size;
      },
      nullptr, [](void*) { return ++closes, 0; });
  std::setvbuf(file, nullptr, _IOFBF, 8);
  return file;
}

void write_and_close() {
  FILE* const file = open_port();
  std::fputc('a', file);
  HINOKI_CHECK_EQ(std::fclose(file), 0);
}

void flush_all() { HINOKI_CHECK_EQ(std::fflush(nullptr), 0); }

}  // namespace

HINOKI_TEST(a_routine_formats_a_number_while_its_task_does) {
  convert_a_half();
  on_exception(convert_a_quarter);
  race_handler(convert_a_half, raise_routine);
}

HINOKI_TEST(a_routine_leaves_its_tasks_c_library_state_alone) {
  on_exception([] {
    char words[] = "x y";
    HINOKI_CHECK_EQ(std::strtok(words, " "), words);
    errno = ERANGE;
  });
  race_handler(
      [] {
        char words[] = "a b";
        errno = EDOM;
        HINOKI_CHECK_EQ(std::strtok(words, " "), words);
        HINOKI_CHECK_EQ(std::strtok(nullptr, " "), words + 2);
        HINOKI_CHECK_EQ(errno, EDOM);
      },
      raise_routine);
}

HINOKI_TEST(a_stream_is_closed_while_another_task_flushes_all) {
  race_without_leak(write_and_close, flush_all);
  HINOKI_CHECK(written == 2 && closes == 2);
}

HINOKI_TEST(all_streams_are_flushed_while_another_task_closes_one_and_opens_the_next) {
  port = open_port();
  std::fputc('a', port);
  race(flush_all, [] {
    std::fclose(port);
    write_and_close();
  });
  HINOKI_CHECK(written == 2 && closes == 2);
}

HINOKI_TEST(a_task_is_terminated_as_it_writes_to_a_file) {
  port = open_port();
  race([] { start_helper([] { std::fputs("0123456789", port); }); }, [] { ter_tsk(HELPER); });
  HINOKI_CHECK(std::fflush(port) == 0);
  written = 0;
  HINOKI_CHECK(std::fputs("0123456789", port) >= 0 && std::fclose(port) == 0);
  HINOKI_CHECK_EQ(written, 10);
}

HINOKI_TEST(a_stream_that_another_task_holds_is_busy) {
  port = open_port();
  std::fputc('a', port);
  start_helper([] {
    flockfile(port);
    slp_tsk();
    funlockfile(port);
  });
  race(
      [] {
        HINOKI_CHECK_EQ(ftrylockfile(port), -1);
        dis_dsp();
        HINOKI_CHECK(std::fflush(nullptr) == EOF && errno == EWOULDBLOCK);
        ena_dsp();
        wup_tsk(HELPER);
        HINOKI_REQUIRE(ftrylockfile(port) == 0);
        funlockfile(port);
      },
      write_and_close);
}

HINOKI_TEST(a_stream_is_mended_after_its_holder_was_terminated) {
  for (const int mode : {_IOFBF, _IOLBF, _IONBF}) {
    port = open_port();
    std::setvbuf(port, nullptr, mode, 8);
    start_helper([] {
      std::fputc('a', port);
      flockfile(port);
      slp_tsk();
    });
    constexpr Job write = [] { HINOKI_CHECK_EQ(std::fputc('b', port), 'b'); };
    if (mode == _IOFBF) {
      race([] { ter_tsk(HELPER); }, [] { ter_tsk(HELPER); });
    } else {
      ter_tsk(HELPER);
    }
    race(write, write);
    std::fclose(port);
  }
  HINOKI_CHECK_EQ(written, 9);
}

HINOKI_TEST(a_terminated_tasks_stream_is_flushed_only_by_name) {
  start_helper([] {
    port = open_port();
    std::fputc('a', port);
    slp_tsk();
  });
  race([] { ter_tsk(HELPER); }, write_and_close);
  flush_all();
  HINOKI_CHECK_EQ(written, 1);
  HINOKI_CHECK(std::fflush(port) == 0 && written == 2);
}
