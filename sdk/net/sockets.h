// The table of sockets. Only the network's task touches it.
#pragma once

#include <lwip/tcp.h>
#include <lwip/udp.h>
#include <netinet/in.h>

#include "calls.h"

namespace hinoki::net {

// Lower descriptors are left to the console and to the application's files.
constexpr int first_descriptor = 32;
static_assert(NETWORK_SOCKETS >= 1 && NETWORK_SOCKETS <= 32, "NETWORK_SOCKETS must be 1 to 32");

constexpr bool is_socket_number(int descriptor) {
  return descriptor >= first_descriptor && descriptor < first_descriptor + NETWORK_SOCKETS;
}

// As a call's limit: that which the socket's options give.
constexpr TMO own_limit = INT_MIN;

inline bool is_valid(const timeval& time) {
  return time.tv_sec >= 0 && time.tv_usec >= 0 && time.tv_usec < 1000000;
}
// Rounds a valid time up. One that is too long to count is no limit.
TMO limit_of(const timeval& time);

struct Endpoint {
  ip_addr_t address;
  uint16_t port;  // in the CPU's byte order
};

// An accepted socket gets those of its server.
struct Options {
  TMO receive_limit;
  TMO send_limit;
  TMO linger;  // close does not wait unless this is positive
  int keep_idle_seconds;
  int keep_interval_seconds;
  int keep_count;
  bool reuses_address;
  bool keeps_alive;
  bool may_broadcast;
  bool has_no_delay;
};

struct Datagram {
  pbuf* data;
  Endpoint peer;
};

struct Socket {
  enum class State : uint8_t { free, fresh, connecting, connected, lost, listening, udp };
  static constexpr unsigned datagram_capacity = 8;

  TMO limit(TMO asked, TMO own, int flags = 0) const {
    if ((flags & MSG_DONTWAIT) != 0) return TMO_POL;
    if (asked != own_limit) return asked;
    return is_nonblocking ? TMO_POL : own;
  }
  // Gives the negated error, once.
  int take_error() {
    const int result = -error;
    error = 0;
    return result;
  }

  State state;
  bool is_nonblocking;
  bool has_received_end;
  bool has_sent_end;
  bool has_stopped_reading;
  uint8_t backlog;
  uint8_t queued;  // connections that wait for accept
  uint8_t datagram_count;
  int error;
  // A connection's block is lwIP's alone once both ends have finished, and this is then null.
  tcp_pcb* tcp;
  udp_pcb* udp;
  pbuf* received;
  Socket* server;    // until it is accepted
  uint32_t arrival;  // its place in that server's queue
  Endpoint own;
  Endpoint peer;
  Options options;
  Datagram datagrams[datagram_capacity];
};

// Null unless the application has this descriptor open.
Socket* socket_of(int descriptor);
int descriptor_of(const Socket& socket);
Socket* new_socket(Socket::State state);
unsigned free_socket_count();
void apply_options(const Socket& socket);
void close_socket(Socket& socket);
// The events of <poll.h>.
int readiness(const Socket& socket);

// The connection that has waited longest for accept, or null.
Socket* first_in_queue(const Socket& server);

// So few of the buffers for frames are left that only a socket which holds none may take one.
bool buffers_are_scarce();

// 0, or the negated errno.
int result_of(err_t error);

template <class Job>
struct OnSocket {
  int attempt(Call& call) {
    Socket* const socket = socket_of(call.descriptor);
    return socket != nullptr ? job.attempt(call, *socket) : -EBADF;
  }

  Job job;
};

// As `ask`, for a job whose `attempt` also takes the socket.
template <class Job>
int ask_socket(int descriptor, Job& job) {
  if (!is_socket_number(descriptor)) {
    return with_errno(descriptor >= 0 && descriptor < first_descriptor ? -ENOTSOCK : -EBADF);
  }
  OnSocket<Job> wrapped = {job};
  const int result = ask(wrapped, descriptor);
  job = wrapped.job;
  return result;
}

// What send and recv hand over. It counts its progress, since it may be attempted many times.
struct Transfer {
  char* bytes;
  size_t size;
  size_t done;
  int flags;
  TMO limit;
  Endpoint peer;
  bool has_peer;
};

}  // namespace hinoki::net
