// What newlib asks of an operating system. The only file is the console. All of these are weak, so
// that an application can add a file system.

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#include "console_streams.h"
#include "services/console.h"
#include "signals.h"

namespace hinoki::runtime {
namespace {

bool is_console(int file) { return file >= 0 && file <= 2; }

[[gnu::noinline]] int fail_with(int error) {
  errno = error;
  return -1;
}

}  // namespace

extern "C" {

[[gnu::weak]] int _write(int file, const char* text, size_t size) {
  if (file != 1 && file != 2) return fail_with(EBADF);
  write_to_console(text, size, file == 2);
  return static_cast<int>(size);
}

[[gnu::weak]] int _read(int file, char* buffer, size_t size) {
  if (file != 0) return fail_with(EBADF);
  if (size == 0) return 0;
  show_prompt();
  const size_t count = hinoki_console_read(buffer, size);
  return count != 0 ? static_cast<int>(count) : fail_with(EINTR);
}

[[gnu::weak]] int _close(int file) { return is_console(file) ? 0 : fail_with(EBADF); }

[[gnu::weak]] int _fstat(int file, struct stat* status) {
  if (!is_console(file)) return fail_with(EBADF);
  *status = {};
  status->st_mode = S_IFCHR;
  return 0;
}

[[gnu::weak]] int _isatty(int file) {
  if (is_console(file)) return 1;
  errno = EBADF;
  return 0;
}

[[gnu::weak]] off_t _lseek(int file, off_t /*offset*/, int /*origin*/) {
  return fail_with(is_console(file) ? ESPIPE : EBADF);
}

[[gnu::weak]] int _open(const char* /*path*/, int /*flags*/, int /*mode*/) {
  return fail_with(ENOENT);
}
[[gnu::weak]] int _stat(const char* /*path*/, struct stat* /*status*/) { return fail_with(ENOENT); }
[[gnu::weak]] int _link(const char* /*from*/, const char* /*to*/) { return fail_with(ENOENT); }
[[gnu::weak]] int _unlink(const char* /*path*/) { return fail_with(ENOENT); }
[[gnu::weak]] int _fcntl(int /*file*/, int /*command*/, int /*argument*/) {
  return fail_with(ENOSYS);
}

[[gnu::weak]] int _getpid() { return 1; }

// For std::thread::hardware_concurrency.
[[gnu::weak]] long sysconf(int name) {
  return name == _SC_NPROCESSORS_ONLN ? 1 : fail_with(EINVAL);
}

// kill comes here, and so does raise for a signal that has no handler. Signal 0 only asks whether
// the process is there.
[[gnu::weak]] int _kill(int /*process*/, int signal) {
  if (signal == 0 || deliver_signal(signal)) return 0;
  ::abort();
}

}  // extern "C"
}  // namespace hinoki::runtime
