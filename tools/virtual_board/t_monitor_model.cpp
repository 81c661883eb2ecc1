#include "virtual_board/t_monitor_model.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "flash/rom_info.h"
#include "image/srecord.h"
#include "link/packet.h"
#include "support/error.h"
#include "support/text.h"
#include "virtual_board/board_model.h"
#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {

namespace rom_info = flash::rom_info;

namespace {

constexpr std::uint32_t monitor_block = 0x10000;
constexpr std::uint32_t physical_mask = 0x1fffffff;
constexpr std::uint32_t monitor_ram_start = 0x0c000000;
constexpr std::uint32_t monitor_ram_end = 0x0c003000;
constexpr std::uint32_t sdram_end = 0x0e000000;
constexpr std::uint32_t cached_area = 0x80000000;
constexpr std::string_view monitor_prompt = "TM> ";

std::string repeated(std::string_view text, std::size_t size) {
  std::string whole;
  while (whole.size() < size) whole += text;
  return whole.substr(0, size);
}

std::string monitor_code() { return repeated("Stands for T-Monitor's code. ", monitor_block); }

std::vector<std::string> command_words(std::string line) {
  for (char& each : line) {
    each = each == ',' ? ' ' : static_cast<char>(std::toupper(static_cast<unsigned char>(each)));
  }
  std::vector<std::string> words = split(line, ' ');
  std::erase(words, "");
  return words;
}

std::uint32_t command_number(std::string_view word) {
  std::uint32_t number = 0;
  const auto result = std::from_chars(word.data(), word.data() + word.size(), number, 16);
  if (result.ec != std::errc{} || result.ptr != word.data() + word.size()) {
    throw Error("illegal parameter");
  }
  return number;
}

std::vector<image::Segment> loaded_records(const std::string& text) {
  if (("\n" + text).find("\nS5") != std::string::npos) throw Error("illegal S-format record");
  return image::parse_srecords(text, "S-format").segments;
}

}  // namespace

void TMonitorModel::install(std::span<std::uint8_t> flash) {
  const std::string settings =
      std::string(rom_info::size, '\0') + repeated("Stands for the system's settings. TM> ", 4096);
  std::ranges::copy(monitor_code() + settings, flash.begin());
}

TMonitorModel::TMonitorModel(std::span<std::uint8_t> flash, simulator::Machine& machine,
                             unsigned baud, bool autostart)
    : flash_(flash), machine_(machine), baud_(baud) {
  if (as_text(flash.first(monitor_block)) != monitor_code()) {
    throw ProgramStopped("T-Monitor has been overwritten, so the board does not start");
  }
  const auto setting = [&](std::size_t offset) {
    return link::bytes_to_word(as_text(flash.subspan(monitor_block + offset, 4)), false);
  };
  // What makes a disk bootable is not known, so this takes any for one.
  if (autostart && setting(rom_info::disk_type) != 0 && setting(rom_info::disk_block_size) != 0) {
    throw ProgramStopped("T-Monitor boots its ROM disk, which comes before the autostart entry");
  }
  const std::uint32_t entry = setting(rom_info::entry);
  const std::uint32_t offset = entry & physical_mask;
  if (autostart && entry % 2 == 0 && offset >= monitor_block && offset < flash.size()) {
    jump_ = entry;
    return;
  }
  const std::vector<std::uint8_t> zeros(monitor_block);
  for (std::uint32_t start = monitor_ram_start; start < sdram_end; start += monitor_block) {
    machine_.load(cached_area + start, zeros);
  }
  output_ = fmt::format("\r\nT-Monitor model\r\n{}", monitor_prompt);
}

std::string TMonitorModel::receive(std::string_view bytes, unsigned baud) {
  if (baud != baud_) return "";
  for (const char byte : bytes) {
    if (jump_) {
      line_ += byte;
    } else if (transfer_ && transfer_->xmodem) {
      output_ += transfer_->xmodem->take(byte);
      if (transfer_->xmodem->state() != XmodemReceiver::State::receiving) end_transfer();
    } else if (transfer_) {
      transfer_->plain += byte;
    } else {
      take_key(byte);
    }
  }
  return take_output();
}

std::string TMonitorModel::notice_silence() {
  if (transfer_ && transfer_->xmodem) {
    output_ += transfer_->xmodem->notice_silence();
    if (transfer_->xmodem->state() != XmodemReceiver::State::receiving) end_transfer();
  } else if (transfer_ && !transfer_->plain.empty()) {
    end_transfer();
  }
  return take_output();
}

std::string TMonitorModel::take_output() { return output_held_ ? "" : std::exchange(output_, {}); }

