#include "link/stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "support/signals.h"

namespace hinoki::link {
namespace {

bool wait_for(std::initializer_list<int> descriptors, std::int16_t event, Duration timeout) {
  // A signal may go to another thread, or come just before poll(), so no wait is long.
  constexpr Duration longest_wait{100};
  std::vector<pollfd> watched;
  for (const int descriptor : descriptors) watched.push_back({descriptor, event, 0});
  const auto deadline = Clock::now() + timeout;
  do {
    throw_if_interrupted();
    const auto wait = static_cast<int>(std::min(time_left(deadline), longest_wait).count());
    if (poll(watched.data(), watched.size(), wait) > 0) return true;
  } while (Clock::now() < deadline);
  return false;
}

bool names_socket(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode);
}

}  // namespace

Duration time_left(Clock::time_point deadline) {
  return std::max(std::chrono::ceil<Duration>(deadline - Clock::now()), Duration{0});
}

bool wait_readable(std::initializer_list<int> descriptors, Duration timeout) {
  return wait_for(descriptors, POLLIN, timeout);
}

Stream::Stream(int descriptor, std::string name)
    : descriptor_(descriptor), is_socket_(names_socket(descriptor)), name_(std::move(name)) {
  if (descriptor < 0) throw Error("cannot open {}: {}", name_, std::strerror(errno));
  fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
}

Stream::~Stream() { close(descriptor_); }

bool Stream::fill(Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  while (wait_readable({descriptor_}, time_left(deadline))) {
    std::array<char, 4096> bytes{};
    const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
    if (count > 0) {
      buffer_.append(bytes.data(), count);
      return true;
    }
    if (count == 0 || errno != EAGAIN) throw LinkLost("the link to {} was lost", name_);
  }
  return false;
}

std::string Stream::read_some(Duration timeout) {
  if (buffer_.empty()) fill(timeout);
  return std::exchange(buffer_, {});
}

std::optional<std::uint8_t> Stream::read_byte(Duration timeout) {
  if (buffer_.empty() && !fill(timeout)) return std::nullopt;
  return static_cast<std::uint8_t>(read_exactly(1, timeout).front());
}

std::string Stream::read_exactly(std::size_t count, Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  while (buffer_.size() < count) {
    if (!fill(time_left(deadline))) throw TimedOut("no answer from {}", name_);
  }
  std::string bytes = buffer_.substr(0, count);
  buffer_.erase(0, count);
  return bytes;
}

std::optional<std::string> Stream::read_until(std::string_view marker, Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  // `late` ends the wait even if the other side never falls silent.
  for (bool late = false; buffer_.find(marker) == std::string::npos;
       late = Clock::now() > deadline) {
    if (late || !fill(time_left(deadline))) return std::nullopt;
  }
  return read_exactly(buffer_.find(marker) + marker.size(), timeout);
}

void Stream::discard_input() {
  constexpr int most_reads = 256;
  for (int reads = 0; reads < most_reads && fill(Duration{0}); ++reads) buffer_.clear();
  buffer_.clear();
}

std::size_t Stream::write_some(std::string_view bytes) {
  const ssize_t count = is_socket_ ? send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL)
                                   : ::write(descriptor_, bytes.data(), bytes.size());
  if (count < 0 && errno != EAGAIN) throw LinkLost("the link to {} was lost", name_);
  return std::max<ssize_t>(count, 0);
}

void Stream::write(std::string_view bytes, Duration timeout) {
  while (!bytes.empty()) {
    bytes.remove_prefix(write_some(bytes));
    if (!bytes.empty() && !wait_for({descriptor_}, POLLOUT, timeout)) {
      throw TimedOut("{} takes no more data", name_);
    }
  }
}

}  // namespace hinoki::link
