// SCI2 as an SPI master. Its synchronous mode is SPI's mode 3, and no other.
#include "drivers/chip.h"
#include "sci.h"

namespace hinoki::board {
namespace {

constexpr int spi_port = 3;
constexpr uint8_t smr_synchronous = 0x80;
constexpr uint8_t scmr_lsb_first = 0xf2;
constexpr uint8_t scmr_msb_first = 0xfa;

}  // namespace

bool spi_controller_suits(const HinokiSpi& device) {
  // A slower byte would outlast the driver's spinning, and cost a tick.
  constexpr uint32_t slowest = HINOKI_CLOCK_HZ / 4 / 256 + 1;
  return device.sck == HINOKI_PIN(0xB, 5) && device.mosi == Sci::sending_pin(spi_port) &&
         device.miso == Sci::receiving_pin(spi_port) && device.mode == 3 && device.hertz >= slowest;
}

void spi_controller_start(const HinokiSpi& device) {
  const Sci sci(spi_port);
  sci.scr().write(0);
  sci.scmr().write(device.lsb_first ? scmr_lsb_first : scmr_msb_first);
  sci.smr().write(smr_synchronous);
  // The rate is clock / 4 / (BRR + 1).
  sci.brr().write((HINOKI_CLOCK_HZ / 4 - 1) / device.hertz);
  sil_dly_nse(1'000'000'000 / device.hertz);
  sci.take_byte(sci.ssr().read());
  sci.scr().write(Scr::running);
}

void spi_controller_send(uint8_t byte) { uart_send(spi_port, static_cast<char>(byte)); }

int spi_controller_receive() {
  const Sci sci(spi_port);
  return sci.take_byte(sci.ssr().read());
}

void spi_controller_stop() {
  const Sci sci(spi_port);
  sci.scr().write(0);
  sci.smr().write(0);
  sci.scmr().write(scmr_lsb_first);
}

}  // namespace hinoki::board
