// The calls of <sys/socket.h>, but for the options.

#include <sys/socket.h>

#include "frames.h"
#include "tcp_sockets.h"
#include "udp_sockets.h"

namespace hinoki::net {
namespace {

// Gives 0, or -1 with errno.
int read_endpoint(const sockaddr* generic, socklen_t size, Endpoint& endpoint) {
  sockaddr_in address;
  if (generic == nullptr || size < sizeof address) return with_errno(-EINVAL);
  memcpy(&address, generic, sizeof address);
  endpoint = {{address.sin_addr.s_addr}, ntohs(address.sin_port)};
  return with_errno(address.sin_family == AF_INET ? 0 : -EAFNOSUPPORT);
}

void write_endpoint(const Endpoint& endpoint, sockaddr* generic, socklen_t* size) {
  if (generic == nullptr || size == nullptr) return;
  const sockaddr_in address = {AF_INET, htons(endpoint.port), {endpoint.address.addr}, {}};
  memcpy(generic, &address, LWIP_MIN(*size, sizeof address));
  *size = sizeof address;
}

bool is_udp(const Socket& socket) { return socket.state == Socket::State::udp; }

struct Open {
  int attempt(Call& call) const {
    Socket* const socket = new_socket(is_tcp ? Socket::State::fresh : Socket::State::udp);
    if (socket == nullptr) return -EMFILE;
    socket->is_nonblocking = is_nonblocking;
    const int result = is_tcp ? open_tcp(*socket) : open_udp(*socket);
    if (result == 0) return call.new_descriptor = descriptor_of(*socket);
    socket->state = Socket::State::free;
    return result;
  }

  bool is_tcp;
  bool is_nonblocking;
};

struct Bind {
  int attempt(Call& /*call*/, Socket& socket) const {
    const ip_addr_t* const address = &own.address;
    if (!ip_addr_isany(address) && !ip_addr_isloopback(address) &&
        address->addr != interface.ip_addr.addr &&
        !(is_udp(socket) &&
          (ip_addr_isbroadcast(address, &interface) || ip_addr_ismulticast(address)))) {
      return -EADDRNOTAVAIL;
    }
    if (is_udp(socket)) {
      return socket.udp->local_port == 0 ? result_of(udp_bind(socket.udp, address, own.port))
                                         : -EINVAL;
    }
    if (socket.state != Socket::State::fresh || socket.tcp->local_port != 0) return -EINVAL;
    const err_t error = tcp_bind(socket.tcp, address, own.port);
    socket.own = {socket.tcp->local_ip, socket.tcp->local_port};
    return result_of(error);
  }

  Endpoint own;
};

struct Listen {
  int attempt(Call& /*call*/, Socket& socket) const {
    return is_udp(socket) ? -EOPNOTSUPP : listen_tcp(socket, backlog);
  }

  int backlog;
};

struct Accept {
  int attempt(Call& call, Socket& socket) {
    return is_udp(socket) ? -EOPNOTSUPP : accept_tcp(call, socket, limit, peer);
  }

  TMO limit;
  Endpoint peer;
};

struct Connect {
  int attempt(Call& call, Socket& socket) const {
    if (!is_udp(socket))
      return disconnects ? -EAFNOSUPPORT : connect_tcp(call, socket, limit, peer);
    if (disconnects) {
      udp_disconnect(socket.udp);
    } else if (const err_t error = udp_connect(socket.udp, &peer.address, peer.port)) {
      return result_of(error);
    }
    socket.peer = peer;
    return 0;
  }

  TMO limit;
  Endpoint peer;
  bool disconnects;
};

struct Shutdown {
  int attempt(Call& /*call*/, Socket& socket) const {
    const bool is_connection = socket.state == Socket::State::connected;
    if (!is_connection && !is_udp(socket) && socket.state != Socket::State::listening) {
      return -ENOTCONN;
    }
    if (how != SHUT_WR) {
      socket.has_stopped_reading = true;
      discard_received(socket);
    }
    if (how == SHUT_RD) return 0;
    if (is_connection) return finish_sending(socket);
    socket.has_sent_end = true;
    return 0;
  }

  int how;
};

struct Send : Transfer {
  int attempt(Call& call, Socket& socket) {
    return is_udp(socket) ? send_udp(call, socket, *this) : send_tcp(call, socket, *this);
  }
};

struct Receive : Transfer {
  int attempt(Call& call, Socket& socket) {
    return is_udp(socket) ? receive_udp(call, socket, *this) : receive_tcp(call, socket, *this);
  }
};

struct FindEndpoint {
  int attempt(Call& /*call*/, Socket& socket) {
    if (is_peers) {
      found = socket.peer;
      const bool has_peer =
          is_udp(socket) ? found.port != 0 : socket.state == Socket::State::connected;
      return has_peer ? 0 : -ENOTCONN;
    }
    found = is_udp(socket) ? Endpoint{socket.udp->local_ip, socket.udp->local_port} : socket.own;
    if (is_udp(socket) && socket.peer.port != 0 && found.address.addr == 0) {
      // Programs connect a UDP socket just to learn this.
      if (const netif* const route = ip4_route(&socket.peer.address))
        found.address = route->ip_addr;
    }
    return 0;
  }

