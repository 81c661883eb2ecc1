// The nRF51822, and the micro:bit around it.

#include "simulator/core/board.h"

#include "simulator/armv6m/nvic.h"
#include "simulator/core/engine.h"
#include "simulator/microbit/flash.h"
#include "simulator/microbit/gpio.h"
#include "simulator/microbit/measurements.h"
#include "simulator/microbit/real_time_counter.h"
#include "simulator/microbit/timer.h"
#include "simulator/microbit/twi.h"
#include "simulator/microbit/uart.h"
#include "simulator/microbit/watchdog.h"
#include "simulator/models.h"
#include "simulator/parts/resistor.h"

namespace hinoki::simulator::microbit {

class Model {
 public:
  using Cpu = armv6m::Cpu;
  static constexpr std::string_view console = "serial0";

  static std::span<const Area> areas_for(const Options& options) {
    return options.ram_size > usual_ram_size ? areas<2 * usual_ram_size> : areas<usual_ram_size>;
  }

  static Board::Basics basics(const Options& options) {
    constexpr std::uint32_t clock_hz = 16'000'000;
    if (options.clock_hz != 0 && options.clock_hz != clock_hz) {
      throw Error("the nRF51 runs at {} Hz, not at {}", clock_hz, options.clock_hz);
    }
    return {clock_hz, supply_volts, refuse};
  }

  Model(Board& board, Cpu& cpu, Storage& storage)
      : first_pin_(board.add_pins("P0.", Gpio::pin_count, 2)),
        ppi_(board.add(Ppi(), {words_at(Ppi::base, block_size)})) {
    board.add(armv6m::Nvic(cpu), {armv6m::Nvic::span});
    const auto clock = add<PowerClock>(board, 0, std::array{base_of(11), base_of(17)});
    add<Uart>(board, 2, Uart::Wiring{console, "P0.24", "P0.25"});
    add<SpiOrTwi>(board, 3);
    add<SpiOrTwi>(board, 4);
    const auto gpiote = add<Gpiote>(board, 6);
    add<Adc>(board, 7, supply_volts);
    add<Timer>(board, 8, 32);
    add<Timer>(board, 9, 16);
    add<Timer>(board, 10, 16);
    add<RealTimeCounter>(board, 11, clock, 3);
    add<DieThermometer>(board, 12);
    add<RandomGenerator>(board, 13);
    add<Watchdog>(board, 16);
    add<RealTimeCounter>(board, 17, clock, 4);
    board.add(Gpio(first_pin_, gpiote), {words_at(Gpio::base, block_size)});
    board.add(FlashController(cpu, storage), FlashController::spans());
    board.add(FactoryInformation(storage.find(ram).area->size), FactoryInformation::spans());

    // The buttons, and the I2C bus.
    for (const char* const pin : {"P0.17", "P0.26", "P0.00", "P0.30"}) {
      board.add(Resistor(pin, Drive::pull_up));
    }
  }

  static std::uint32_t physical(std::uint32_t address) { return address; }

  static Cost memory_cost(const Board& /*board*/, const Area& /*area*/, std::uint32_t /*address*/) {
    return {};
  }

  static Cost register_cost(const Board& /*board*/, std::uint32_t address) {
    // An estimate for the bridge to the peripherals' bus.
    return address >> 28 == 4 ? Cost{2, 2} : Cost{};
  }

  /// The board has no monitor, so this is what a debugger would do.
  static void act_as_monitor(Board& /*board*/, Cpu& cpu, std::uint32_t /*terminal_baud*/) {
    cpu.r[armv6m::sp] = ram + usual_ram_size;
  }

  static void check_sleep(const Board& /*board*/) {}

 private:
  static constexpr std::uint32_t ram = 0x20000000;
  static constexpr std::uint32_t usual_ram_size = 16 << 10;
  template <std::uint32_t ram_size>
  static constexpr std::array<Area, 3> areas{{
      {ram, ram_size, Area::Kind::static_ram},
      {FlashController::code.first, FlashController::code.size, Area::Kind::flash},
      {FlashController::uicr.first, FlashController::uicr.size, Area::Kind::flash},
  }};
  static constexpr double supply_volts = 3.3;
  static constexpr std::uint32_t block_size = 0x1000;

  static constexpr std::uint32_t base_of(unsigned irq) { return 0x40000000 + irq * block_size; }

  /// A peripheral's IRQ gives its address.
  template <class D, class... Arguments>
  Handle<D> add(Board& board, unsigned irq, const Arguments&... arguments) const {
    return board.add(D({base_of(irq), ppi_, first_pin_}, arguments...),
                     {words_at(base_of(irq), block_size)}, {irq, 1});
  }

  static void refuse(const char* verb, std::uint32_t address) {
    if (address - base_of(0) < 0x80000 || address >> 20 == 0xE00) refuse_register(verb, address);
  }

  Pin first_pin_;
  Handle<Ppi> ppi_;
};

}  // namespace hinoki::simulator::microbit

namespace hinoki::simulator {

std::unique_ptr<Machine> make_microbit(const Options& options) {
  return std::make_unique<Engine<microbit::Model>>(options);
}

}  // namespace hinoki::simulator
