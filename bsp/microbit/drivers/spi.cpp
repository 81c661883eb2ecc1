// SPI1 as an SPI master. SPI0 shares its registers with TWI0.
#include "drivers/chip.h"

namespace hinoki::board {
namespace spi {

constexpr uintptr_t base = 0x40004000;
constexpr Event ready{base + 0x108};
constexpr Register32 enable{base + 0x500};
constexpr Register32 pselsck{base + 0x508};
constexpr Register32 pselmosi{base + 0x50c};
constexpr Register32 pselmiso{base + 0x510};
constexpr Register32 rxd{base + 0x518};
constexpr Register32 txd{base + 0x51c};
constexpr Register32 frequency{base + 0x524};
constexpr Register32 config{base + 0x554};

constexpr uint32_t slowest = 125'000;
constexpr uint32_t slowest_code = 0x02000000;
constexpr unsigned most_doublings = 6;

// A byte that a terminated task has sent must not answer the next one.
bool awaits_reply;

}  // namespace spi

bool spi_controller_suits(const HinokiSpi& device) { return device.hertz >= spi::slowest; }

void spi_controller_start(const HinokiSpi& device) {
  unsigned doublings = spi::most_doublings;
  while (spi::slowest << doublings > device.hertz) --doublings;
  spi::pselsck.write(device.sck);
  spi::pselmosi.write(device.mosi);
  spi::pselmiso.write(device.miso);
  spi::frequency.write(spi::slowest_code << doublings);
  spi::config.write(device.mode << 1 | (device.lsb_first ? 1 : 0));
  spi::enable.write(1);
}

void spi_controller_send(uint8_t byte) {
  const MaskedScope masked;
  spi::awaits_reply = true;
  spi::txd.write(byte);
}

int spi_controller_receive() {
  if (!spi::ready.happened()) return -1;
  const MaskedScope masked;
  spi::awaits_reply = false;
  spi::ready.clear();
  return static_cast<int>(spi::rxd.read() & 0xff);
}

void spi_controller_stop() {
  if (spi::awaits_reply) {
    sil_dly_nse(9 * (1'000'000'000 / spi::slowest));
    spi_controller_receive();
    spi::awaits_reply = false;
  }
  spi::enable.write(0);
}

}  // namespace hinoki::board
