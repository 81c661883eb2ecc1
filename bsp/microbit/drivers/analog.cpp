// The A/D converter. AIN2-7 are P0.01-06.
#include "drivers/chip.h"

namespace hinoki::board {
namespace adc {

constexpr uintptr_t base = 0x40007000;
constexpr Task start{base};
constexpr Event ended{base + 0x100};
constexpr Register32 busy{base + 0x400};
constexpr Register32 enable{base + 0x500};
constexpr Register32 config{base + 0x504};
constexpr Register32 result{base + 0x508};
// Ten bits, and a third of the input against a third of the supply.
constexpr uint32_t from_0_to_supply = 0x6a;

}  // namespace adc

bool adc_has(unsigned pin) { return pin >= 1 && pin <= 6; }
// An input buffer would draw current at levels in between.
void adc_connect(unsigned pin) { gpio::pin_cnf(pin).write(gpio::cnf_disconnected); }

void adc_start(unsigned pin) {
  drivers::await_device([] { return adc::busy.read() == 0; });
  adc::config.write(adc::from_0_to_supply | 1U << (8 + pin + 1));
  adc::enable.write(1);
  adc::ended.clear();
  adc::start.trigger();
}

int adc_result(unsigned /*pin*/) {
  if (!adc::ended.happened()) return -1;
  const int reading = static_cast<int>(adc::result.read());
  // While it is enabled it keeps the pin.
  adc::enable.write(0);
  return reading;
}

}  // namespace hinoki::board
