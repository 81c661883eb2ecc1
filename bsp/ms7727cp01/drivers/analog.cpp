// The A/D converter on PTL2-7, and the D/A converter on two of those.
#include "drivers/chip.h"

namespace hinoki::board {
namespace {

struct Adcsr : Register<Adcsr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7, Access::write_zero_clears> adf{};  // a conversion has ended
  static constexpr Bit<5> adst{};                            // start
};

constexpr Adcsr adcsr{0xa4000090};
constexpr Register8 dacr{0xa40000a4};

unsigned dac_channel(unsigned pin) { return pin == HINOKI_DA0_PIN ? 0 : 1; }

}  // namespace

bool adc_has(unsigned pin) { return pin >= HINOKI_PIN('L', 2) && pin <= HINOKI_PIN('L', 7); }
void adc_connect(unsigned pin) { Pin(pin).give_to_device(); }

void adc_start(unsigned pin) {
  adcsr.clear(Adcsr::adst);
  adcsr.update(0xff, pin % 8);
  adcsr.set(Adcsr::adst);
}

int adc_result(unsigned pin) {
  if (!adcsr.test(Adcsr::adf)) return -1;
  const uintptr_t result = 0xa4000080 + 4 * (pin % 4);
  const int high_bits = Register8{result}.read();
  return high_bits << 2 | Register8{result + 2}.read() >> 6;
}

bool dac_has(unsigned pin) { return pin == HINOKI_DA0_PIN || pin == HINOKI_DA1_PIN; }

void dac_enable(unsigned pin, bool on) {
  const uint8_t output_enable = 0x40 << dac_channel(pin);
  Pin(pin).give_to_device();
  dacr.update(output_enable, on ? output_enable : 0);
}

void dac_write(unsigned pin, uint8_t value) {
  Register8{0xa40000a0 + 2 * dac_channel(pin)}.write(value);
}

}  // namespace hinoki::board
