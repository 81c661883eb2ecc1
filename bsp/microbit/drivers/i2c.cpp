// TWI0 as an I2C master. It holds the clock between bytes, so its task may be preempted.
#include "drivers/chip.h"

namespace hinoki::board {
namespace twi {
namespace {

constexpr uintptr_t base = 0x40003000;
constexpr Task start_reading{base};
constexpr Task start_writing{base + 0x008};
constexpr Task stop{base + 0x014};
constexpr Task resume{base + 0x020};
constexpr Event stopped{base + 0x104};
constexpr Event received{base + 0x108};
constexpr Event sent{base + 0x11c};
constexpr Event failed{base + 0x124};
constexpr Register32 shorts{base + 0x200};
constexpr Register32 errorsrc{base + 0x4c4};
constexpr Register32 enable{base + 0x500};
constexpr Register32 pselscl{base + 0x508};
constexpr Register32 pselsda{base + 0x50c};
constexpr Register32 rxd{base + 0x518};
constexpr Register32 txd{base + 0x51c};
constexpr Register32 frequency{base + 0x524};
constexpr Register32 address{base + 0x588};
constexpr Register32 power{base + 0xffc};

constexpr uint32_t suspend_after_byte = 1;
constexpr uint32_t stop_after_byte = 2;
constexpr uint32_t address_refused = 2;

ER refusal() {
  if (!failed.happened()) return E_OK;
  return (errorsrc.read() & address_refused) != 0 ? E_NOEXS : E_OBJ;
}

[[gnu::noinline]] ER await(Event event, const drivers::Limit& limit) {
  const ER error =
      drivers::await_device(limit, [&] { return event.happened() || failed.happened(); });
  event.clear();
  return error != E_OK ? error : refusal();
}

ER write(const I2cMessage& message, const drivers::Limit& limit) {
  for (size_t index = 0; index < message.out_size; ++index) {
    txd.write(message.out[index]);
    if (index == 0) start_writing.trigger();
    if (const ER error = await(sent, limit)) return error;
  }
  return E_OK;
}

ER read(const I2cMessage& message, const drivers::Limit& limit) {
  for (size_t index = 0; index < message.in_size; ++index) {
    shorts.write(index + 1 == message.in_size ? stop_after_byte : suspend_after_byte);
    // Erratum 56: it may lock up if it resumes at once.
    if (index != 0) sil_dly_nse(20'000);
    (index == 0 ? start_reading : resume).trigger();
    if (const ER error = await(received, limit)) return error;
    message.in[index] = rxd.read();
  }
  return E_OK;
}

void begin(const HinokiI2c& bus, unsigned device) {
  gpio::pin_cnf(bus.scl).write(gpio::cnf_input_pull_up | gpio::cnf_open_drain);
  gpio::pin_cnf(bus.sda).write(gpio::cnf_input_pull_up | gpio::cnf_open_drain);
  pselscl.write(bus.scl);
  pselsda.write(bus.sda);
  frequency.write(bus.hertz == 400'000 ? 0x06680000 : 0x01980000);
  address.write(device);
  shorts.write(0);
  enable.write(5);
  stopped.clear();
  received.clear();
  sent.clear();
  failed.clear();
  errorsrc.write(errorsrc.read());
}

}  // namespace
}  // namespace twi

// It cannot send an address alone.
bool i2c_controller_suits(const HinokiI2c& bus, const I2cMessage& message) {
  return bus.hertz >= 100'000 && message.out_size + message.in_size != 0;
}

ER i2c_controller_transfer(const HinokiI2c& bus, const I2cMessage& message,
                           const drivers::Limit& limit) {
  twi::begin(bus, message.address);
  ER result = twi::write(message, limit);
  if (result == E_OK) result = twi::read(message, limit);
  if (result == E_OK || result == E_NOEXS || result == E_OBJ) {
    if (result != E_OK || message.in_size == 0) twi::stop.trigger();
    const ER error = drivers::await_device(limit, [] { return twi::stopped.happened(); });
    result = error != E_OK ? error : twi::refusal();
  }
  twi::enable.write(0);
  return result;
}

// The remedy for erratum 56.
void i2c_controller_reset() {
  twi::enable.write(0);
  twi::power.write(0);
  sil_dly_nse(5000);
  twi::power.write(1);
}

}  // namespace hinoki::board
