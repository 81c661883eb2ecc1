// setsockopt and getsockopt. On its way to or from the network's task, every option is one int.

#include <netinet/tcp.h>
#include <sys/socket.h>

#include "sockets.h"

namespace hinoki::net {
namespace {

constexpr int option(int level, int name) { return level << 8 | name; }

constexpr int receive_time = option(SOL_SOCKET, SO_RCVTIMEO);
constexpr int send_time = option(SOL_SOCKET, SO_SNDTIMEO);
constexpr int linger_time = option(SOL_SOCKET, SO_LINGER);
constexpr int longest_seconds = INT_MAX / 1000 - 1;

bool* flag_named(Options& options, int name) {
  switch (name) {
    case option(SOL_SOCKET, SO_REUSEADDR):
      return &options.reuses_address;
    case option(SOL_SOCKET, SO_KEEPALIVE):
      return &options.keeps_alive;
    case option(SOL_SOCKET, SO_BROADCAST):
      return &options.may_broadcast;
    case option(IPPROTO_TCP, TCP_NODELAY):
      return &options.has_no_delay;
    default:
      return nullptr;
  }
}

int* number_named(Options& options, int name) {
  switch (name) {
    case receive_time:
      return &options.receive_limit;
    case send_time:
      return &options.send_limit;
    case linger_time:
      return &options.linger;
    case option(IPPROTO_TCP, TCP_KEEPIDLE):
      return &options.keep_idle_seconds;
    case option(IPPROTO_TCP, TCP_KEEPINTVL):
      return &options.keep_interval_seconds;
    case option(IPPROTO_TCP, TCP_KEEPCNT):
      return &options.keep_count;
    default:
      return nullptr;
  }
}

struct SetOption {
  int attempt(Call& /*call*/, Socket& socket) const {
    if (bool* const flag = flag_named(socket.options, name)) {
      *flag = value != 0;
    } else if (int* const number = number_named(socket.options, name)) {
      const int most = name == option(IPPROTO_TCP, TCP_KEEPCNT) ? 127 : 32767;
      if (name >> 8 == IPPROTO_TCP && (value < 1 || value > most)) return -EINVAL;
      *number = value;
    } else {
      return -ENOPROTOOPT;
    }
    apply_options(socket);
    return 0;
  }

  int name;
  int value;
};

struct GetOption {
  int attempt(Call& /*call*/, Socket& socket) {
    if (const bool* const flag = flag_named(socket.options, name)) {
      value = *flag ? 1 : 0;
    } else if (const int* const number = number_named(socket.options, name)) {
      value = *number;
    } else if (name == option(SOL_SOCKET, SO_ERROR)) {
      value = -socket.take_error();
    } else if (name == option(SOL_SOCKET, SO_TYPE)) {
      value = socket.state == Socket::State::udp ? SOCK_DGRAM : SOCK_STREAM;
    } else if (name == option(SOL_SOCKET, SO_ACCEPTCONN)) {
      value = socket.state == Socket::State::listening ? 1 : 0;
    } else {
      return -ENOPROTOOPT;
    }
    return 0;
  }

  int name;
  int value;
};

int option_or_none(int level, int name) {
  return level >= 0 && level <= UINT8_MAX && name >= 0 && name <= UINT8_MAX ? option(level, name)
                                                                            : 0;
}

template <class T>
bool take_value(T& value, const void* from, socklen_t size) {
  if (from == nullptr || size < sizeof value) return false;
  memcpy(&value, from, sizeof value);
  return true;
}

template <class T>
int give_value(const T& value, void* to, socklen_t* size) {
  if (to == nullptr || size == nullptr || *size < sizeof value) return with_errno(-EINVAL);
  memcpy(to, &value, *size = sizeof value);
  return 0;
}

}  // namespace

TMO limit_of(const timeval& time) {
  if (time.tv_sec > longest_seconds) return TMO_FEVR;
  return static_cast<TMO>(time.tv_sec) * 1000 + (time.tv_usec + 999) / 1000;
}

extern "C" {

int setsockopt(int socket, int level, int name, const void* value, socklen_t size) {
  SetOption job = {option_or_none(level, name), 0};
  if (job.name == receive_time || job.name == send_time) {
    timeval time;
    if (!take_value(time, value, size)) return with_errno(-EINVAL);
    if (!is_valid(time)) return with_errno(-EDOM);
    job.value = limit_of(time) != 0 ? limit_of(time) : TMO_FEVR;
  } else if (job.name == linger_time) {
    linger wanted;
    if (!take_value(wanted, value, size) || wanted.l_linger < 0) return with_errno(-EINVAL);
    job.value = wanted.l_onoff != 0 ? LWIP_MIN(wanted.l_linger, longest_seconds) * 1000 : TMO_FEVR;
  } else if (!take_value(job.value, value, size)) {
    return with_errno(-EINVAL);
  }
  return ask_socket(socket, job);
}

int getsockopt(int socket, int level, int name, void* value, socklen_t* size) {
  GetOption job = {option_or_none(level, name), 0};
  if (ask_socket(socket, job) != 0) return -1;
  const int milliseconds = LWIP_MAX(job.value, 0);
  if (job.name == receive_time || job.name == send_time) {
    return give_value(timeval{milliseconds / 1000, milliseconds % 1000 * 1000}, value, size);
  }
  if (job.name == linger_time) {
    return give_value(linger{job.value >= 0 ? 1 : 0, milliseconds / 1000}, value, size);
  }
  return give_value(job.value, value, size);
}

}  // extern "C"
}  // namespace hinoki::net