void TMonitorModel::take_key(char key) {
  constexpr char xon = 0x11;
  constexpr char xoff = 0x13;
  constexpr char control_c = 0x03;
  constexpr std::size_t longest_line = 256;
  if (key == xon || key == xoff) {
    output_held_ = key == xoff;
  } else if (key == '\r' || key == control_c) {
    output_ += "\r\n";
    const std::string line = std::exchange(line_, {});
    try {
      if (key == '\r') execute(line);
    } catch (const Error& error) {
      output_ += fmt::format("ERR: {}\r\n", error.what());
    }
    if (!transfer_ && !jump_) output_ += monitor_prompt;
  } else if ((key == '\b' || key == 0x7f) && !line_.empty()) {
    line_.pop_back();
    output_ += "\b \b";
  } else if (key >= ' ' && key <= '~' && line_.size() < longest_line) {
    line_ += key;
    output_ += key;
  }
}

void TMonitorModel::execute(const std::string& line) {
  const std::vector<std::string> words = command_words(line);
  if (words.empty()) return;
  const std::string& name = words.front();
  const std::string first = words.size() > 1 ? words[1] : "";
  if (name == "LO" && words.size() == 2 && (first == "S" || first == "XS")) {
    begin_transfer({}, first == "XS");
  } else if (name == "LO" && words.size() == 3 && first == "XM") {
    begin_transfer({.address = command_number(words[2])}, true);
  } else if (name == "FLLO" && words.size() <= 2 &&
             first.find_first_not_of("XE") == std::string::npos) {
    begin_transfer({.to_flash = true, .erase_around = first.find('E') != std::string::npos},
                   first.find('X') != std::string::npos);
  } else if (name == "WROM" && words.size() == 4) {
    const auto cells =
        flash_cells(command_number(first), std::size_t{command_number(words[3])} * monitor_block);
    std::ranges::copy(fetch(command_number(words[2]), cells.size()), cells.begin());
  } else if (name == "D" && words.size() == 3 && words[2].starts_with('#')) {
    dump(command_number(first), command_number(words[2].substr(1)));
  } else if (name == "G" && words.size() == 2) {
    jump_ = command_number(first);
  } else {
    throw Error("unknown command");
  }
}

void TMonitorModel::begin_transfer(Transfer transfer, bool by_xmodem) {
  transfer_ = std::move(transfer);
  if (!by_xmodem) return;
  transfer_->xmodem.emplace();
  output_ += XmodemReceiver::invitation();
}

void TMonitorModel::end_transfer() {
  const Transfer transfer = *std::exchange(transfer_, std::nullopt);
  try {
    if (transfer.xmodem && transfer.xmodem->state() == XmodemReceiver::State::failed) {
      throw Error("transfer cancelled");
    }
    const std::string& data = transfer.xmodem ? transfer.xmodem->data() : transfer.plain;
    const std::vector<image::Segment> segments =
        transfer.address ? std::vector{make_segment(*transfer.address, data)}
                         : loaded_records(data);
    store(transfer, segments);
    output_ += fmt::format("\r\nLoaded: {:08X} -> {:08X}\r\n", segments.front().address,
                           segments.back().end() - 1);
  } catch (const Error& error) {
    output_ += fmt::format("\r\nERR: {}\r\n", error.what());
  }
  output_ += monitor_prompt;
}

void TMonitorModel::store(const Transfer& transfer, const std::vector<image::Segment>& segments) {
  for (const image::Segment& segment : segments) {
    if (!transfer.erase_around) break;
    const std::uint32_t start = segment.address / monitor_block * monitor_block;
    const std::size_t blocks = (segment.end() - start + monitor_block - 1) / monitor_block;
    std::ranges::fill(flash_cells(start, blocks * monitor_block), 0xff);
  }
  for (const image::Segment& segment : segments) {
    const std::uint32_t start = segment.address & physical_mask;
    if (transfer.to_flash) {
      std::ranges::copy(segment.bytes, flash_cells(start, segment.bytes.size()).begin());
    } else if (start < flash_.size() ||
               (start < monitor_ram_end && start + segment.bytes.size() > monitor_ram_start)) {
      throw Error("illegal address");
    } else {
      machine_.load(segment.address, segment.bytes);
    }
  }
}

std::span<std::uint8_t> TMonitorModel::flash_cells(std::uint32_t address, std::size_t size) {
  if ((address & physical_mask) + size > flash_.size()) throw Error("illegal address");
  return flash_.subspan(address & physical_mask, size);
}

std::vector<std::uint8_t> TMonitorModel::fetch(std::uint32_t address, std::size_t size) {
  if ((address & physical_mask) < flash_.size()) {
    const auto cells = flash_cells(address, size);
    return {cells.begin(), cells.end()};
  }
  std::vector<std::uint8_t> bytes(size);
  if (!machine_.peek(address, bytes)) throw Error("illegal address");
  return bytes;
}

void TMonitorModel::dump(std::uint32_t address, std::uint32_t count) {
  if (count > monitor_block) throw Error("illegal parameter");
  for (std::uint32_t done = 0; done < count; done += 16) {
    std::string numbers;
    std::string characters;
    for (const std::uint8_t byte : fetch(address + done, std::min(16U, count - done))) {
      numbers += fmt::format("{:02X} ", byte);
      characters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    }
    output_ += fmt::format("{:08X}: {}{}\r\n", address + done, numbers, characters);
  }
}

}  // namespace hinoki::virtual_board
