/* A C function that an exception passes through, for unwinding.cpp. */

static void count(int** cleanups) { ++**cleanups; }

void call_with_cleanup(void (*function)(void), int* cleanups) {
  int* counter __attribute__((cleanup(count))) = cleanups;
  function();
}
