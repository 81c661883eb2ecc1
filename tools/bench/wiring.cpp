#include "bench/wiring.h"

#include <algorithm>
#include <cmath>

#include "simulator/parts/button.h"
#include "simulator/parts/eeprom.h"
#include "simulator/parts/resistor.h"
#include "simulator/parts/spi_flash.h"
#include "simulator/parts/thermometer.h"
#include "simulator/parts/wire.h"
#include "support/text.h"

namespace hinoki::bench {

using simulator::Drive;
using simulator::Source;
using simulator::Waveform;

/// Makes one part from its table.
class PartReader {
 public:
  PartReader(Wiring& wiring, const project::Table& table)
      : wiring_(wiring), board_(wiring.board_), table_(table) {}

  Part read() {
    using Maker = std::function<void()>;
    const auto eeprom = [&](std::size_t kilobits, std::size_t page) -> Maker {
      return [=, this] { add_eeprom(kilobits * 128, page); };
    };
    const auto flash = [&](std::size_t megabytes) -> Maker {
      return [=, this] { add_flash(megabytes << 20); };
    };
    const std::map<std::string, Maker> makers{
        {"24lc32", eeprom(32, 32)},
        {"24lc64", eeprom(64, 32)},
        {"24lc128", eeprom(128, 64)},
        {"24lc256", eeprom(256, 64)},
        {"24lc512", eeprom(512, 128)},
        {"w25q80", flash(1)},
        {"w25q16", flash(2)},
        {"w25q32", flash(4)},
        {"w25q64", flash(8)},
        {"lm75", [&] { add_thermometer(); }},
        {"button", [&] { add_button(); }},
        {"level",
         [&] {
           add_source(Source::Kind::level, "level", {0, 1});
         }},
        {"voltage",
         [&] {
           add_source(Source::Kind::voltage, "volts", {0, board_.supply_volts()});
         }},
        {"resistor", [&] { add_resistor(); }},
        {"wire", [&] { add_wire(); }},
    };
    std::vector<std::string> kinds;
    for (const auto& each : makers) kinds.push_back(each.first);
    const std::string kind = table_.at("kind").one_of(kinds);
    part_.name = table_.text("name", kind);
    makers.at(kind)();
    return part_;
  }

 private:
  using Bytes = simulator::Cells::Bytes;

  void allow(std::vector<std::string> keys) const {
    keys.insert(keys.end(), {"kind", "name"});
    table_.allow_only(keys);
  }

  simulator::Pin pin(const char* key) {
    const project::Table& value = table_.at(key);
    const std::string name = value.as_text();
    const std::vector<std::string>& names = board_.pin_names();
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      value.fail(unknown_name("pin", name, names));
    }
    if (std::find(pins_.begin(), pins_.end(), name) != pins_.end()) {
      value.fail(fmt::format("the part uses the pin {} twice", name));
    }
    pins_.push_back(name);
    return board_.pin(name);
  }

  [[nodiscard]] double number(const char* key, Range range, double fallback) const {
    return table_.has(key) ? table_.at(key).as_number(range.least, range.most) : fallback;
  }

  [[nodiscard]] std::string contents_of(const fs::path& path, const project::Table& place) const {
    constexpr std::uintmax_t largest = 64 << 20;
    if (!fs::is_regular_file(path)) place.fail("there is no file " + display_path(path));
    if (fs::file_size(path) > largest) place.fail(display_path(path) + " is larger than 64 MiB");
    return read_file(path);
  }

  Waveform waveform(const char* key, Range range, std::optional<double> fallback = {}) {
    part_.range = range;
    if (!table_.has("csv")) {
      if (!table_.has(key) && !fallback) table_.fail(fmt::format("it needs '{}' or 'csv'", key));
      return Waveform(number(key, range, fallback.value_or(0)));
    }
    if (table_.has(key)) table_.at(key).fail(fmt::format("'{}' does not go with 'csv'", key));
    const fs::path path = wiring_.folder_ / table_.text("csv");
    return Waveform({parse_csv(contents_of(path, table_.at("csv")), display_path(path), range),
                     table_.flag("ramp", false), table_.flag("repeat", false)});
  }

  template <class Device>
  void add_settable(Device device) {
    part_.set = [&board = board_, handle = board_.add(std::move(device))](double value) {
      board.with(handle, [&](Device& own, auto& context) { own.follow(context, Waveform(value)); });
    };
  }

  template <class Device>
  void add_memory(Device device) {
    part_.cells = [&board = board_,
                   handle = board_.add(std::move(device))]() -> const simulator::Cells& {
      return board.look_at(handle).cells();
    };
  }

