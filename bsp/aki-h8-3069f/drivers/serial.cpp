// The SCIs' formats and errors.
#include "drivers/chip.h"
#include "sci.h"

namespace hinoki::board {
namespace {

constexpr uint8_t smr_seven_bits = 0x40;
constexpr uint8_t smr_parity = 0x20;
constexpr uint8_t smr_odd = 0x10;
constexpr uint8_t smr_two_stop_bits = 0x08;

}  // namespace

bool uart_has_format(const HinokiSerialFormat& format) {
  return SciRate(format.baud).is_within(/*thousandths=*/25);
}

void uart_set_format(int port, const HinokiSerialFormat& format) {
  const uint8_t mode = (format.data_bits == 7 ? smr_seven_bits : 0) |
                       (format.parity != HINOKI_PARITY_NONE ? smr_parity : 0) |
                       (format.parity == HINOKI_PARITY_ODD ? smr_odd : 0) |
                       (format.stop_bits == 2 ? smr_two_stop_bits : 0);
  {
    // The pin is a port while the SCI is off, and must not fall meanwhile.
    const MaskedScope masked;
    const Pin sender(Sci::sending_pin(port));
    sender.write(true);
    sender.set_mode(HINOKI_PIN_OUTPUT);
  }
  Sci(port).configure(mode, SciRate(format.baud));
}

bool uart_pins_are_free(int port) {
  const auto is_free = [](unsigned pin) {
    return pin_uses[pin] == PinUse::none || pin_uses[pin] == PinUse::serial;
  };
  return is_free(Sci::sending_pin(port)) && is_free(Sci::receiving_pin(port));
}

void uart_close(int port) {
  Sci(port).scr().write(0);
  pin_uses[Sci::sending_pin(port)] = pin_uses[Sci::receiving_pin(port)] = PinUse::none;
}

int uart_receive_counting(int port, HinokiSerialErrors& errors) {
  const Sci sci(port);
  const uint8_t status = sci.ssr().read();
  if ((status & Ssr::errors) != 0) {
    if ((status & Ssr::orer.mask) != 0) ++errors.overrun;
    if ((status & Ssr::fer.mask) != 0) {
      ++errors.framing;
    } else if ((status & Ssr::per.mask) != 0) {
      ++errors.parity;
    }
  }
  return sci.take_byte(status);
}

void uart_watch_idle(int port, uint32_t /*baud*/) { Sci(port).scr().set(Scr::teie); }
// uart_set_interrupts does it.
void uart_acknowledge_idle() {}

}  // namespace hinoki::board
