#include "bench/host_network.h"

#include <netinet/in.h>
#include <poll.h>
#include <slirp/libslirp.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "support/error.h"

namespace hinoki::bench {
namespace {

constexpr std::uint32_t netmask = 0xFFFFFF00;
constexpr std::array<std::pair<int, short>, 5> poll_events{{{SLIRP_POLL_IN, POLLIN},
                                                            {SLIRP_POLL_OUT, POLLOUT},
                                                            {SLIRP_POLL_PRI, POLLPRI},
                                                            {SLIRP_POLL_ERR, POLLERR},
                                                            {SLIRP_POLL_HUP, POLLHUP}}};

in_addr address_of(std::uint32_t number) { return {htonl(number)}; }

std::vector<pollfd> wanted_events(Slirp* slirp) {
  std::vector<pollfd> wanted;
  std::uint32_t timeout = 0;
  slirp_pollfds_fill(
      slirp, &timeout,
      [](int descriptor, int events, void* list) {
        auto& all = *static_cast<std::vector<pollfd>*>(list);
        pollfd& added = all.emplace_back(pollfd{descriptor, 0, 0});
        for (const auto& [theirs, ours] : poll_events) {
          if ((events & theirs) != 0) added.events = static_cast<short>(added.events | ours);
        }
        return static_cast<int>(all.size() - 1);
      },
      &wanted);
  return wanted;
}

}  // namespace

HostNetwork::HostNetwork(std::uint32_t board_address)
    : board_address_(board_address),
      host_address_((board_address & netmask) + ((board_address & 0xFE) == 2 ? 4 : 2)) {
  SlirpConfig config{};
  config.version = 1;
  config.in_enabled = true;
  config.vnetwork = address_of(board_address & netmask);
  config.vnetmask = address_of(netmask);
  config.vhost = address_of(host_address_);
  config.vnameserver = address_of(host_address_ + 1);
  config.vdhcp_start = address_of(board_address);

  // It keeps a pointer to these. Its timers serve only IPv6.
  static const SlirpCb callbacks = [] {
    SlirpCb ours{};
    ours.send_packet = [](const void* bytes, std::size_t size, void* self) {
      static_cast<HostNetwork*>(self)->frames_.emplace_back(static_cast<const char*>(bytes), size);
      return static_cast<ssize_t>(size);
    };
    ours.guest_error = [](const char* /*text*/, void* /*self*/) {};
    ours.clock_get_ns = [](void* self) -> std::int64_t {
      return static_cast<HostNetwork*>(self)->now_.count();
    };
    ours.register_poll_fd = ours.unregister_poll_fd = [](int /*descriptor*/, void* /*self*/) {};
    ours.notify = [](void* /*self*/) {};
    return ours;
  }();
  slirp_ = slirp_new(&config, &callbacks, this);
}

HostNetwork::~HostNetwork() { slirp_cleanup(slirp_); }

std::uint16_t HostNetwork::forward(bool is_udp, std::uint16_t host_port, std::uint16_t board_port) {
  const std::vector<int> before = descriptors();
  if (slirp_add_hostfwd(slirp_, is_udp ? 1 : 0, address_of(INADDR_LOOPBACK), host_port,
                        address_of(board_address_), board_port) != 0) {
    throw Error("cannot listen on the {} port {}: {}", is_udp ? "UDP" : "TCP", host_port,
                std::strerror(errno));
  }
  for (const int descriptor : descriptors()) {
    if (std::ranges::count(before, descriptor) != 0) continue;
    // With the library's backlog of 1, clients that come together would wait for seconds.
    if (!is_udp) listen(descriptor, SOMAXCONN);
    sockaddr_in own{};
    socklen_t size = sizeof own;
    getsockname(descriptor, reinterpret_cast<sockaddr*>(&own), &size);
    host_port = ntohs(own.sin_port);
  }
  return host_port;
}

std::vector<int> HostNetwork::descriptors() const {
  std::vector<int> all;
  for (const pollfd& each : wanted_events(slirp_)) all.push_back(each.fd);
  return all;
}

void HostNetwork::receive(const std::string& frame, std::chrono::nanoseconds now) {
  now_ = now;
  slirp_input(slirp_, reinterpret_cast<const std::uint8_t*>(frame.data()),
              static_cast<int>(frame.size()));
}

void HostNetwork::poll(std::chrono::nanoseconds now) {
  now_ = now;
  std::vector<pollfd> wanted = wanted_events(slirp_);
  const bool failed = !wanted.empty() && ::poll(wanted.data(), wanted.size(), 0) < 0;
  slirp_pollfds_poll(
      slirp_, failed ? 1 : 0,
      [](int index, void* list) {
        const pollfd& polled = static_cast<std::vector<pollfd>*>(list)->at(index);
        int events = 0;
        for (const auto& [theirs, ours] : poll_events) {
          if ((polled.revents & ours) != 0) events |= theirs;
        }
        return events;
      },
      &wanted);
}

}  // namespace hinoki::bench
