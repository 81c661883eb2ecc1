#include "drivers/buses.h"
#include "drivers/i2c_on_pins.h"

namespace hinoki::drivers {
namespace {

const Bus* i2c_controllers_bus;

Bus::Pins pins_of(const HinokiI2c& bus) { return {bus.scl, bus.sda, Bus::no_pin}; }

bool has_valid_rate(const HinokiI2c& bus) { return bus.hertz >= 1000 && bus.hertz <= 400'000; }

ER check_bus_pin(unsigned pin) {
  if (const ER error = check_free(pin)) return error;
  return Pin(pin).can_pull_low() ? E_OK : E_NOSPT;
}

void reset_controller_of(const Bus& bus) {
  if constexpr (HINOKI_HAS_I2C_CONTROLLER) {
    if (i2c_controllers_bus == &bus) board::i2c_controller_reset();
  }
}

ER transfer_on(Bus& bus, const HinokiI2c& wiring, const board::I2cMessage& message,
               const Limit& limit) {
  I2cOnPins pins(wiring, limit);
  if (bus.is_unsettled || !pins.is_idle()) {
    bus.is_unsettled = true;
    reset_controller_of(bus);
    if (const ER error = pins.recover()) return error;
  }
  bus.is_unsettled = true;
  if constexpr (HINOKI_HAS_I2C_CONTROLLER) {
    if (board::i2c_controller_suits(wiring, message) && bus.takes(i2c_controllers_bus)) {
      return board::i2c_controller_transfer(wiring, message, limit);
    }
  }
  return pins.transfer(message);
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_i2c_open(const HinokiI2c* wiring) noexcept {
  if (const ER error = check_call()) return error;
  if (!has_valid_rate(*wiring) || wiring->sda == wiring->scl) return E_PAR;
  const MaskedScope masked;
  Bus* bus = Bus::find(pins_of(*wiring));
  if (bus == nullptr) {
    if (const ER error = check_bus_pin(wiring->sda)) return error;
    if (const ER error = check_bus_pin(wiring->scl)) return error;
    bus = Bus::find_unused();
    if (bus == nullptr) return E_NOID;
    bus->pins = pins_of(*wiring);
    bus->is_unsettled = false;
    I2cOnPins::take_pins(*wiring);
  }
  if (bus->users != UINT16_MAX) ++bus->users;
  return E_OK;
}

ER hinoki_i2c_close(const HinokiI2c* wiring) noexcept {
  if (const ER error = check_call()) return error;
  Bus* const bus = Bus::find(pins_of(*wiring));
  if (bus == nullptr) return E_OBJ;
  const Lock lock(bus->mutex);
  if (const ER error = lock.error()) return error;
  const MaskedScope masked;
  if (!bus->is_on(pins_of(*wiring))) return E_OBJ;
  if (--bus->users != 0) return E_OK;
  reset_controller_of(*bus);
  if (i2c_controllers_bus == bus) i2c_controllers_bus = nullptr;
  free_pin(wiring->sda);
  free_pin(wiring->scl);
  return E_OK;
}

ER hinoki_i2c_transfer(const HinokiI2c* wiring, unsigned address, const void* out, size_t out_size,
                       void* in, size_t in_size, TMO milliseconds) noexcept {
  if (const ER error = check_call(milliseconds)) return error;
  if (address > 0x7f || !has_valid_rate(*wiring)) return E_PAR;
  Bus* const bus = Bus::find(pins_of(*wiring));
  if (bus == nullptr) return E_OBJ;
  const Limit limit(milliseconds);
  const Lock lock(bus->mutex, limit);
  if (const ER error = lock.error()) return error;
  if (!bus->is_on(pins_of(*wiring))) return E_OBJ;

  const ER result = transfer_on(
      *bus, *wiring,
      {address, static_cast<const uint8_t*>(out), out_size, static_cast<uint8_t*>(in), in_size},
      limit);
  if (result == E_OK || result == E_NOEXS || result == E_OBJ) bus->is_unsettled = false;
  return result;
}
