// The free IRQ pins sense only falling edges. The capture inputs of 8-bit timers 1 and 3 sense any.
#include "drivers/chip.h"

namespace hinoki::board {
namespace {

struct EdgeSource {
  uint8_t pin;
  uint8_t vector;

  bool is_irq() const { return vector <= IRQ_EXT5; }
  uint8_t irq_bit() const { return 1 << (vector - IRQ_EXT0); }
  Register8 tcr() const { return Register8{vector == IRQ_CIMIAB1 ? 0xffff81U : 0xffff91U}; }
  Register8 tcsr() const { return Register8{tcr().address() + 2}; }
};

constexpr EdgeSource edge_sources[HINOKI_EDGE_CHANNELS] = {
    {HINOKI_PIN(8, 0), IRQ_EXT0},      {HINOKI_PIN(8, 1), IRQ_EXT1},
    {HINOKI_PIN(9, 4), IRQ_EXT4},      {HINOKI_PIN(0xB, 1), IRQ_CIMIAB1},
    {HINOKI_PIN(0xB, 3), IRQ_CIMIAB3},
};

constexpr Register8 iscr{0xfee014};  // bit n: IRQn senses the edge
constexpr Register8 irq_enables{0xfee015};
constexpr Register8 irq_flags{0xfee016};
constexpr uint8_t tcr_interrupt_on_capture = 0x80;
constexpr uint8_t tcr_slowest_clock = 0x03;
constexpr uint8_t tcsr_captured = 0x80;
constexpr uint8_t tcsr_capture_enable = 0x10;

}  // namespace

ER_ID edge_start(unsigned pin, HinokiEdge edge) {
  for (const EdgeSource& source : edge_sources) {
    if (source.pin != pin) continue;
    if (source.is_irq()) {
      if (edge != HINOKI_EDGE_FALLING) return E_NOSPT;
      iscr.update(0, source.irq_bit());
      irq_flags.update(source.irq_bit(), 0);
    } else {
      // The OIS bits count rising, falling, both.
      source.tcsr().update(0xff, tcsr_capture_enable | (edge - HINOKI_EDGE_RISING) << 2);
      source.tcr().write(tcr_interrupt_on_capture | tcr_slowest_clock);
    }
    hinoki_interrupt_enable(source.vector, 1);
    return &source - edge_sources;
  }
  return E_NOSPT;
}

void edge_stop(unsigned channel) {
  const EdgeSource& source = edge_sources[channel];
  if (source.is_irq()) {
    irq_enables.update(source.irq_bit(), 0);
  } else {
    source.tcr().write(0);
    source.tcsr().write(0);
  }
}

// Entering the handler has cleared an IRQ's flag.
bool edge_take(unsigned channel, unsigned interrupt) {
  const EdgeSource& source = edge_sources[channel];
  if (interrupt != source.vector) return false;
  if (!source.is_irq()) source.tcsr().update(tcsr_captured, 0);
  return true;
}

}  // namespace hinoki::board
