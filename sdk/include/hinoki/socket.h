// A socket that closes itself. It needs <hinoki/network.cfg>. See docs/network.md.
#pragma once

#include <arpa/inet.h>
#include <errno.h>
#include <hinoki/result.h>
#include <hinoki/timeout.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <span>
#include <string_view>
#include <utility>

namespace hinoki {

/// Owns a descriptor of <sys/socket.h>. For tasks.
///
/// A call that fails leaves the cause in errno, and gives the nearest uITRON code: E_TMOUT at its
/// limit, E_RLWAI after rel_wai or a stop request, E_CLS if the connection was refused or is lost,
/// E_NOMEM, E_PAR, E_CTX, or else E_OBJ. So check() and value() are stop points.
class Socket {
 public:
  /// A socket that is not open.
  Socket() = default;
  /// Takes over a descriptor; -1 is none.
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(other.release()) {}
  Socket& operator=(Socket&& other) noexcept {
    const Socket old(std::exchange(descriptor_, other.release()));
    return *this;
  }
  ~Socket() { close(); }

  /// Whether it is open.
  explicit operator bool() const { return descriptor_ >= 0; }
  /// For the C calls, such as setsockopt and poll.
  int descriptor() const { return descriptor_; }
  /// Gives up the descriptor without closing it.
  int release() { return std::exchange(descriptor_, -1); }
  /// Closes it now. What was sent is still delivered. errno is left as it was.
  void close() {
    if (descriptor_ < 0) return;
    const int kept = errno;
    ::close(release());
    errno = kept;
  }

  /// Opens it as a TCP server. Up to `backlog` connections wait for accept.
  Status listen(uint16_t port, int backlog = 4) {
    const int on = 1;
    return opened(open(SOCK_STREAM) &&
                  setsockopt(descriptor_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                  bind_to(port) && ::listen(descriptor_, backlog) == 0);
  }

  /// Waits for the next connection to this server, and opens `client` with it. Several tasks may
  /// wait at once.
  Status accept(Socket& client, Timeout limit = forever) const {
    client.close();
    client.descriptor_ = hinoki_socket_accept(descriptor_, nullptr, nullptr, limit.tmo());
    return Status(code(client.descriptor_));
  }

  /// Opens it as a TCP client. `host` is a name or an address. Looking up a name does not count
  /// towards the limit.
  Status connect(const char* host, uint16_t port, Timeout limit = forever) {
    close();
    const Result<sockaddr_in> peer = resolve(host, port);
    if (!peer) return peer;
    return opened(open(SOCK_STREAM) && hinoki_socket_connect(descriptor_, generic(*peer),
                                                             sizeof *peer, limit.tmo()) == 0);
  }

  /// Opens it for UDP. Port 0 is any that is free.
  Status open_udp(uint16_t port = 0) { return opened(open(SOCK_DGRAM) && bind_to(port)); }

  /// Sends all the bytes. After a failure, some of them may have gone.
  Status send(std::span<const std::byte> bytes, Timeout limit = forever) const {
    return send_all(bytes, nullptr, limit);
  }
  Status send(std::string_view text, Timeout limit = forever) const {
    return send(std::as_bytes(std::span(text)), limit);
  }
  /// Sends one datagram.
  Status send_to(const sockaddr_in& peer, std::span<const std::byte> bytes) const {
    return send_all(bytes, generic(peer), forever);
  }
  Status send_to(const sockaddr_in& peer, std::string_view text) const {
    return send_to(peer, std::as_bytes(std::span(text)));
  }

  /// Waits for some bytes, or one datagram, and gives their count. 0 means that the other end of
  /// a connection has finished sending.
  Result<size_t> receive(std::span<std::byte> buffer, Timeout limit = forever) const {
    sockaddr_in unused;
    return receive_from(unused, buffer, limit);
  }
  Result<size_t> receive(std::span<char> buffer, Timeout limit = forever) const {
    return receive(std::as_writable_bytes(buffer), limit);
  }
  /// The same, and tells who sent them.
  Result<size_t> receive_from(sockaddr_in& peer, std::span<std::byte> buffer,
                              Timeout limit = forever) const {
    socklen_t size = sizeof peer;
    const ssize_t count =
        hinoki_socket_receive(descriptor_, buffer.data(), buffer.size(), 0,
                              reinterpret_cast<sockaddr*>(&peer), &size, limit.tmo());
    return detail::result(code(count), static_cast<size_t>(count));
  }
  Result<size_t> receive_from(sockaddr_in& peer, std::span<char> buffer,
                              Timeout limit = forever) const {
    return receive_from(peer, std::as_writable_bytes(buffer), limit);
  }

  /// Looks up a name, or reads an address such as "192.168.1.5". E_OBJ if there is no such host.
  static Result<sockaddr_in> resolve(const char* host, uint16_t port) {
    sockaddr_in peer = {AF_INET, htons(port), {}, {}};
    const int outcome = hinoki_socket_resolve(host, &peer.sin_addr);
    return detail::result(code(outcome), peer);
  }

 private:
  static const sockaddr* generic(const sockaddr_in& address) {
    return reinterpret_cast<const sockaddr*>(&address);
  }

  static ER code(ssize_t outcome) {
    if (outcome >= 0) return E_OK;
    switch (errno) {
      case EAGAIN:
      case EINPROGRESS:
        return E_TMOUT;
      case EINTR:
        return E_RLWAI;
      case ECONNREFUSED:
      case ECONNRESET:
      case ECONNABORTED:
      case ETIMEDOUT:
      case EPIPE:
        return E_CLS;
      case EMFILE:
      case ENOBUFS:
        return E_NOMEM;
      case EINVAL:
      case EMSGSIZE:
        return E_PAR;
      case EPERM:
        return E_CTX;
      default:
        return E_OBJ;
    }
  }

  bool open(int type) {
    close();
    descriptor_ = ::socket(AF_INET, type, 0);
    return descriptor_ >= 0;
  }

  bool bind_to(uint16_t port) const {
    const sockaddr_in own = {AF_INET, htons(port), {}, {}};
    return ::bind(descriptor_, generic(own), sizeof own) == 0;
  }

  Status opened(bool succeeded) {
    if (!succeeded) close();
    return Status(code(succeeded ? 0 : -1));
  }

  Status send_all(std::span<const std::byte> bytes, const sockaddr* peer, Timeout limit) const {
    return Status(code(hinoki_socket_send(descriptor_, bytes.data(), bytes.size(), MSG_WAITALL,
                                          peer, sizeof(sockaddr_in), limit.tmo())));
  }

  int descriptor_ = -1;
};

}  // namespace hinoki
