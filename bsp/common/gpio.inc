// The GPIO calls of <hinoki/board.h>, for a board that has defined hinoki::board::Pin.

int hinoki_gpio_configure(unsigned pin, HinokiPinMode mode) {
  using namespace hinoki::board;
  const MaskedScope masked;
  return Gpio<Pin>::configure(pin, mode);
}

void hinoki_gpio_write(unsigned pin, int high) {
  using namespace hinoki::board;
  const MaskedScope masked;
  Gpio<Pin>::write(pin, high != 0);
}

int hinoki_gpio_read(unsigned pin) {
  using namespace hinoki::board;
  return Gpio<Pin>::read(pin);
}
