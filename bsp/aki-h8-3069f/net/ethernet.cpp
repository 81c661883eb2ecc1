// The RTL8019AS, in area 1. Its interrupt holds IRQ5 low.
#include <hinoki/board.h>
#include <hinoki/ethernet.h>
#include <t_config.h>

#include "common/register.h"
#include "drivers/ne2000.h"
#include "net/copying.h"
#include "services/devices.h"

extern "C" {
uint32_t hinoki_read_port_blocks(void* to, volatile uint8_t* port, size_t blocks);
void hinoki_write_port_blocks(volatile uint8_t* port, const void* from, size_t blocks);
}

namespace hinoki::board {
namespace {

// No board has confirmed that the chip keeps up with accesses that follow without a gap.
#ifdef NETWORK_BYTE_BY_BYTE
constexpr bool moves_blocks = false;
#else
constexpr bool moves_blocks = true;
#endif

struct DataPort {
  static uint16_t read(volatile uint8_t* port, void* to, size_t size) {
    const size_t blocks = moves_blocks ? size / net::block_size : 0;
    uint32_t sum = blocks != 0 ? hinoki_read_port_blocks(to, port, blocks) : 0;
    auto* byte = static_cast<uint8_t*>(to) + blocks * net::block_size;
    for (const uint8_t* const end = static_cast<uint8_t*>(to) + (size & ~1U); byte != end;
         byte += 2) {
      uint16_t word = moves_blocks ? *reinterpret_cast<volatile uint16_t*>(port) : *port << 8;
      if (!moves_blocks) word |= *port;
      *reinterpret_cast<volatile uint16_t*>(byte) = word;
      sum += word;
    }
    if ((size & 1) != 0) sum += (*byte = *port) << 8;
    return net::fold_sum(sum);
  }

  static void write(volatile uint8_t* port, const void* from, size_t size) {
    const auto* byte = static_cast<const uint8_t*>(from);
    const uint8_t* const end = byte + size;
    if (byte != end && (reinterpret_cast<uintptr_t>(byte) & 1) != 0) *port = *byte++;
    if (const size_t blocks =
            moves_blocks ? static_cast<size_t>(end - byte) / net::block_size : 0) {
      hinoki_write_port_blocks(port, byte, blocks);
      byte += blocks * net::block_size;
    }
    while (byte != end) *port = *byte++;
  }
};

drivers::Ne2000<0x200000, DataPort> ethernet_chip;

constexpr Register8 irq_sense{0xfee014};   // ISCR: a clear bit senses the low level
constexpr Register8 irq_enable{0xfee015};  // IER
constexpr Register8 irq_flags{0xfee016};   // ISR: writing 0 clears a flag that was read as 1
constexpr uint8_t irq5 = 1 << 5;

}  // namespace

extern "C" {

void hinoki_ethernet_initialize() {
  irq_sense.update(irq5, 0);
  hinoki_interrupt_enable(INHNO_ETHERNET, 1);
  hinoki_ethernet_disarm();
}

// It leaves the chip alone, whose registers the task may be in the middle of.
void hinoki_ethernet_disarm() {
  const MaskedScope masked;
  irq_enable.update(irq5, 0);
}

void hinoki_ethernet_arm(bool for_frames, bool for_sending) {
  ethernet_chip.arm(for_frames, for_sending);
  const MaskedScope masked;
  if ((irq_flags.read() & irq5) != 0) irq_flags.write(static_cast<uint8_t>(~irq5));
  irq_enable.update(0, irq5);
}

bool hinoki_ethernet_start(uint8_t address[6]) { return ethernet_chip.start(address); }
void hinoki_ethernet_accept(bool broadcasts, bool multicasts) {
  ethernet_chip.accept(broadcasts, multicasts);
}
bool hinoki_ethernet_check() { return ethernet_chip.check(); }
uint32_t hinoki_ethernet_overflows() { return ethernet_chip.overflows(); }

size_t hinoki_ethernet_begin_reading() { return ethernet_chip.begin_reading(); }
uint16_t hinoki_ethernet_read(void* to, size_t size) { return ethernet_chip.read(to, size); }
void hinoki_ethernet_end_reading() { ethernet_chip.end_reading(); }

bool hinoki_ethernet_begin_writing(size_t size) { return ethernet_chip.begin_writing(size); }
void hinoki_ethernet_write(const void* from, size_t size) { ethernet_chip.write(from, size); }
void hinoki_ethernet_end_writing() { ethernet_chip.end_writing(); }

}  // extern "C"
}  // namespace hinoki::board
