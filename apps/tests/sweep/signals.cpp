// Signal handlers, which all tasks share.
#include <reent.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "race.h"

namespace {

std::atomic<int> delivered;

void count_signal(int number) { delivered += number; }

void raise_own_signal() {
  const int number = own_task() == RIVAL ? SIGINT : SIGTERM;
  HINOKI_CHECK(std::signal(number, count_signal) == SIG_DFL && std::raise(number) == 0);
  HINOKI_CHECK(_signal_r(_REENT, number, count_signal) == SIG_DFL && kill(getpid(), number) == 0);
  HINOKI_CHECK(std::signal(number, SIG_IGN) == SIG_DFL && _raise_r(_REENT, number) == 0);
  HINOKI_CHECK(std::signal(-1, SIG_IGN) == SIG_ERR && std::raise(NSIG) == -1 && errno == EINVAL);
  HINOKI_CHECK(std::signal(number, SIG_ERR) == SIG_ERR && kill(getpid(), 0) == 0);
}

}  // namespace

HINOKI_TEST(each_signal_reaches_its_handler_once) {
  race(raise_own_signal, raise_own_signal);
  HINOKI_CHECK_EQ(delivered.load(), 2 * (SIGINT + SIGTERM));
}
