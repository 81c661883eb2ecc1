#include "task.h"

#include <stdlib.h>

int main(int count, char** arguments);

void run_main(VP_INT unused) {
  static char name[] = "test";
  static char* arguments[] = {name, NULL};
  exit(main(1, arguments));
}

// The tests were written for time-sharing systems, and some spin until another thread has run.
void end_time_slice(VP_INT unused) { irot_rdq(TEST_PRIORITY); }
