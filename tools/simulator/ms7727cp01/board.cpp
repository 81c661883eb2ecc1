// The SH7727, and the board around it.

#include "simulator/core/board.h"

#include "simulator/core/engine.h"
#include "simulator/hitachi/analogue.h"
#include "simulator/hitachi/sci.h"
#include "simulator/models.h"
#include "simulator/ms7727cp01/bus_controller.h"
#include "simulator/ms7727cp01/interrupts.h"
#include "simulator/ms7727cp01/nor_flash.h"
#include "simulator/ms7727cp01/ports.h"
#include "simulator/ms7727cp01/real_time_clock.h"
#include "simulator/ms7727cp01/scif.h"
#include "simulator/ms7727cp01/st16c2550.h"
#include "simulator/ms7727cp01/system_control.h"
#include "simulator/ms7727cp01/timers.h"
#include "simulator/sh3/cpu.h"

namespace hinoki::simulator::ms7727cp01 {

using hitachi::Adc;
using hitachi::Dac;
using hitachi::Sci;

class Model {
 public:
  using Cpu = sh3::Cpu;
  static constexpr auto areas = std::to_array<Area>({
      {0x0C000000, 32 << 20, Area::Kind::dynamic_ram},
      {0x00000000, NorFlash::size, Area::Kind::flash},
      {0x05007000, 8 << 10, Area::Kind::static_ram},
      {0x05017000, 8 << 10, Area::Kind::static_ram},
  });
  static constexpr std::string_view console = "serial1";

  static std::span<const Area> areas_for(const Options& /*options*/) { return areas; }

  static Board::Basics basics(const Options& options) {
    const std::uint64_t peripheral_hz = options.clock_hz != 0 ? options.clock_hz : 24'000'000;
    return {peripheral_hz << peripheral_clock_shift, supply_volts, refuse};
  }

  Model(Board& board, Cpu& cpu, Storage& storage) {
    for (unsigned place = 0; place < ports.size(); ++place) {
      board.add(Port(board, ports[place]), Port::spans(place));
    }
    system_ = board.add(SystemControl(cpu), SystemControl::spans());
    board.add(Intc(board), Intc::spans());
    std::vector<Span> bus_spans = BusController::spans();
    bus_spans.push_back(BusController::sdram_mode_window);
    bus_ = board.add(BusController(), bus_spans);
    board.add(Timers(), Timers::spans(), Intc::lines(0x400, 3));
    board.add(Watchdog(), Watchdog::spans(), Intc::lines(0x560, 1));
    board.add(RealTimeClock(), RealTimeClock::spans(), Intc::lines(0x480, 3));
    board.add(Sci({"serial3", "SCPT0", "RXD0"}, "SCPT1", peripheral_clock_shift),
              even_bytes(0xFFFFFE80, Sci::register_count), Intc::lines(0x4E0, 4));
    board.add(Scif({"serial2", "SCPT4", "RXD2"}), Scif::spans(), Intc::lines(0x900, 4));
    board.add(Adc(converter), even_bytes(0x04000080, Adc::register_count), Intc::lines(0x980, 1));
    board.add(Dac({"PTL7", "PTL6"}, supply_volts), even_bytes(0x040000A0, Dac::register_count));
    // The address and data arrays of cache and TLB. Neither holds anything here.
    board.add(Device(), {{0xF0000000, 64 << 20}});

    flash_ = board.add(NorFlash(storage), {{0, NorFlash::size, 0, Span::Fit::any, 2}});
    for (const char* const name : {"TXDA", "RXDA", "TXDB", "RXDB"}) board.add_pin(name);
    // These two pins are PINT6 and PINT7.
    board.add(Uart({"serial0", "TXDA", "RXDA"}, board.pin("PTM6")), {Uart::at(channel_a)});
    console_ = board.add(Uart({console, "TXDB", "RXDB"}, board.pin("PTM7")), {Uart::at(channel_b)});
  }

  static std::uint32_t physical(std::uint32_t address) {
    return address < 0xE0000000 ? address & 0x1FFFFFFF : address;
  }

  [[nodiscard]] Cost memory_cost(const Board& board, const Area& area,
                                 std::uint32_t address) const {
    if (area.kind == Area::Kind::dynamic_ram) board.look_at(bus_).check_sdram(address);
    return {};
  }

  [[nodiscard]] Range hidden_flash(const Board& board) const {
    return board.look_at(flash_).hidden();
  }

