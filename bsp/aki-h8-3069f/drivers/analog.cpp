// The A/D converter on P70-77, and the D/A converter on P76 and P77.
#include "drivers/chip.h"

namespace hinoki::board {
namespace {

struct Adcsr : Register<Adcsr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7, Access::write_zero_clears> adf{};  // a conversion has ended
  static constexpr Bit<5> adst{};                            // start
};

constexpr Adcsr adcsr{0xffffe8};
constexpr Register8 dacr{0xffff9e};
constexpr unsigned first_dac_pin = HINOKI_PIN(7, 6);

}  // namespace

bool adc_has(unsigned pin) { return pin / 8 == 7; }
void adc_connect(unsigned /*pin*/) {}

// At the slower of the two rates, which has half the error.
void adc_start(unsigned pin) {
  adcsr.clear(Adcsr::adst);
  adcsr.update(0xff, pin % 8);
  adcsr.set(Adcsr::adst);
}

int adc_result(unsigned pin) {
  return adcsr.test(Adcsr::adf) ? Register16{0xffffe0 + 2 * (pin % 4)}.read() >> 6 : -1;
}

bool dac_has(unsigned pin) { return pin - first_dac_pin < 2; }

void dac_enable(unsigned pin, bool on) {
  const uint8_t output_enable = 0x40 << (pin - first_dac_pin);
  dacr.update(output_enable, on ? output_enable : 0);
}

void dac_write(unsigned pin, uint8_t value) {
  Register8{0xffff9c + pin - first_dac_pin}.write(value);
}

}  // namespace hinoki::board
