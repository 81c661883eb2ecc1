#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "link/stream.h"

namespace hinoki::link {
namespace {

sockaddr_in loopback_address(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
}

int tcp_socket() { return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); }

void enable_option(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

std::unique_ptr<Stream> tcp_stream(int descriptor, std::uint16_t port) {
  // The protocols here wait for an answer to each short message.
  enable_option(descriptor, IPPROTO_TCP, TCP_NODELAY);
  return std::make_unique<Stream>(descriptor, fmt::format("localhost:{}", port));
}

}  // namespace

Listener::Listener(std::uint16_t port) : socket_(tcp_socket(), "a socket"), port_(port) {
  enable_option(descriptor(), SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address = loopback_address(port);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(descriptor(), generic, size) != 0 || listen(descriptor(), 1) != 0 ||
      getsockname(descriptor(), generic, &size) != 0) {
    throw Error("cannot listen on port {}: {}", port, std::strerror(errno));
  }
  port_ = ntohs(address.sin_port);
}

std::unique_ptr<Stream> Listener::accept(Duration timeout) {
  if (!wait_readable({descriptor()}, timeout)) return nullptr;
  const int accepted = accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC);
  return accepted < 0 ? nullptr : tcp_stream(accepted, port_);
}

std::unique_ptr<Stream> connect_loopback(std::uint16_t port, Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  const sockaddr_in address = loopback_address(port);
  for (;;) {
    const int descriptor = tcp_socket();
    const int result =
        connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    auto stream = tcp_stream(descriptor, port);
    if (result == 0) return stream;
    if (Clock::now() >= deadline) throw TimedOut("nothing answers on {}", stream->name());
    wait_readable({}, Duration{20});
  }
}

std::pair<std::unique_ptr<Stream>, std::unique_ptr<Stream>> socket_pair(const std::string& name) {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return {std::make_unique<Stream>(ends[0], name), std::make_unique<Stream>(ends[1], name)};
}

}  // namespace hinoki::link
