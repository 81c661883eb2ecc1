// poll and select.

#include <poll.h>
#include <sys/select.h>

#include "sockets.h"

namespace hinoki::net {
namespace {

uint32_t bit_of(int descriptor) { return uint32_t{1} << (descriptor - first_descriptor); }

// Each set has a bit for each socket.
struct AwaitEvents {
  int attempt(Call& call) {
    for (int descriptor = first_descriptor; is_socket_number(descriptor); ++descriptor) {
      const uint32_t rest = watched >> (descriptor - first_descriptor);
      if (rest == 0) break;
      if ((rest & 1) != 0) look_at(descriptor);
    }
    const uint32_t ready = (readable & to_read) | (writable & to_write) | failed | closed |
                           (reports_hang_ups ? hung_up : 0);
    const int result = ready != 0 ? 0 : call.wait(limit, ETIMEDOUT);
    if (result == pending) readable = writable = hung_up = 0;
    return result != -ETIMEDOUT ? result : 0;
  }

  void look_at(int descriptor) {
    const Socket* const socket = socket_of(descriptor);
    const int events = socket != nullptr ? readiness(*socket) : POLLNVAL;
    const uint32_t bit = bit_of(descriptor);
    if ((events & POLLIN) != 0) readable |= bit;
    if ((events & POLLOUT) != 0) writable |= bit;
    if ((events & POLLERR) != 0) failed |= bit;
    if ((events & POLLHUP) != 0) hung_up |= bit;
    if ((events & POLLNVAL) != 0) closed |= bit;
  }

  int events_of(int descriptor) const {
    if (!is_socket_number(descriptor)) return descriptor >= 0 ? POLLNVAL : 0;
    const auto event_if = [&](uint32_t set, int event) {
      return (set & bit_of(descriptor)) != 0 ? event : 0;
    };
    return event_if(readable, POLLIN | POLLRDNORM) | event_if(writable, POLLOUT | POLLWRNORM) |
           event_if(failed, POLLERR) | event_if(hung_up, POLLHUP) | event_if(closed, POLLNVAL);
  }

  TMO limit;
  bool reports_hang_ups;
  uint32_t watched, to_read, to_write;
  uint32_t readable, writable, failed, hung_up, closed;
};

bool is_in(const fd_set* set, int descriptor) {
  return set != nullptr && FD_ISSET(descriptor, set);
}

// Gives 1 if the descriptor stays in the set.
int keep_if(bool is_ready, fd_set* set, int descriptor) {
  if (!is_in(set, descriptor)) return 0;
  if (!is_ready) FD_CLR(descriptor, set);
  return is_ready ? 1 : 0;
}

}  // namespace

extern "C" {

int poll(pollfd* entries, nfds_t count, int limit) {
  AwaitEvents job{};
  job.limit = limit < 0 ? TMO_FEVR : limit;
  job.reports_hang_ups = true;
  for (const pollfd* entry = entries; entry != entries + count; ++entry) {
    if (is_socket_number(entry->fd)) {
      job.watched |= bit_of(entry->fd);
      if ((entry->events & (POLLIN | POLLRDNORM)) != 0) job.to_read |= bit_of(entry->fd);
      if ((entry->events & (POLLOUT | POLLWRNORM)) != 0) job.to_write |= bit_of(entry->fd);
    } else if (entry->fd >= 0) {
      job.limit = TMO_POL;
    }
  }
  if (ask(job) != 0) return -1;
  int ready = 0;
  for (pollfd* entry = entries; entry != entries + count; ++entry) {
    const int reported = entry->events | POLLERR | POLLHUP | POLLNVAL;
    entry->revents = static_cast<short>(job.events_of(entry->fd) & reported);
    ready += entry->revents != 0 ? 1 : 0;
  }
  return ready;
}

// There is no urgent data, so no socket ever has an exceptional condition.
int select(int count, fd_set* to_read, fd_set* to_write, fd_set* exceptional, timeval* limit) {
  if (count < 0 || (limit != nullptr && !is_valid(*limit))) return with_errno(-EINVAL);
  count = LWIP_MIN(count, FD_SETSIZE);
  AwaitEvents job{};
  job.limit = limit != nullptr ? limit_of(*limit) : TMO_FEVR;
  for (int descriptor = 0; descriptor < count; ++descriptor) {
    const bool reads = is_in(to_read, descriptor);
    const bool writes = is_in(to_write, descriptor);
    if (!reads && !writes) continue;
    if (!is_socket_number(descriptor)) return with_errno(-EBADF);
    if (reads) job.to_read |= bit_of(descriptor);
    if (writes) job.to_write |= bit_of(descriptor);
  }
  job.watched = job.to_read | job.to_write;
  if (ask(job) != 0) return -1;
  if (job.closed != 0) return with_errno(-EBADF);
  int ready = 0;
  for (int descriptor = 0; descriptor < count; ++descriptor) {
    keep_if(false, exceptional, descriptor);
    if (!is_socket_number(descriptor)) continue;
    ready += keep_if((job.readable & bit_of(descriptor)) != 0, to_read, descriptor) +
             keep_if((job.writable & bit_of(descriptor)) != 0, to_write, descriptor);
  }
  return ready;
}

}  // extern "C"
}  // namespace hinoki::net