  bool is_peers;
  Endpoint found;
};

int find_endpoint(int socket, bool is_peers, sockaddr* address, socklen_t* size) {
  FindEndpoint job = {is_peers, {}};
  if (ask_socket(socket, job) != 0) return -1;
  write_endpoint(job.found, address, size);
  return 0;
}

}  // namespace

extern "C" {

int socket(int family, int type, int protocol) {
  if (family != AF_INET) return with_errno(-EAFNOSUPPORT);
  const int kind = type & ~SOCK_NONBLOCK;
  Open job = {kind == SOCK_STREAM, kind != type};
  if (!job.is_tcp && kind != SOCK_DGRAM) return with_errno(-EPROTOTYPE);
  if (protocol != 0 && protocol != (job.is_tcp ? IPPROTO_TCP : IPPROTO_UDP)) {
    return with_errno(-EPROTONOSUPPORT);
  }
  return ask(job);
}

int bind(int socket, const sockaddr* address, socklen_t size) {
  Bind job{};
  return read_endpoint(address, size, job.own) == 0 ? ask_socket(socket, job) : -1;
}

int listen(int socket, int backlog) {
  Listen job = {backlog};
  return ask_socket(socket, job);
}

int hinoki_socket_accept(int socket, sockaddr* peer, socklen_t* size, int limit) {
  Accept job = {limit, {}};
  const int result = ask_socket(socket, job);
  if (result >= 0) write_endpoint(job.peer, peer, size);
  return result;
}

int accept(int socket, sockaddr* peer, socklen_t* size) {
  return hinoki_socket_accept(socket, peer, size, own_limit);
}

int hinoki_socket_connect(int socket, const sockaddr* peer, socklen_t size, int limit) {
  Connect job = {limit, {}, peer != nullptr && peer->sa_family == AF_UNSPEC};
  return job.disconnects || read_endpoint(peer, size, job.peer) == 0 ? ask_socket(socket, job) : -1;
}

int connect(int socket, const sockaddr* peer, socklen_t size) {
  return hinoki_socket_connect(socket, peer, size, own_limit);
}

int shutdown(int socket, int how) {
  Shutdown job = {how};
  return how >= SHUT_RD && how <= SHUT_RDWR ? ask_socket(socket, job) : with_errno(-EINVAL);
}

ssize_t hinoki_socket_send(int socket, const void* bytes, size_t size, int flags,
                           const sockaddr* peer, socklen_t peer_size, int limit) {
  if ((flags & ~(MSG_DONTWAIT | MSG_WAITALL | MSG_NOSIGNAL)) != 0) return with_errno(-EOPNOTSUPP);
  Send job = {{static_cast<char*>(const_cast<void*>(bytes)),
               LWIP_MIN(size, size_t{INT_MAX}),
               0,
               flags,
               limit,
               {},
               peer != nullptr}};
  if (job.has_peer && read_endpoint(peer, peer_size, job.peer) != 0) return -1;
  return ask_socket(socket, job);
}

ssize_t sendto(int socket, const void* bytes, size_t size, int flags, const sockaddr* peer,
               socklen_t peer_size) {
  return hinoki_socket_send(socket, bytes, size, flags, peer, peer_size, own_limit);
}

ssize_t send(int socket, const void* bytes, size_t size, int flags) {
  return sendto(socket, bytes, size, flags, nullptr, 0);
}

ssize_t hinoki_socket_receive(int socket, void* buffer, size_t size, int flags, sockaddr* peer,
                              socklen_t* peer_size, int limit) {
  if ((flags & ~(MSG_DONTWAIT | MSG_WAITALL | MSG_NOSIGNAL | MSG_PEEK)) != 0) {
    return with_errno(-EOPNOTSUPP);
  }
  Receive job = {
      {static_cast<char*>(buffer), LWIP_MIN(size, size_t{INT_MAX}), 0, flags, limit, {}, false}};
  const int result = ask_socket(socket, job);
  if (result >= 0) write_endpoint(job.peer, peer, peer_size);
  return result;
}

ssize_t recvfrom(int socket, void* buffer, size_t size, int flags, sockaddr* peer,
                 socklen_t* peer_size) {
  return hinoki_socket_receive(socket, buffer, size, flags, peer, peer_size, own_limit);
}

ssize_t recv(int socket, void* buffer, size_t size, int flags) {
  return recvfrom(socket, buffer, size, flags, nullptr, nullptr);
}

int getsockname(int socket, sockaddr* address, socklen_t* size) {
  return find_endpoint(socket, false, address, size);
}

int getpeername(int socket, sockaddr* address, socklen_t* size) {
  return find_endpoint(socket, true, address, size);
}

}  // extern "C"
}  // namespace hinoki::net
