// The EEPROM in the board's socket IC4. The chip's own flash lasts only 100 erasures.
#include "drivers/pin_claims.h"

#ifdef HINOKI_DRIVER_STORAGE
namespace hinoki::board {

static_assert(HINOKI_STORAGE_SIZE >= 4096 && HINOKI_STORAGE_SIZE <= 65536 &&
                  (HINOKI_STORAGE_SIZE & (HINOKI_STORAGE_SIZE - 1)) == 0,
              "storage_size must be that of the EEPROM: 4096 for a 24LC32, up to 65536");

ER open_storage(HinokiBlockDevice& device) {
  static constexpr HinokiI2c bus{HINOKI_PIN(6, 0), HINOKI_PIN(6, 1), 400'000};
  constexpr unsigned address_pin = HINOKI_PIN(6, 2);
  constexpr unsigned address_while_low = 0x50;
  {
    const MaskedScope masked;
    if (pin_uses[address_pin] != PinUse::none && pin_uses[address_pin] != PinUse::bus) return E_OBJ;
    drivers::take_pin(address_pin, PinUse::bus, HINOKI_PIN_OUTPUT);
  }
  return hinoki_eeprom_open(&device, &bus, address_while_low, HINOKI_STORAGE_SIZE);
}

}  // namespace hinoki::board
#endif
