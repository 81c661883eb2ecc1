#include "flash/install.h"

#include <algorithm>

#include "flash/backup.h"
#include "flash/bytes.h"
#include "flash/pieces.h"
#include "flash/rom_info.h"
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

std::string read_bytes(Memory& memory, const Range& range) { return memory.read(range, unseen); }

std::uint32_t word_in(std::string_view settings, std::size_t offset) {
  return link::bytes_to_word(settings.substr(offset, 4), false);
}

std::string with_word(std::string settings, std::size_t offset, std::uint32_t word) {
  return settings.replace(offset, 4, link::word_to_bytes(word, false));
}

std::string with_autostart(std::string settings, std::uint32_t entry) {
  using namespace rom_info;
  for (const std::size_t field : {disk_type, disk_block_size, disk_start, disk_end}) {
    settings = with_word(settings, field, 0);
  }
  return with_word(settings, rom_info::entry, entry);
}

// The monitor would call into the middle of the new program, and never show its prompt again.
std::string without_lost_routine(const std::string& settings, const image::Image& erased) {
  constexpr std::uint32_t uncached = 0x20000000;
  const std::uint32_t routine = word_in(settings, rom_info::reset_routine) & ~uncached;
  const bool is_lost = std::ranges::any_of(erased.segments, [&](const image::Segment& segment) {
    return routine >= segment.address && routine < segment.end();
  });
  return is_lost ? with_word(settings, rom_info::reset_routine, 0) : settings;
}

// What the sectors under the image hold now, or nothing if the image is there already.
image::Image read_sectors_under(Memory& memory, const image::Image& image, std::uint32_t unit,
                                const Progress& progress) {
  image::Image found;
  for_each_piece(padded(image, unit), unit, progress, [&](std::uint32_t address, std::string_view) {
    found.segments.push_back(make_segment(address, read_bytes(memory, {address, unit})));
  });
  bool differs = false;
  for_each_piece(image, unit, unseen, [&](std::uint32_t address, std::string_view bytes) {
    const auto sector =
        std::ranges::find(found.segments, address / unit * unit, &image::Segment::address);
    differs |= as_text(sector->bytes).substr(address % unit, bytes.size()) != bytes;
  });
  return differs ? found : image::Image{};
}

bool is_blank(const image::Segment& sector) {
  return as_text(sector.bytes).find_first_not_of('\xff') == std::string::npos;
}

void save(const image::Image& sectors, const fs::path& file) {
  Stage{"Saving", fmt::format("{} of flash in {}", byte_size(sectors.size()), display_path(file)),
        "the flash is unchanged: name another file with --backup"}
      .run([&](const Progress&) {
        if (fs::exists(file)) throw Error("{} exists already", display_path(file));
        write_file(file, format_backup(sectors));
      });
}

}  // namespace

void install(Memory& memory, const Target& target, const image::Image& image) {
  const bool to_flash = target.user_flash.holds(image);
  write_and_verify(memory, image, to_flash ? target.user_flash : target.user_ram,
                   fmt::format("{} to {}", byte_size(image.size()), to_flash ? "flash" : "RAM"),
                   "the program may be incomplete: " + memory.advice());
}

void install_with_backup(Memory& memory, const Target& target, const image::Image& image,
                         const fs::path& backup, bool autostart) {
  const Range& range = target.autostart_sector;
  const std::uint32_t entry = image.entry.value_or(0);
  image::Image erased;
  image::Image saved{.segments = {}, .entry = 0, .board = target.board};
  std::string settings;
  const auto made_safe = [&] { return without_lost_routine(settings, erased); };
  const auto wanted = [&] { return autostart ? with_autostart(made_safe(), entry) : made_safe(); };

  Stage{"Reading", "what would be erased", "the flash is unchanged: " + memory.advice()}.run(
      [&](const Progress& progress) {
        erased = read_sectors_under(memory, image, range.size, progress);
        settings = read_bytes(memory, {range.start, rom_info::size});
        if (wanted() != settings) {
          settings = memory.read(range, progress);
          saved.segments.push_back(make_segment(range.start, settings));
        }
        std::ranges::remove_copy_if(erased.segments, std::back_inserter(saved.segments), is_blank);
        memory.verify(saved, progress);
      });
  if (!saved.segments.empty()) save(saved, backup);

  const auto change_settings = [&](const std::string& changed, const std::string& subject) {
    if (changed == settings) return;
    settings = changed;
    write_and_verify(
        memory, {.segments = {make_segment(range.start, settings)}, .entry = 0, .board = ""}, range,
        subject,
        fmt::format("the monitor's settings may be incomplete: before anything else, run `hinoki "
                    "flash --restore {}` with the same port or adapter",
                    shell_word(display_path(backup))));
  };
  change_settings(made_safe(), "the monitor's settings, without the reset routine that is erased");
  if (erased.segments.empty()) {
    Stage{"Verifying", byte_size(image.size()) + " that the flash holds already", memory.advice()}
        .run([&](const Progress& progress) { memory.verify(image, progress); });
  } else {
    install(memory, target, image);
  }
  change_settings(wanted(), fmt::format("the autostart entry, {:#x}", entry));
}

image::Image read_backup(const Target& target, const fs::path& file) {
  const std::string name = display_path(file);
  image::Image backup = parse_backup(read_file(file), name);
  if (backup.board != target.board) {
    throw Error("{} is a backup of {}, not of {}", name, backup.board, target.board);
  }
  const Range& settings = target.autostart_sector;
  for_each_piece(backup, settings.size, unseen, [&](std::uint32_t address, std::string_view bytes) {
    const bool is_ours = address == settings.start || target.user_flash.holds(address);
    if (is_ours && bytes.size() == settings.size) return;
    throw Error(
        "{} does not hold exactly whole sectors of the monitor's settings, "
        "{}, or of the programs' flash, {}",
        name, settings.text(), target.user_flash.text());
  });
  return backup;
}

void restore(Memory& memory, const Target& target, const image::Image& backup) {
  const Range& range = target.autostart_sector;
  image::Image settings{.segments = {}, .entry = 0, .board = ""};
  image::Image others = settings;
  for_each_piece(backup, range.size, unseen, [&](std::uint32_t address, std::string_view bytes) {
    (address == range.start ? settings : others).segments.push_back(make_segment(address, bytes));
  });
  // The settings come last, since they lead the monitor into the rest.
  if (!others.segments.empty()) {
    write_and_verify(memory, others, target.user_flash,
                     byte_size(others.size()) + " of saved flash",
                     "the flash may be incomplete: " + memory.advice());
  }
  if (settings.segments.empty()) return;
  write_and_verify(memory, settings, range, "the monitor's saved settings",
                   "the settings may be incomplete: " + memory.advice());
}

}  // namespace hinoki::flash
