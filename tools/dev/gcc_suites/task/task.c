#include "task.h"

#include <stdint.h>
#include <stdlib.h>

int main(int count, char** arguments);

void run_main(VP_INT unused) {
  static char name[] = "test";
  static char* arguments[] = {name, NULL};
  exit(main(1, arguments));
}

// The tests were written for time-sharing systems, and some spin until another thread has run.
void end_time_slice(VP_INT unused) { irot_rdq(TEST_PRIORITY); }

// For std::random_device. No test can tell this from entropy, and every run is alike.
int getentropy(void* buffer, size_t size) {
  static uint32_t state = 1;
  for (size_t index = 0; index < size; ++index) {
    state = state * 1664525 + 1013904223;
    ((uint8_t*)buffer)[index] = state >> 24;
  }
  return 0;
}