  Bytes first_contents(std::size_t size) {
    if (!wiring_.kept_folder_.empty()) {
      part_.file = table_.has("file") ? wiring_.folder_ / table_.text("file")
                                      : wiring_.kept_folder_ / (part_.name + ".bin");
    }
    for (const Part& other : wiring_.parts_) {
      if (part_.file.empty() || other.file != part_.file) continue;
      table_.fail(fmt::format("another part is kept in {}; give each its own 'name' or 'file'",
                              display_path(part_.file)));
    }
    const bool was_kept = fs::exists(part_.file);
    if (!was_kept && !table_.has("contents")) return Bytes(size, 0xFF);
    const fs::path path = was_kept ? part_.file : wiring_.folder_ / table_.text("contents");
    const std::string contents = contents_of(path, was_kept ? table_ : table_.at("contents"));
    if (contents.size() > size) {
      table_.fail(fmt::format("{} has {} bytes, but the part holds only {}", display_path(path),
                              contents.size(), size));
    }
    Bytes bytes(contents.begin(), contents.end());
    bytes.resize(size, 0xFF);
    return bytes;
  }

  simulator::I2cSlave::Wiring i2c(unsigned first_address) {
    const std::int64_t address = table_.integer("address", first_address);
    if (address < first_address || address > first_address + 7) {
      table_.at("address").fail(fmt::format("this part's address is from {:#x} to {:#x}",
                                            first_address, first_address + 7));
    }
    return {pin("sda"), pin("scl"), static_cast<unsigned>(address), table_.flag("pull_ups", false)};
  }

  void add_eeprom(std::size_t size, std::size_t page_size) {
    allow({"sda", "scl", "address", "pull_ups", "file", "contents"});
    add_memory(simulator::Eeprom{i2c(0x50), first_contents(size), page_size});
  }

  void add_flash(std::size_t size) {
    allow({"sck", "mosi", "miso", "cs", "file", "contents"});
    add_memory(simulator::SpiFlash{{pin("sck"), pin("mosi"), pin("miso"), pin("cs")},
                                   first_contents(size)});
  }

  void add_thermometer() {
    allow({"sda", "scl", "address", "pull_ups", "celsius", "csv", "ramp", "repeat"});
    add_settable(simulator::Thermometer{i2c(0x48), waveform("celsius", {-55, 125}, 25)});
  }

  void add_button() {
    allow({"pin", "active", "bounce_ms", "pressed", "csv", "repeat"});
    const bool high = table_.has("active") && table_.at("active").one_of({"low", "high"}) == "high";
    const simulator::Duration bounce{std::llround(number("bounce_ms", {0, 1000}, 5) * 1e6)};
    add_settable(simulator::Button{pin("pin"), simulator::push_pull(high), bounce,
                                   waveform("pressed", {0, 1}, 0)});
  }

  void add_source(Source::Kind kind, const char* key, Range range) {
    allow({"pin", key, "csv", "repeat", kind == Source::Kind::voltage ? "ramp" : "repeat"});
    const simulator::Pin driven = pin("pin");
    if (!wiring_.driven_.insert(driven).second)
      table_.at("pin").fail("another part drives this pin");
    wiring_.drive(driven, kind, waveform(key, range));
    part_.set = [&wiring = wiring_, driven, kind](double value) {
      wiring.drive(driven, kind, Waveform(value));
    };
  }

  void add_resistor() {
    allow({"pin", "pull"});
    pin("pin");
    const bool up = table_.at("pull").one_of({"up", "down"}) == "up";
    board_.add(simulator::Resistor(table_.text("pin"), up ? Drive::pull_up : Drive::pull_down));
  }

  void add_wire() {
    allow({"from", "to"});
    board_.add(simulator::Wire{pin("from"), pin("to")});
  }

  Wiring& wiring_;
  simulator::Board& board_;
  const project::Table& table_;
  Part part_;
  std::vector<std::string> pins_;
};

void Wiring::add(const project::Table& table) { parts_.push_back(PartReader(*this, table).read()); }

const Part& Wiring::part(const std::string& name) const {
  std::vector<std::string> names;
  for (const Part& each : parts_) names.push_back(each.name);
  const auto count = std::count(names.begin(), names.end(), name);
  if (count == 0) throw Error("{}", unknown_name("part", name, names));
  if (count > 1) throw Error("{} parts are called '{}'; give each its own 'name'", count, name);
  return parts_[std::find(names.begin(), names.end(), name) - names.begin()];
}

simulator::Pin Wiring::pin(const std::string& name) const {
  const std::vector<std::string>& names = board_.pin_names();
  if (std::find(names.begin(), names.end(), name) != names.end()) return board_.pin(name);
  throw Error("{}", unknown_name("pin", name, names));
}

void Wiring::drive(simulator::Pin pin, Source::Kind kind, const std::optional<Waveform>& waveform) {
  board_.with(source_of(pin),
              [&](Source& own, auto& context) { own.follow(context, kind, waveform); });
}

simulator::Handle<Source> Wiring::source_of(simulator::Pin pin) {
  if (!sources_.contains(pin)) sources_[pin] = board_.add(Source(pin));
  return sources_.at(pin);
}

}  // namespace hinoki::bench
