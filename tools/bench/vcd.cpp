#include "bench/vcd.h"

#include <cstdio>
#include <map>

#include "bench/output_file.h"
#include "simulator/core/board.h"
#include "simulator/parts/scripted.h"

namespace hinoki::bench {
namespace {

using simulator::Duration;
using simulator::Level;

// The header must list the pins and give the unit of time. Viewers slow down with each pin and with
// a finer unit, so the changes wait in a temporary file until both are known.
class PinRecording : public Tie {
 public:
  PinRecording(simulator::Board& board, const fs::path& file)
      : file_(file), supply_(board.supply_volts()), pins_(board.pin_names().size()) {
    if (!changes_) throw Error("cannot make a temporary file: {}", std::strerror(errno));
    std::vector<simulator::Pin> all;
    for (unsigned number = 0; number < pins_.size(); ++number) {
      all.push_back(simulator::Pin{} + number);
    }
    board.add(
        simulator::PinWatcher(all, [this, &board](auto time, auto pin, auto level, auto volts) {
          note({board.time_of(time), volts.value, pin - simulator::Pin{}, level});
        }));
  }

  void pump(simulator::Machine& /*machine*/) override {
    if (std::ferror(changes_.get()) != 0) {
      throw Error("cannot record the pins in a temporary file: {}", std::strerror(errno));
    }
  }

  void finish(simulator::Machine& machine) override {
    std::fflush(changes_.get());
    pump(machine);
    const Duration unit{shortest_pulse_ < std::chrono::microseconds(1) ? 10 : 100};
    write_header(machine.board().pin_names(), unit);
    std::rewind(changes_.get());
    std::map<unsigned, std::string> moment;
    Duration::rep time = 0;
    for (Change change{}; std::fread(&change, sizeof change, 1, changes_.get()) == 1;) {
      if (change.time / unit != time) write_moment(std::exchange(time, change.time / unit), moment);
      if (pins_[change.pin].is_used) moment[change.pin] = value_of(change);
    }
    write_moment(time, moment);
    file_.write(fmt::format("#{}\n", std::max(machine.counters().time / unit, time + 1)));
    file_.flush();
  }

 private:
  struct Change {
    Duration time;
    double volts;
    unsigned pin;
    Level level;
  };
  struct PinHistory {
    bool is_used = false;
    bool is_analogue = false;
    std::optional<Change> latest;
    std::string written;
  };

  void note(const Change& change) {
    PinHistory& pin = pins_[change.pin];
    pin.is_analogue |=
        change.level != Level::floating && change.volts != 0 && change.volts != supply_;
    pin.is_used |= pin.is_analogue || (pin.latest && pin.latest->level != change.level);
    if (pin.latest && pin.latest->time != change.time && pin.latest->time != Duration()) {
      shortest_pulse_ = std::min(shortest_pulse_, change.time - pin.latest->time);
    }
    pin.latest = change;
    std::fwrite(&change, sizeof change, 1, changes_.get());
  }

  // Letters only: some readers take a code that begins with # or $ for a time or a keyword.
  static std::string code_of(unsigned pin) {
    return {static_cast<char>('A' + pin / 26), static_cast<char>('A' + pin % 26)};
  }

  [[nodiscard]] std::string value_of(const Change& change) const {
    if (pins_[change.pin].is_analogue) return fmt::format("r{:.6g} ", change.volts);
    return change.level == Level::floating ? "z" : change.level == Level::high ? "1" : "0";
  }

  void write_header(const std::vector<std::string>& names, Duration unit) {
    file_.write(fmt::format("$timescale {} ns $end\n$scope module board $end\n", unit.count()));
    // Old readers number their channels by the place in this list, and know no real numbers.
    for (const bool analogue : {false, true}) {
      for (unsigned pin = 0; pin < pins_.size(); ++pin) {
        if (!pins_[pin].is_used || pins_[pin].is_analogue != analogue) continue;
        file_.write(fmt::format("$var {} {} {} $end\n", analogue ? "real 64" : "wire 1",
                                code_of(pin), names[pin]));
      }
    }
    file_.write("$upscope $end\n$enddefinitions $end\n");
  }

  void write_moment(Duration::rep time, std::map<unsigned, std::string>& values) {
    std::string text;
    for (const auto& [pin, value] : std::exchange(values, {})) {
      if (std::exchange(pins_[pin].written, value) != value) text += value + code_of(pin) + "\n";
    }
    if (!text.empty()) file_.write(fmt::format("#{}\n{}", time, text));
  }

  OutputFile file_;
  double supply_;
  std::vector<PinHistory> pins_;
  std::shared_ptr<std::FILE> changes_{std::tmpfile(), [](std::FILE* file) {
                                        if (file != nullptr) std::fclose(file);
                                      }};
  Duration shortest_pulse_ = Duration::max();
};

}  // namespace

std::unique_ptr<Tie> record_pins(simulator::Machine& machine, const fs::path& file) {
  return std::make_unique<PinRecording>(machine.board(), file);
}

}  // namespace hinoki::bench
