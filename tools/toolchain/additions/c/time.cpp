// Calls that rest on the runtime's clock_gettime and nanosleep.

#include <time.h>
#include <unistd.h>

[[gnu::weak]] int timespec_get(timespec* time, int base) {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

[[gnu::weak]] unsigned sleep(unsigned seconds) {
  const timespec duration = {seconds, 0};
  timespec left{};
  if (nanosleep(&duration, &left) == 0) return 0;
  return static_cast<unsigned>(left.tv_sec) + (left.tv_nsec != 0 ? 1 : 0);
}
