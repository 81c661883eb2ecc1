#include <stdlib.h>

#include <iostream>

#include "app.h"

namespace {

// Each line is one letter, 120 times: longer than a task's buffer.
template <char Letter>
void print_lines() {
  char part[41] = {};
  memset(part, Letter, 40);
  for (int round = 0; round < 25; ++round) {
    printf("@%s%s%s\n", part, part, part);
    std::cout << '@' << part << part << part << '\n';
    std::cerr << '@' << part << part << part << '\n';
    fprintf(stderr, "@%s%s%s\n", part, part, part);
    spin_steps(round * 97);
  }
}

template <char Letter>
void print_with_a_wait() {
  std::cout << '@' << Letter;
  slp_tsk();
  printf("%c", Letter);
  std::cout << Letter << std::endl;
}

}  // namespace

CASE(preempted_lines) { race(print_lines<'a'>, print_lines<'b'>); }

CASE(waiting_lines) {
  start(FIRST, print_with_a_wait<'a'>);
  start(SECOND, print_with_a_wait<'b'>);
  wup_tsk(SECOND);
  await_end(SECOND);
  wup_tsk(FIRST);
  await_end(FIRST);
}

CASE(terminated_printer) {
  static int rounds;
  const size_t before = heap_used();
  terminate_everywhere(
      [] {
        while (true) printf("victim %s %d victim victim victim\n", "victim", rounds);
      },
      100, [] { printf("@%d\n", rounds++); });
  exit(heap_used() == before ? 0 : 3);
}

CASE(every_context) {
  start(FIRST, [] {
    flockfile(stdout);
    printf("@holder ");
    slp_tsk();
    printf("goes on\n");
    funlockfile(stdout);
  });
  dis_dsp();
  printf("@dispatch %s\n", "disabled");
  ena_dsp();
  loc_cpu();
  printf("@cpu %s\n", "locked");
  unl_cpu();
  run_in_handler([] { printf("@in a %s\n", "handler"); });
  wup_tsk(FIRST);
  await_end(FIRST);
  start(FIRST, [] { printf("@ended without a line break"); });
  await_end(FIRST);
  puts("");
}

CASE(unbuffered) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  printf("@at once");
  abort();
}

CASE(buffered_at_exit) {
  setvbuf(stdout, nullptr, _IOFBF, 64);
  FILE* const port = fwopen(nullptr, [](void*, const char* text, int size) {
    return static_cast<int>(fwrite(text, 1, size, stdout));
  });
  atexit([] { puts("@from atexit"); });
  puts("@from the task");
  fputs("@from the port\n", port);
}

CASE(input) {
  int number = 0;
  printf("@number? ");
  std::cin >> number;
  std::cout << "\n@" << number + 1 << '\n';
}
