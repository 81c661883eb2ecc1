#include "sockets.h"

#include <lwip/stats.h>
#include <poll.h>

#include "frames.h"
#include "tcp_sockets.h"
#include "udp_sockets.h"

namespace hinoki::net {
namespace {

constexpr Options default_options = {TMO_FEVR, TMO_FEVR, TMO_FEVR, 7200,  75,
                                     9,        false,    false,    false, false};

Socket sockets[NETWORK_SOCKETS];

}  // namespace

Socket* socket_of(int descriptor) {
  if (!is_socket_number(descriptor)) return nullptr;
  Socket& socket = sockets[descriptor - first_descriptor];
  return socket.state != Socket::State::free && socket.server == nullptr ? &socket : nullptr;
}

int descriptor_of(const Socket& socket) { return first_descriptor + (&socket - sockets); }

Socket* new_socket(Socket::State state) {
  for (Socket& socket : sockets) {
    if (socket.state != Socket::State::free) continue;
    socket = {};
    socket.state = state;
    socket.options = default_options;
    return &socket;
  }
  return nullptr;
}

unsigned free_socket_count() {
  unsigned count = 0;
  for (const Socket& socket : sockets) count += socket.state == Socket::State::free ? 1 : 0;
  return count;
}

Socket* first_in_queue(const Socket& server) {
  if (server.queued == 0) return nullptr;
  Socket* first = nullptr;
  for (Socket& socket : sockets) {
    if (socket.server != &server) continue;
    if (first == nullptr || static_cast<int32_t>(socket.arrival - first->arrival) < 0) {
      first = &socket;
    }
  }
  return first;
}

void apply_options(const Socket& socket) {
  const Options& options = socket.options;
  const uint8_t bits = (options.reuses_address ? SOF_REUSEADDR : 0) |
                       (options.keeps_alive ? SOF_KEEPALIVE : 0) |
                       (options.may_broadcast ? SOF_BROADCAST : 0);
  if (socket.udp != nullptr) socket.udp->so_options = bits;
  if (socket.tcp == nullptr) return;
  socket.tcp->so_options = bits;
  // A server's block is a smaller one.
  if (socket.state == Socket::State::listening) return;
  socket.tcp->keep_idle = options.keep_idle_seconds * 1000;
  socket.tcp->keep_intvl = options.keep_interval_seconds * 1000;
  socket.tcp->keep_cnt = options.keep_count;
  if (options.has_no_delay) {
    tcp_nagle_disable(socket.tcp);
  } else {
    tcp_nagle_enable(socket.tcp);
  }
}

void close_socket(Socket& socket) {
  forget_descriptor(descriptor_of(socket));
  if (socket.state == Socket::State::udp) {
    close_udp(socket);
  } else {
    close_tcp(socket);
  }
  socket.state = Socket::State::free;
}

int readiness(const Socket& socket) {
  const int failure = socket.error != 0 ? POLLERR : 0;
  switch (socket.state) {
    case Socket::State::udp:
      return (socket.datagram_count != 0 || socket.has_stopped_reading ? POLLIN : 0) |
             (room_for_frames() != 0 ? POLLOUT : 0);
    case Socket::State::listening:
      return socket.queued != 0 ? POLLIN : 0;
    case Socket::State::connecting:
      return 0;
    case Socket::State::connected:
      break;
    default:
      return POLLIN | POLLOUT | POLLHUP | failure;
  }
  const bool is_at_end = socket.has_received_end || socket.has_stopped_reading;
  return (socket.received != nullptr || is_at_end ? POLLIN : 0) |
         (socket.has_sent_end || has_room_to_send(socket) ? POLLOUT : 0) |
         (is_at_end && socket.has_sent_end ? POLLHUP : 0);
}

bool buffers_are_scarce() {
  return lwip_stats.memp[MEMP_PBUF_POOL]->used + NETWORK_SOCKETS + 4 > PBUF_POOL_SIZE;
}

int result_of(err_t error) {
  switch (error) {
    case ERR_OK:
      return 0;
    case ERR_MEM:
    case ERR_BUF:
      return -ENOBUFS;
    case ERR_RTE:
    case ERR_IF:
      return -ENETUNREACH;
    case ERR_USE:
      return -EADDRINUSE;
    case ERR_CONN:
    case ERR_CLSD:
      return -ENOTCONN;
    default:
      return -EINVAL;
  }
}

}  // namespace hinoki::net
