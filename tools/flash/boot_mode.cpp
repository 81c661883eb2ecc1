#include "flash/boot_mode.h"

#include <algorithm>
#include <thread>

#include "flash/boot_mode_frames.h"
#include "flash/pieces.h"
#include "flash/stage.h"
#include "link/packet.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

using namespace std::chrono_literals;
using boot_mode::Command;

std::string big_endian(std::uint32_t number, std::size_t width) {
  return link::word_to_bytes(number, true).substr(4 - width);
}

class BootProgram {
 public:
  explicit BootProgram(link::SerialPort& port) : port_(port) {}

  // The chip learns the rate by timing zero bytes.
  void synchronise() {
    constexpr int most_zeros = 30;
    port_.set_baud(boot_mode_baud);
    port_.discard_input();
    for (int zeros = 0; zeros < most_zeros; ++zeros) {
      port_.write(std::string(1, '\0'));
      if (port_.read_some(200ms).find('\0') == std::string::npos) continue;
      port_.write(big_endian(0x55, 1));
      if (port_.read_byte(reply_time) == 0xe6) return;
      throw Error("what answers on {} is not a chip that has just entered boot mode", port_.name());
    }
    throw Error("no answer from {}", port_.name());
  }

  void select_device(const std::string& name) {
    const auto devices = boot_mode::parse_devices(request(Command::list_devices));
    const auto device = std::ranges::find_if(
        devices, [&](const boot_mode::Device& each) { return each.name.starts_with(name); });
    if (device == devices.end()) {
      throw Error("the chip calls itself '{}', and this board's is {}",
                  devices.empty() ? "" : printable(devices.front().name), name);
    }
    request(Command::select_device, device->code);
    request(Command::list_clock_modes);
    request(Command::select_clock_mode, big_endian(0, 1));
  }

  void speed_up(std::uint32_t clock_hz) {
    const unsigned rate = boot_mode::fastest_rate(clock_hz);
    const std::string one_clock_times_one = big_endian(0x010100, 3);
    request(Command::select_rate,
            big_endian(rate / 100, 2) + big_endian(clock_hz / 10'000, 2) + one_clock_times_one);
    port_.set_baud(rate);
    std::this_thread::sleep_for(20ms);  // The chip changes its rate too.
    port_.write("\x06");
    if (port_.read_byte(reply_time) != 0x06) {
      throw Error(
          "the chip was lost on changing to {} bit/s; is its crystal {} MHz, as the "
          "clock_hz setting says?",
          rate, clock_hz / 1e6);
    }
  }

  // Returns the size of a page.
  std::uint32_t check_room(const image::Image& image) {
    const auto areas = boot_mode::parse_areas(request(Command::list_user_areas));
    if (std::ranges::none_of(areas, [&](const Range& area) { return area.holds(image); })) {
      throw Error("the image does not fit the flash that the chip reports");
    }
    const std::string page = request(Command::page_size);
    const std::uint32_t size = page.size() == 2 ? link::bytes_to_word(page, true) : 0;
    if (size == 0) throw Error("the chip reports no page size");
    return size;
  }

  void erase() { request(Command::erase_all, "", 60s); }

  void write(const image::Image& pages, std::uint32_t page_size, const Progress& progress) {
    request(Command::begin_programming);
    for_each_piece(pages, page_size, progress, [&](std::uint32_t address, std::string_view page) {
      if (page.find_first_not_of('\xff') == std::string_view::npos) return;
      request(Command::program, big_endian(address, 4).append(page));
    });
    request(Command::program, big_endian(0xffffffff, 4));
  }

  void verify(const image::Image& pages, const Progress& progress) {
    const std::string user_area = big_endian(1, 1);
    for_each_piece(pages, 1024, progress, [&](std::uint32_t address, std::string_view expected) {
      const std::string range = big_endian(address, 4) + big_endian(expected.size(), 4);
      require_equal(address, request(Command::read, user_area + range), expected);
    });
  }

 private:
  static constexpr link::Duration reply_time = 10s;

  std::string request(Command command, std::string_view data = {},
                      link::Duration timeout = reply_time) {
    constexpr int most_attempts = 3;
    for (int attempt = 1;; ++attempt) {
      port_.write(boot_mode::encode(command, data), reply_time);
      try {
        return receive(command, timeout);
      } catch (const boot_mode::Damaged&) {
        if (attempt == most_attempts) throw;
      }
    }
  }

  std::string receive(Command command, link::Duration timeout) {
    for (std::string received;;) {
      const std::string more = port_.read_some(timeout);
      if (more.empty()) throw Error("no answer from {}", port_.name());
      received += more;
      if (auto data = boot_mode::decode_reply(command, received)) return *std::move(data);
    }
  }

  link::SerialPort& port_;
};

}  // namespace

void program_by_boot_mode(link::SerialPort& port, const Target& target, const image::Image& image) {
  const std::string again = fmt::format("check the cable, {}, and try again", target.boot_steps);
  const std::string incomplete = "the flash may be incomplete: " + again;
  BootProgram chip(port);
  std::uint32_t page_size = 0;
  Stage{"Attaching", "to the chip's boot mode on " + port.name(), again}.run([&](const Progress&) {
    chip.synchronise();
    chip.select_device(target.device);
    chip.speed_up(target.clock_hz);
    page_size = chip.check_room(image);
  });
  const image::Image pages = padded(image, page_size);
  const std::string amount = byte_size(image.size());
  Stage{"Erasing", "the whole flash", incomplete}.run([&](const Progress&) { chip.erase(); });
  Stage{"Writing", amount + " to flash", incomplete}.run(
      [&](const Progress& progress) { chip.write(pages, page_size, progress); });
  Stage{"Verifying", amount, incomplete}.run(
      [&](const Progress& progress) { chip.verify(pages, progress); });
}

}  // namespace hinoki::flash
