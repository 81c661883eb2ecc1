#include "flash/t_monitor.h"

#include <algorithm>
#include <array>

#include "flash/monitor_replies.h"
#include "flash/pieces.h"
#include "flash/xmodem.h"
#include "image/srecord.h"

namespace hinoki::flash {
namespace {

using namespace std::chrono_literals;

// A dump's column of characters may show the prompt too, but never at the start of a line.
constexpr std::string_view prompt = "\nTM> ";
constexpr link::Duration monitor_reply_time = 10s;
constexpr std::uint32_t dump_size = 1024;

// Nothing protects a dump on its way, so one that looks wrong is asked for again.
void with_second_attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const link::LinkLost&) {
    throw;
  } catch (const link::TimedOut&) {
    throw;
  } catch (const Error&) {
    action();
  }
}

}  // namespace

TMonitor::TMonitor(link::SerialPort& port, Target target)
    : port_(port), target_(std::move(target)) {
  Stage{"Attaching", "to T-Monitor on " + port.name(), TMonitor::advice()}.run(
      [&](const Progress&) { find_prompt(); });
}

std::string TMonitor::advice() const {
  return fmt::format("check the cable, {}, and try again", target_.boot_steps);
}

void TMonitor::find_prompt() {
  constexpr int most_attempts = 4;
  // Two CANs end a transfer, XON frees held output, and Ctrl-C drops a half-typed line.
  constexpr std::string_view wake_up = "\x18\x18\x11\x03\r";
  // Versions of the monitor differ in their rate.
  const std::array rates{target_.monitor_baud, target_.monitor_baud == 38400 ? 115200U : 38400U};
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    for (const unsigned rate : rates) {
      port_.set_baud(rate);
      port_.discard_input();
      port_.write(wake_up, monitor_reply_time);
      if (port_.read_until(prompt, 2s)) return;
    }
  }
  throw Error("no 'TM>' prompt on {} at {} or {} bit/s", port_.name(), rates[0], rates[1]);
}

// A command runs only once its echo has shown that it arrived intact.
void TMonitor::enter(const std::string& command) {
  port_.write(command, monitor_reply_time);
  if (port_.read_until(command, monitor_reply_time)) {
    port_.write("\r", monitor_reply_time);
    if (port_.read_until("\n", monitor_reply_time)) return;
  }
  throw link::TimedOut("the monitor did not echo '{}'", command);
}

std::string TMonitor::await_prompt(link::Duration timeout) {
  port_.unread("\n");
  if (auto output = port_.read_until(prompt, timeout)) return *std::move(output);
  throw link::TimedOut("no answer from {}", port_.name());
}

std::string TMonitor::dump(std::uint32_t address, std::size_t size) {
  enter(fmt::format("D {:08X},#{:X}", address, size));
  return monitor::parse_dump(await_prompt(monitor_reply_time), address, size);
}

std::string TMonitor::read(const Range& range, const Progress& progress) {
  std::string bytes;
  while (bytes.size() < range.size) {
    progress(bytes.size(), range.size);
    const std::size_t size = std::min<std::size_t>(dump_size, range.size - bytes.size());
    with_second_attempt([&] { bytes += dump(range.start + bytes.size(), size); });
  }
  return bytes;
}

// FLLO keeps what else a sector holds, so nothing outside the image changes.
void TMonitor::write(const image::Image& image, const Range& /*allowed*/,
                     const Progress& progress) {
  const bool to_flash = target_.flash.holds(image);
  enter(to_flash ? "FLLO X" : "LO XS");
  const bool delivered = send_xmodem(port_, image::format_srecords(image), progress);
  const int sectors = to_flash && delivered ? static_cast<int>(image.size() / 0x10000) + 2 : 0;
  monitor::require_no_error(await_prompt(monitor_reply_time + sectors * 20s));
  if (!delivered) throw Error("the monitor gave up the transfer");
}

void TMonitor::verify(const image::Image& image, const Progress& progress) {
  for_each_piece(image, dump_size, progress, [&](std::uint32_t address, std::string_view expected) {
    with_second_attempt([&] { require_equal(address, dump(address, expected.size()), expected); });
  });
}

void TMonitor::start(std::uint32_t address) {
  Stage{"Starting", fmt::format("at {:#x}", address), advice()}.run(
      [&](const Progress&) { enter(fmt::format("G {:08X}", address)); });
}

}  // namespace hinoki::flash
