#include "flash/scan_bus.h"

#include <algorithm>

#include "flash/stage.h"
#include "link/packet.h"
#include "support/error.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

// Instructions and cell numbers of the SH7727, known only from UrJTAG's description of the chip
// (Matan Ziv-Av, 2003, after Hitachi's manual ADE-602-209C).
constexpr std::string_view extest = "0FFF";
constexpr std::string_view sample_preload = "4FFF";
constexpr std::string_view idcode = "EFFF";
constexpr unsigned cell_count = 392;
constexpr unsigned md3_input = 53;
constexpr unsigned md4_input = 52;
constexpr unsigned d0_input = 360;

struct Pin {
  unsigned output;
  unsigned control;  // 0 drives the pin
};
constexpr Pin read_strobe{238, 190};
constexpr Pin read_not_write{233, 185};
constexpr Pin area_0_select{231, 183};
constexpr Pin address_pin(unsigned bit) { return {265 - bit, 217 - bit}; }
constexpr Pin data_pin(unsigned bit) { return {315 + bit, 280 + bit}; }
constexpr Pin write_strobe(unsigned lane) { return {237 - lane, 189 - lane}; }
constexpr Pin area_select(unsigned area) { return {232 - area, 184 - area}; }  // areas 2 to 6

// The register's value, kept as the hexadecimal digits that OpenOCD takes and gives.
class Cells {
 public:
  explicit Cells(char digit) : digits_(cell_count / 4, digit) {}
  explicit Cells(const std::string& digits) : digits_(digits) {
    if (digits.size() != cell_count / 4 || digits.find_first_not_of(hex) != std::string::npos) {
      throw Error("OpenOCD gave '{}' for a scan", printable(digits));
    }
  }

  [[nodiscard]] const std::string& digits() const { return digits_; }
  [[nodiscard]] bool get(unsigned cell) const { return (nibble(cell) >> cell % 4 & 1) != 0; }
  void set(unsigned cell, bool level) {
    const unsigned bit = 1U << cell % 4;
    digits_[position(cell)] = hex[level ? nibble(cell) | bit : nibble(cell) & ~bit];
  }
  void drive(Pin pin, bool level) {
    set(pin.control, false);
    set(pin.output, level);
  }

 private:
  static constexpr const char* hex = "0123456789abcdef";
  static unsigned position(unsigned cell) { return (cell_count - 1 - cell) / 4; }
  [[nodiscard]] unsigned nibble(unsigned cell) const {
    const char digit = digits_[position(cell)];
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
  }

  std::string digits_;
};

// Every chip select and strobe is high, and every other pin floats.
const Cells& idle_bus() {
  static const Cells idle = [] {
    Cells cells('f');
    for (const Pin pin : {read_strobe, read_not_write, area_0_select}) cells.drive(pin, true);
    for (unsigned lane = 0; lane < 4; ++lane) cells.drive(write_strobe(lane), true);
    for (unsigned area = 2; area <= 6; ++area) cells.drive(area_select(area), true);
    for (unsigned bit = 0; bit < 26; ++bit) cells.drive(address_pin(bit), false);
    return cells;
  }();
  return idle;
}

Cells selecting(std::uint32_t word_address) {
  Cells cells = idle_bus();
  cells.drive(area_0_select, false);
  // The CPU's A1 is the flash's A0.
  for (unsigned bit = 1; word_address != 0; ++bit, word_address >>= 1) {
    if ((word_address & 1) != 0) cells.set(address_pin(bit).output, true);
  }
  return cells;
}

Cells reading(std::uint32_t word_address) {
  Cells cells = selecting(word_address);
  cells.drive(read_strobe, false);
  return cells;
}

Cells data_inputs(std::uint32_t word) {
  Cells cells('0');
  for (unsigned bit = 0; bit < 16; ++bit) cells.set(d0_input + bit, (word >> bit & 1) != 0);
  return cells;
}

std::string svf_scan(const Cells& cells) { return "SDR 392 TDI(" + cells.digits() + ");\n"; }

std::string tcl_scan(const Cells& cells) { return " [drscan $TAP 392 0x" + cells.digits() + "]"; }

// The pins take the register's value as soon as EXTEST begins, so that is loaded first.
std::string tcl_enter_extest() {
  return fmt::format("irscan $TAP 0x{}; list{}; irscan $TAP 0x{}; ", sample_preload,
                     tcl_scan(idle_bus()), extest);
}

