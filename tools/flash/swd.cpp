#include "flash/swd.h"

#include <optional>

#include "flash/openocd.h"
#include "flash/pieces.h"
#include "flash/stage.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

// The last program's watchdog survives our reset of an nRF51, and would strike the code with which
// OpenOCD writes and verifies. Without RAM to work in, OpenOCD runs none and the CPU stays halted,
// which pauses the watchdog. One that is set to count even then is fed between commands.
// Returns what must precede each command.
std::string meet_watchdog(OpenOcd& openocd, const Target& target) {
  if (!target.script.ends_with("nrf51.cfg")) return "";
  if (openocd.evaluate("expr {[read_memory 0x40010400 32 1] & 1}") == "0") return "";
  status("Found", "a running watchdog, so this takes longer");
  openocd.evaluate("[target current] configure -work-area-size 0");
  return "mww 0x40010600 0x6e524635 8; ";
}

}  // namespace

void program_by_swd(const Target& target, const std::string& adapter, const image::Image& image,
                    Afterwards afterwards) {
  const std::string again = target.boot_steps + ", and try again";
  const std::string incomplete = "the flash may be incomplete: " + again;
  std::optional<OpenOcd> openocd;
  std::string feed;
  Stage{"Attaching", "through OpenOCD to " + (adapter.empty() ? target.adapter : adapter), again}
      .run([&](const Progress&) {
        openocd.emplace(target, adapter);
        openocd->evaluate("reset init");
        feed = meet_watchdog(*openocd, target);
      });

  // Piece by piece, since OpenOCD tells nothing while a command runs.
  const image::Image words = padded(image, 4);
  const auto for_each_file = [&](std::string_view command, const Progress& progress) {
    for_each_piece(words, 4 << 10, progress, [&](std::uint32_t address, std::string_view bytes) {
      openocd->evaluate(
          feed + fmt::format("{} {} {:#x} bin", command, openocd->offer_file(bytes), address));
    });
  };
  const std::string amount = byte_size(image.size());
  Stage{"Erasing", "the pages that the image needs", incomplete}.run([&](const Progress&) {
    for (const image::Segment& segment : words.segments) {
      openocd->evaluate(feed + fmt::format("flash erase_address pad {:#x} {}", segment.address,
                                           segment.bytes.size()));
    }
  });
  Stage{"Writing", amount + " to flash", incomplete}.run(
      [&](const Progress& progress) { for_each_file("flash write_image", progress); });
  Stage{"Verifying", amount, incomplete}.run(
      [&](const Progress& progress) { for_each_file("verify_image", progress); });
  if (afterwards == Afterwards::stay_halted) return;
  Stage{"Starting", "by a reset", "the image is in flash: " + target.run_steps}.run(
      [&](const Progress&) { openocd->evaluate("poll off; reset run"); });
}

}  // namespace hinoki::flash
