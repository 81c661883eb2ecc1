// What the H8's boot program or the SH's monitor sends back.
#include "flash/boot_mode_frames.h"
#include "flash/monitor_replies.h"
#include "support/fuzzing.h"

void hinoki::fuzzing::try_input(std::string_view input) {
  using namespace flash;
  using enum boot_mode::Command;
  for (const auto command : {list_devices, select_rate, program, read}) {
    accepts([&] {
      const auto data = boot_mode::decode_reply(command, input);
      require(!data || input.find(*data) != std::string_view::npos, "the data is the reply's");
    });
  }
  accepts([&] { boot_mode::parse_devices(input); });
  accepts([&] {
    for (const Range& area : boot_mode::parse_areas(input)) {
      require(area.size != 0, "no area is empty");
    }
  });
  for (const std::size_t size : {1, 20}) {
    accepts([&] {
      require(monitor::parse_dump(input, 0x8C003000, size).size() == size, "a dump is whole");
    });
  }
}
