// stdout's lines and buffers. What it sends is caught, since the serial port would take most of
// the points.
#include <cstdio>
#include <string_view>

#include "race.h"

namespace {

char sent[32];
size_t sent_size;

void catch_output() {
  // The first use sets the stream up.
  flockfile(stdout);
  funlockfile(stdout);
  stdout->_write = [](_reent*, void*, const char* text, int size) {
    const size_t start = __atomic_fetch_add(&sent_size, size, __ATOMIC_SEQ_CST);
    std::string_view(text, size).copy(sent + start, sizeof sent - start);
    return size;
  };
}

bool was_sent(std::string_view text) {
  return std::string_view(sent, sent_size).find(text) != std::string_view::npos;
}

void put(const char* text) { HINOKI_CHECK(std::fputs(text, stdout) >= 0); }

void hold_stdout() {
  flockfile(stdout);
  put("h");
  slp_tsk();
  put("h\n");
  funlockfile(stdout);
}

char own_buffer[16];

}  // namespace

HINOKI_TEST(a_handler_prints_while_a_task_does) {
  catch_output();
  race_handler(
      [] {
        put("a");
        put("b\n");
      },
      [] { put("c\n"); });
  HINOKI_CHECK(was_sent("ab\n") && was_sent("c\n") && sent_size == 5);
}

HINOKI_TEST(a_task_that_cannot_wait_prints_past_the_holder_of_stdout) {
  catch_output();
  start_helper(hold_stdout);
  race_handler(
      [] {
        dis_dsp();
        put("a\n");
        ena_dsp();
      },
      [] { put("c\n"); });
  wup_tsk(HELPER);
  HINOKI_CHECK(was_sent("a\n") && was_sent("c\n") && was_sent("hh\n") && sent_size == 7);
}

HINOKI_TEST(two_handlers_print) {
  catch_output();
  race_nested([] { in_handler([] { put("a\n"); }); }, [] { put("c\n"); });
  HINOKI_CHECK(was_sent("a\n") && was_sent("c\n") && sent_size == 4);
}

HINOKI_TEST(a_tasks_end_sends_its_unfinished_line) {
  catch_output();
  race([] { start_helper([] { put("ab"); }); }, [] { put("c\n"); });
  HINOKI_CHECK(was_sent("ab") && was_sent("c\n") && sent_size == 4);
}

HINOKI_TEST(stdout_gets_a_buffer_and_gives_it_up_while_another_task_prints) {
  catch_output();
  race(
      [] {
        HINOKI_CHECK_EQ(std::setvbuf(stdout, nullptr, _IOFBF, 16), 0);
        put("a\n");
        HINOKI_CHECK_EQ(std::setvbuf(stdout, nullptr, _IOLBF, 16), 0);
        put("b\n");
      },
      [] { put("c\n"); });
  HINOKI_CHECK(was_sent("a\n") && was_sent("b\n") && was_sent("c\n") && sent_size == 6);
}

// The text that HELPER collected before goes straight to the console.
HINOKI_TEST(a_line_begun_before_stdout_got_a_buffer_is_not_sent_twice) {
  catch_output();
  start_helper([] {
    put(" ");
    slp_tsk();
    put("a\n");
  });
  std::setvbuf(stdout, own_buffer, _IOFBF, sizeof own_buffer);
  race([] { wup_tsk(HELPER); }, [] { put("c\n"); });
  std::fflush(stdout);
  HINOKI_CHECK(was_sent("a\n") && was_sent("c\n") && sent_size == 4);
}

HINOKI_TEST(stdouts_own_buffer_outlives_a_holder_that_is_terminated) {
  catch_output();
  std::setvbuf(stdout, own_buffer, _IOFBF, sizeof own_buffer);
  start_helper(hold_stdout);
  race(
      [] {
        ter_tsk(HELPER);
        put("a\n");
      },
      [] { put("c\n"); });
  std::fflush(stdout);
  HINOKI_CHECK(sent[0] == 'h' && was_sent("a\n") && was_sent("c\n") && sent_size == 5);
}

HINOKI_TEST(a_prompt_goes_out_before_a_read) {
  static FILE* keyboard;
  catch_output();
  keyboard = funopen(
      nullptr,
      [](void*, char* text, int /*size*/) {
        text[0] = was_sent("?") ? 'y' : 'n';
        return 1;
      },
      nullptr, nullptr, nullptr);
  std::setvbuf(keyboard, nullptr, _IONBF, 0);
  put("?");
  race([] { HINOKI_CHECK_EQ(std::fgetc(keyboard), 'y'); }, [] { put("c\n"); });
  HINOKI_CHECK(was_sent("c\n") && sent_size == 3);
}