  static Cost register_cost(const Board& /*board*/, std::uint32_t address) {
    // Estimates: two peripheral clocks on the chip, and the slowest cycle of the external bus.
    const bool in_uart = physical(address) - channel_a < 16 || physical(address) - channel_b < 16;
    const std::uint32_t states = in_uart ? 24 : 8;
    return {states, states};
  }

  void act_as_monitor(Board& board, Cpu& cpu, std::uint32_t terminal_baud) const {
    // The monitor's own values are unknown. These are a related board's.
    board.write(0xFFFFFF60, 2, 0x0008);  // BCR1
    board.write(0xFFFFFF62, 2, 0x2EF0);  // BCR2
    board.write(0xFFFFFF64, 2, 0x0C30);  // WCR1
    board.write(0xFFFFFF66, 2, 0xBEDD);  // WCR2
    board.write(0xFFFFFF68, 2, 0x002C);  // MCR
    board.write(0xFFFFFF6E, 2, 0xA508);  // RTCSR
    board.write(0xFFFFFF72, 2, 0xA540);  // RTCOR
    board.write(0xFFFFE880, 1, 0);       // The SDRAM's mode.
    board.write(0xFFFFFF86, 2, 0xA510);  // WTCSR: stop, and keep the cause of the reset.

    const std::uint32_t baud = terminal_baud != 0 ? terminal_baud : 115'200;
    const std::uint32_t divisor = (Uart::crystal_hz / 16 + baud / 2) / baud;
    board.with(console_, [](Uart& uart, Context& own) { uart.reset(own, ResetKind::power_on); });
    board.write(channel_b + 2 * Uart::lcr, 2, 0x80);
    board.write(channel_b + 2 * Uart::data, 2, divisor & 0xFF);
    board.write(channel_b + 2 * Uart::ier, 2, divisor >> 8 & 0xFF);
    board.write(channel_b + 2 * Uart::lcr, 2, 0x03);

    cpu.set_sr(sh3::status::md | sh3::status::imask);
    cpu.r[15] = 0x8C003000;
  }

  void check_sleep(const Board& board) const {
    if (board.look_at(system_).standby_on_sleep()) {
      fault("sleep with STBCR.STBY set enters standby mode, which is not modelled");
    }
  }

 private:
  static constexpr double supply_volts = 3.3;
  /// In the order of their registers. The initial values are the SH7709S's.
  static constexpr auto ports = std::to_array<Port::Facts>({
      {"PTA", 0},
      {"PTB", 0},
      {"PTC", 0xAAAA},
      {"PTD", 0xAA8A},
      {"PTE", 0xAAAA},
      {"PTF", 0xAAAA, true},
      {"PTG", 0xAAAA, true},
      {"PTH", 0xAAAA},
      {"PTJ", 0},
      {"PTK", 0},
      {"PTL", 0, true},
      {"SCPT", 0xA888, false, true},
      {"PTM", 0xAAAA},
  });
  static constexpr Adc::Variant converter{
      .first_pin = "PTL0",
      .first_channel = 2,
      .reference_volts = supply_volts,
      .first_time = {536 << peripheral_clock_shift, 266 << peripheral_clock_shift},
      .later_time = {536 << peripheral_clock_shift, 266 << peripheral_clock_shift},
      .initial_adcr = 0x07,
      .repeat_bit = 0x20};

  // The ST16C2550.
  static constexpr std::uint32_t channel_a = 0x1A000000;
  static constexpr std::uint32_t channel_b = 0x1B000000;

  /// Registers of 8 bits at every other address.
  static std::vector<Span> even_bytes(std::uint32_t first, std::uint32_t count) {
    std::vector<Span> spans;
    for (std::uint32_t offset = 0; offset < count; ++offset) {
      spans.push_back({first + 2 * offset, 1, offset, Span::Fit::exact});
    }
    return spans;
  }

  static void refuse(const char* verb, std::uint32_t address) {
    if (address >= 0xFFFFFE00 || physical(address) - 0x04000000 < 0x1000) {
      fault("{} {:#010x}, an on-chip register that is not modelled", verb, address);
    }
  }

  Handle<SystemControl> system_;
  Handle<BusController> bus_;
  Handle<NorFlash> flash_;
  Handle<Uart> console_;
};

}  // namespace hinoki::simulator::ms7727cp01

namespace hinoki::simulator {

std::unique_ptr<Machine> make_ms7727cp01(const Options& options) {
  return std::make_unique<Engine<ms7727cp01::Model>>(options);
}

}  // namespace hinoki::simulator
