#include "flash/install.h"

#include <algorithm>

#include "flash/backup.h"
#include "flash/bytes.h"
#include "link/packet.h"
#include "support/error.h"
#include "support/files.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

void write_and_verify(Memory& memory, const image::Image& image, const Range& allowed,
                      const std::string& subject, const std::string& advice) {
  Stage{"Writing", subject, advice}.run(
      [&](const Progress& progress) { memory.write(image, allowed, progress); });
  Stage{"Verifying", byte_size(image.size()), advice}.run(
      [&](const Progress& progress) { memory.verify(image, progress); });
}

}  // namespace

void install(Memory& memory, const Target& target, const image::Image& image) {
  const bool to_flash = target.user_flash.holds(image);
  write_and_verify(memory, image, to_flash ? target.user_flash : target.user_ram,
                   fmt::format("{} to {}", byte_size(image.size()), to_flash ? "flash" : "RAM"),
                   "the program may be incomplete: " + memory.advice());
}

void set_autostart(Memory& memory, const Target& target, std::uint32_t entry,
                   const fs::path& backup) {
  const Range& range = target.autostart_sector;
  const std::string word = link::word_to_bytes(entry, false);
  image::Image sector{.segments = {}, .entry = 0, .board = target.board};
  Stage{"Reading", "the monitor's autostart entry", "it is unchanged: " + memory.advice()}.run(
      [&](const Progress& progress) {
        if (memory.read({range.start, 4}, progress) == word) return;
        sector.segments = {make_segment(range.start, memory.read(range, progress))};
        memory.verify(sector, progress);
      });
  if (sector.segments.empty()) return;

  Stage{"Saving", "its sector in " + display_path(backup),
        "the entry is unchanged: name another file with --backup"}
      .run([&](const Progress&) {
        if (fs::exists(backup)) throw Error("{} exists already", display_path(backup));
        write_file(backup, format_backup(sector));
      });
  std::ranges::copy(word, sector.segments.front().bytes.begin());
  write_and_verify(
      memory, sector, range, fmt::format("the autostart entry, {:#x}", entry),
      fmt::format("the monitor's settings may be incomplete: before anything else, run `hinoki "
                  "flash --restore {}` with the same port or adapter",
                  shell_word(display_path(backup))));
}

image::Image read_backup(const Target& target, const fs::path& file) {
  const std::string name = display_path(file);
  image::Image backup = parse_backup(read_file(file), name);
  if (backup.board != target.board) {
    throw Error("{} is a backup of {}, not of {}", name, backup.board, target.board);
  }
  const Range& sector = target.autostart_sector;
  if (!sector.holds(backup) || backup.size() != sector.size) {
    throw Error("{} does not hold exactly the monitor's settings, {}", name, sector.text());
  }
  return backup;
}

void restore(Memory& memory, const Target& target, const image::Image& backup) {
  write_and_verify(memory, backup, target.autostart_sector, "the monitor's saved settings",
                   "the settings may be incomplete: " + memory.advice());
}

}  // namespace hinoki::flash
