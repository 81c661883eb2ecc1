// Sockets as the C library's descriptors. These take the place of newlib's functions, and pass any
// other descriptor on as those do, so an application can still bring _read, _write and the rest.

#include <fcntl.h>
#include <reent.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "tcp_sockets.h"

extern "C" {
int _read(int file, void* buffer, size_t size);
int _write(int file, const void* bytes, size_t size);
int _close(int file);
_off_t _lseek(int file, _off_t offset, int origin);
int _fstat(int file, struct stat* status);
int _fcntl(int file, int command, ...);
}

namespace hinoki::net {
namespace {

struct Close {
  static int attempt(Call& call, Socket& socket) {
    if (linger_tcp(call, socket) == pending) return pending;
    close_socket(socket);
    return 0;
  }
};

// Gives whether the socket was nonblocking.
struct ChangeBlocking {
  int attempt(Call& /*call*/, Socket& socket) const {
    const bool old = socket.is_nonblocking;
    if (changes) socket.is_nonblocking = is_nonblocking;
    return old ? 1 : 0;
  }

  bool changes;
  bool is_nonblocking;
};

struct CountReadable {
  static int attempt(Call& /*call*/, Socket& socket) {
    const pbuf* const data =
        socket.datagram_count != 0 ? socket.datagrams[0].data : socket.received;
    return data != nullptr ? data->tot_len : 0;
  }
};

int change_blocking(int socket, bool changes, bool is_nonblocking) {
  ChangeBlocking job = {changes, is_nonblocking};
  return ask_socket(socket, job);
}

}  // namespace

extern "C" {

[[gnu::weak]] _ssize_t _read_r(_reent* /*state*/, int file, void* buffer, size_t size) {
  return is_socket_number(file) ? recv(file, buffer, size, 0) : _read(file, buffer, size);
}

[[gnu::weak]] _ssize_t _write_r(_reent* /*state*/, int file, const void* bytes, size_t size) {
  return is_socket_number(file) ? send(file, bytes, size, 0) : _write(file, bytes, size);
}

[[gnu::weak]] int _close_r(_reent* /*state*/, int file) {
  Close job;
  return is_socket_number(file) ? ask_socket(file, job) : _close(file);
}

[[gnu::weak]] _off_t _lseek_r(_reent* /*state*/, int file, _off_t offset, int origin) {
  return is_socket_number(file) ? with_errno(-ESPIPE) : _lseek(file, offset, origin);
}

[[gnu::weak]] int _fstat_r(_reent* /*state*/, int file, struct stat* status) {
  if (!is_socket_number(file)) return _fstat(file, status);
  *status = {};
  status->st_mode = S_IFSOCK;
  return change_blocking(file, false, false) < 0 ? -1 : 0;
}

[[gnu::weak]] int fcntl(int file, int command, ...) {
  int argument = 0;
  if (command != F_GETFL && command != F_GETFD) {
    va_list arguments;
    va_start(arguments, command);
    argument = va_arg(arguments, int);
    va_end(arguments);
  }
  if (!is_socket_number(file)) return _fcntl(file, command, argument);
  if (command != F_GETFL && command != F_SETFL && command != F_GETFD && command != F_SETFD) {
    return with_errno(-EINVAL);
  }
  const int was_nonblocking =
      change_blocking(file, command == F_SETFL, (argument & O_NONBLOCK) != 0);
  if (was_nonblocking < 0) return -1;
  return command == F_GETFL ? O_RDWR | (was_nonblocking != 0 ? O_NONBLOCK : 0) : 0;
}

[[gnu::weak]] int ioctl(int socket, unsigned long request, ...) {
  if (request != FIONBIO && request != FIONREAD) return with_errno(-ENOTTY);
  va_list arguments;
  va_start(arguments, request);
  int* const value = va_arg(arguments, int*);
  va_end(arguments);
  if (request == FIONBIO) return change_blocking(socket, true, *value != 0) < 0 ? -1 : 0;
  CountReadable job;
  const int count = ask_socket(socket, job);
  if (count >= 0) *value = count;
  return count < 0 ? -1 : 0;
}

}  // extern "C"
}  // namespace hinoki::net