std::uint32_t number_in(const std::string& text, int base) {
  return std::strtoul(text.c_str(), nullptr, base);
}

}  // namespace

ScanBus::ScanBus(OpenOcd& openocd)
    : openocd_(openocd), clock_khz_(number_in(openocd.evaluate("set TAP_KHZ"), 10)) {
  check_identity();
  const Cells pins(openocd_.evaluate(
      fmt::format("irscan $TAP 0x{}; lindex{}", sample_preload, tcl_scan(idle_bus()))));
  if (!pins.get(md4_input) || pins.get(md3_input)) {
    throw Error("the chip's mode pins say that its flash is not 16 bits wide");
  }
}

void ScanBus::check_identity() {
  constexpr std::uint32_t without_version = 0x0fffffff;
  const std::uint32_t found =
      number_in(openocd_.evaluate(fmt::format("irscan $TAP 0x{}; drscan $TAP 32 0", idcode)), 16);
  if (found == 0 || found == 0xffffffff) throw Error("no chip answers on the JTAG cable");
  const std::string known = openocd_.evaluate("set TAP_IDS");
  for (const std::string& id : split(known, ' ')) {
    if (((number_in(id, 16) ^ found) & without_version) == 0) return;
  }
  throw Error("the chip's ID is {:#010x}, which is none of {}", found, known);
}

std::vector<std::uint16_t> ScanBus::read(std::uint32_t address, std::size_t count) {
  flush();
  std::string script = tcl_enter_extest() + "list";
  for (std::size_t index = 0; index < count; ++index) script += tcl_scan(reading(address + index));
  const auto scans = split(openocd_.evaluate(script + tcl_scan(idle_bus())), ' ');
  if (scans.size() != count + 1) throw Error("OpenOCD did not finish its scans");
  // Each word is captured by the scan after the one that asked for it.
  std::vector<std::uint16_t> words(count);
  for (std::size_t index = 0; index < count; ++index) {
    const Cells pins(scans[index + 1]);
    for (unsigned bit = 0; bit < 16; ++bit) words[index] |= pins.get(d0_input + bit) ? 1 << bit : 0;
  }
  return words;
}

void ScanBus::expect(std::uint32_t address, std::string_view bytes) {
  const Cells mask = data_inputs(0xffff);
  const std::size_t count = bytes.size() / 2;
  pending_ += svf_scan(reading(address));
  for (std::size_t index = 0; index < count; ++index) {
    const Cells next = index + 1 < count ? reading(address + index + 1) : idle_bus();
    const Cells word = data_inputs(link::bytes_to_word(bytes.substr(2 * index, 2), false));
    pending_ += fmt::format("SDR 392 TDI({}) TDO({}) MASK({});\n", next.digits(), word.digits(),
                            mask.digits());
  }
  flush();
}

void ScanBus::write(std::uint32_t address, std::uint16_t word) {
  Cells cells = selecting(address);
  cells.drive(read_not_write, false);
  for (unsigned bit = 0; bit < 16; ++bit) cells.drive(data_pin(bit), (word >> bit & 1) != 0);
  const std::string steady = svf_scan(cells);
  for (const unsigned lane : {0, 1}) cells.drive(write_strobe(lane), false);
  pending_ += steady + svf_scan(cells) + steady;
}

// Counting clocks, unlike sleeping, lets the adapter run on without the host.
void ScanBus::pause(std::chrono::microseconds time) {
  constexpr std::int64_t clocks_before_next_strobe = std::int64_t{2} * cell_count;
  const std::int64_t clocks = time.count() * clock_khz_ / 1000 + 1 - clocks_before_next_strobe;
  if (clocks > 0) pending_ += fmt::format("RUNTEST {} TCK;\n", clocks);
}

// OpenOCD resets the TAP before each file.
void ScanBus::flush() {
  if (pending_.empty()) return;
  const std::string idle = svf_scan(idle_bus());
  const std::string file =
      openocd_.offer_file(fmt::format("SIR 16 TDI({});\n{}SIR 16 TDI({});\n{}{}", sample_preload,
                                      idle, extest, std::exchange(pending_, {}), idle));
  openocd_.evaluate("svf " + file + " quiet");
}

}  // namespace hinoki::flash
