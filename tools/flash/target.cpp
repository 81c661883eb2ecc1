#include "flash/target.h"

#include <algorithm>

#include "cpu/cpu.h"
#include "flash/bytes.h"
#include "image/elf_file.h"
#include "link/packet.h"

namespace hinoki::flash {
namespace {

Range read_range(const project::Table& table, std::string_view key, const Range& fallback = {}) {
  if (!table.has(key)) return fallback;
  const project::Table& range = table.at(key);
  range.allow_only({"start", "size"});
  const std::int64_t start = range.integer("start");
  const std::int64_t size = range.integer("size");
  if (start < 0 || size <= 0 || size > UINT32_MAX - start) range.fail("this is no 32-bit range");
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(size)};
}

// S-records do not say what they are for, but a wrong CPU's vectors make no sense.
void check_start(const Target& target, const image::Image& image, const std::string& name) {
  std::optional<std::uint32_t> start = image.entry;
  if (target.serial != SerialLoader::t_monitor) {
    const bool big_endian = cpu::named(target.arch).big_endian;
    const bool cortex = target.openocd == OpenOcdLoader::swd;
    const image::Segment& first = image.segments.front();
    // Only what is written at the start of the flash holds vectors, and boot mode keeps nothing.
    if (cortex && first.address != target.flash.start) return;
    start.reset();
    if (first.address == target.flash.start && first.bytes.size() >= 8) {
      const auto vector =
          link::bytes_to_word(as_text(first.bytes).substr(cortex ? 4 : 0, 4), big_endian);
      if ((vector % 2 != 0) == cortex) start = vector;
    }
  }
  if (start && std::ranges::any_of(image.segments, [&](const image::Segment& segment) {
        return *start >= segment.address && *start < segment.end();
      })) {
    return;
  }
  throw Error("{} would not start on {}: its {} does not lead into it", name, target.board,
              target.serial == SerialLoader::t_monitor ? "entry address" : "reset vector");
}

void check_place(const Target& target, const image::Image& image, const std::string& name) {
  if (target.user_flash.holds(image) || target.user_ram.holds(image)) return;
  const std::uint32_t first = image.segments.front().address;
  const std::string extent = fmt::format("{:#x}-{:#x}", first, image.segments.back().end() - 1);
  if (target.flash.holds(first) && first < target.user_flash.start) {
    throw Error("{} lies at {} and would overwrite the monitor; programs may take {}", name, extent,
                target.user_flash.text());
  }
  throw Error("{} lies at {}, but a program for {} must lie within its flash, {}{}", name, extent,
              target.board, target.user_flash.text(),
              target.user_ram.size > 0 ? ", or its RAM, " + target.user_ram.text() : "");
}

}  // namespace

bool Range::holds(const image::Image& image) const {
  return std::ranges::all_of(image.segments, [&](const image::Segment& segment) {
    return holds(segment.address, segment.bytes.size());
  });
}

std::string Range::text() const { return fmt::format("{:#x}-{:#x}", start, end() - 1); }

Target read_target(const project::Board& board, const project::Settings& settings) {
  const project::Table& table = board.table.at("flash");
  table.allow_only({"chip", "user_flash", "user_ram", "autostart_sector", "serial", "device",
                    "monitor_baud", "openocd", "script", "adapter", "why_no_openocd", "boot_steps",
                    "run_steps"});
  if (!table.has("chip")) table.fail("[flash] needs `chip`, the start and size of the flash");
  Target target;
  target.board = board.name;
  target.arch = board.arch;
  target.clock_hz = settings.integer("clock_hz");
  target.flash = read_range(table, "chip");
  target.user_flash = read_range(table, "user_flash", target.flash);
  target.user_ram = read_range(table, "user_ram");
  target.autostart_sector = read_range(table, "autostart_sector");
  target.boot_steps = table.text("boot_steps");
  target.run_steps = table.text("run_steps");
  target.why_no_openocd = table.text("why_no_openocd", "its board.toml names no OpenOCD script");

  if (table.has("serial") &&
      table.at("serial").one_of({"t-monitor", "h8-boot-mode"}) == "t-monitor") {
    target.serial = SerialLoader::t_monitor;
    target.monitor_baud = table.integer("monitor_baud");
  } else if (table.has("serial")) {
    target.serial = SerialLoader::h8_boot_mode;
    target.device = table.text("device");
  }
  if (table.has("openocd")) {
    target.openocd = table.at("openocd").one_of({"swd", "boundary-scan"}) == "swd"
                         ? OpenOcdLoader::swd
                         : OpenOcdLoader::boundary_scan;
    target.adapter = table.text("adapter", "");
    target.script = table.text("script");
    const fs::path own = fs::absolute(board.folder / target.script);
    if (fs::exists(own)) target.script = own.string();
  } else if (!table.has("serial")) {
    table.fail("[flash] needs `serial` or `openocd`");
  }
  return target;
}

image::Image read_image(const Target& target, const fs::path& file) {
  const std::string name = display_path(file);
  image::Image image = image::load(file);
  if (!image.board.empty() && image.board != target.board) {
    throw Error("{} was built for {}, not for {}", name, image.board, target.board);
  }
  if (image::is_elf(file) && !image::ElfFile(file).is_for(cpu::named(target.arch))) {
    throw Error("{} is for another CPU than that of {}", name, target.board);
  }
  if (image.segments.empty()) throw Error("{} holds nothing to load", name);
  check_place(target, image, name);
  check_start(target, image, name);
  return image;
}

}  // namespace hinoki::flash
