// The H8/3069F in mode 5, and the board around it.

#include "simulator/core/board.h"

#include "simulator/aki_h8/bus_controller.h"
#include "simulator/aki_h8/interrupts.h"
#include "simulator/aki_h8/ports.h"
#include "simulator/aki_h8/rtl8019.h"
#include "simulator/aki_h8/system_control.h"
#include "simulator/aki_h8/timer16.h"
#include "simulator/aki_h8/timer8.h"
#include "simulator/aki_h8/watchdog.h"
#include "simulator/core/engine.h"
#include "simulator/h8300h/cpu.h"
#include "simulator/hitachi/analogue.h"
#include "simulator/hitachi/sci.h"
#include "simulator/models.h"
#include "simulator/parts/resistor.h"

namespace hinoki::simulator::aki_h8 {

using hitachi::Adc;
using hitachi::Dac;
using hitachi::Sci;

class Model {
 public:
  using Cpu = h8300h::Cpu;
  static constexpr auto areas = std::to_array<Area>({
      {0xFFBF20, 16 << 10, Area::Kind::static_ram},
      {0x000000, 512 << 10, Area::Kind::flash},
      {0x400000, 2 << 20, Area::Kind::dynamic_ram},
  });
  static constexpr std::string_view console = "serial1";

  static std::span<const Area> areas_for(const Options& /*options*/) { return areas; }

  static Board::Basics basics(const Options& options) {
    return {options.clock_hz != 0 ? options.clock_hz : 20'000'000, supply_volts, refuse};
  }

  Model(Board& board, Cpu& cpu, Storage& /*storage*/) {
    board.add_pin("NMI");
    ports_ = board.add(Ports(board), Ports::spans());
    system_ = board.add(SystemControl(cpu), SystemControl::spans(Span::Fit::split));
    board.add(Intc(system_), Intc::spans(Span::Fit::split));
    bus_ = board.add(BusController(), {bytes_at(bus, BusController::register_count)}, {21, 1});
    board.add(Timer16(), {bytes_at(0xFFFF60, Timer16::address_count)}, {24, Timer16::line_count});
    const auto adc = board.add(Adc(converter), {bytes_at(0xFFFFE0, Adc::register_count)}, {23, 1});
    board.add(Dac({"P76", "P77"}, supply_volts), {bytes_at(0xFFFF9C, Dac::register_count)});
    board.add(Timer8Pair(adc), {bytes_at(0xFFFF80, Timer8Pair::address_count)}, {36, 4});
    board.add(Timer8Pair(), {bytes_at(0xFFFF90, Timer8Pair::address_count)}, {40, 4});
    board.add(Watchdog(), {{0xFFFF8C, Watchdog::address_count}}, {20, 1});
    board.add(Sci({"serial0", "P90", "P92"}, "P94"), {bytes_at(0xFFFFB0, Sci::register_count)},
              {52, 4});
    board.add(Sci({console, "P91", "P93"}, "P95"), {bytes_at(sci1, Sci::register_count)}, {56, 4});
    board.add(Sci({"serial2", "PB6", "PB7"}, "PB5"), {bytes_at(0xFFFFC0, Sci::register_count)},
              {60, 4});

    board.add(Rtl8019("ethernet", "P95"), {bytes_at(ethernet_area, area_size)});
    board.add(Resistor("NMI", Drive::pull_up));
    board.add(Resistor("P60", Drive::pull_up));  // SDA of the EEPROM's site.
  }

  static std::uint32_t physical(std::uint32_t address) { return address & h8300h::address_mask; }

  [[nodiscard]] Cost memory_cost(const Board& board, const Area& area,
                                 std::uint32_t address) const {
    if (area.kind != Area::Kind::dynamic_ram) return {2, 2};
    return board.look_at(bus_).dram_cost(board.look_at(ports_), address);
  }

  [[nodiscard]] Cost register_cost(const Board& board, std::uint32_t address) const {
    if (physical(address) - ethernet_area < area_size) {
      return board.look_at(bus_).ethernet_cost(board.look_at(ports_), address);
    }
    // Only the timers are on a 16-bit bus.
    const bool wide = address >= 0xFFFF60 && address < 0xFFFF9C;
    return {3, wide ? 3U : 6U};
  }

  static void act_as_monitor(Board& board, Cpu& cpu, std::uint32_t terminal_baud) {
    board.write(0xFEE000, 2, 0xFFFF);  // P1DDR, P2DDR
    board.write(0xFEE007, 1, 0x0C);    // P8DDR
    board.write(bus + BusController::rtcor, 1, 0x27);
    board.write(bus + BusController::rtmcsr, 1, 0x10);
    board.write(bus + BusController::drcrb, 1, 0x90);
    board.write(bus + BusController::drcra, 1, 0x28);

    const std::uint32_t baud = terminal_baud != 0 ? terminal_baud : 38'400;
    std::uint64_t divisor = (board.states_per_second() / 32 + baud / 2) / baud;
    std::uint32_t clock_select = 0;
    for (; divisor > 256 && clock_select < 3; divisor /= 4) ++clock_select;
    board.write(sci1 + Sci::smr, 1, clock_select);
    board.write(sci1 + Sci::brr, 1, (divisor - 1) & 0xFF);
    board.write(sci1 + Sci::scr, 1, 0x30);
    cpu.er[7] = 0xFFFF00;
  }

  void check_sleep(const Board& board) const {
    if (board.look_at(system_).standby_on_sleep()) {
      fault("sleep with SYSCR.SSBY set enters standby mode, which is not modelled");
    }
  }

 private:
  /// Also AVcc and Vref, as with JP2 and JP3 shorted.
  static constexpr double supply_volts = 5;
  static constexpr Adc::Variant converter{.first_pin = "P70",
                                          .first_channel = 0,
                                          .reference_volts = supply_volts,
                                          .first_time = {134, 70},
                                          .later_time = {128, 66},
                                          .initial_adcr = 0x7E,
                                          .repeat_bit = 0};
  static constexpr std::uint32_t ethernet_area = 0x200000;
  static constexpr std::uint32_t area_size = 2 << 20;
  static constexpr std::uint32_t bus = 0xFEE020;
  static constexpr std::uint32_t sci1 = 0xFFFFB8;

  static void refuse(const char* verb, std::uint32_t address) {
    if (address >> 8 == 0xFEE0 || (address >= 0xFFFF20 && address <= 0xFFFFE9)) {
      fault("{} {:#010x}, an on-chip register that is not modelled", verb, address);
    }
  }

  Handle<Ports> ports_;
  Handle<SystemControl> system_;
  Handle<BusController> bus_;
};

}  // namespace hinoki::simulator::aki_h8

namespace hinoki::simulator {

std::unique_ptr<Machine> make_aki_h8(const Options& options) {
  return std::make_unique<Engine<aki_h8::Model>>(options);
}

}  // namespace hinoki::simulator
