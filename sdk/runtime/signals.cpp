// Signal handlers, which belong to the program. newlib keeps a set for each task.

#include "signals.h"

#include <errno.h>
#include <reent.h>
#include <signal.h>
#include <unistd.h>

#include "context.h"

namespace hinoki::runtime {

bool (*signal_runner)(int);

namespace {

_sig_func_ptr signal_handlers[NSIG];

bool is_signal(int number) { return number >= 0 && number < NSIG; }

bool run_signal_handler(int number) {
  if (!is_signal(number)) return false;
  _sig_func_ptr handler = SIG_DFL;
  {
    const InterruptLock lock;
    handler = signal_handlers[number];
    if (handler != SIG_IGN) signal_handlers[number] = SIG_DFL;
  }
  if (handler != SIG_DFL && handler != SIG_IGN) handler(number);
  return handler != SIG_DFL;
}

}  // namespace

extern "C" {

[[gnu::weak]] _sig_func_ptr signal(int number, _sig_func_ptr handler) {
  if (!is_signal(number) || handler == SIG_ERR) {
    errno = EINVAL;
    return SIG_ERR;
  }
  signal_runner = run_signal_handler;
  const InterruptLock lock;
  const _sig_func_ptr old = signal_handlers[number];
  signal_handlers[number] = handler;
  return old;
}

[[gnu::weak]] int raise(int number) {
  if (!is_signal(number)) {
    errno = EINVAL;
    return -1;
  }
  if (deliver_signal(number)) return 0;
  return _kill_r(_REENT, _getpid_r(_REENT), number);
}

[[gnu::weak]] _sig_func_ptr _signal_r(_reent* /*state*/, int number, _sig_func_ptr handler) {
  return signal(number, handler);
}

[[gnu::weak]] int _raise_r(_reent* /*state*/, int number) { return raise(number); }

}  // extern "C"
}  // namespace hinoki::runtime
