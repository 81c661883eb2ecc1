// Edges on PINT8-15. Those sense only levels, so each waits for the level that its pin lacks.
#include "../drivers.h"
#include "drivers/chip.h"

namespace hinoki::board {
namespace {

constexpr unsigned first_pint = 8;
constexpr unsigned edge_priority = 6;
constexpr uint8_t pint_pins[HINOKI_EDGE_CHANNELS] = HINOKI_PINT8_15_PINS;

struct Sensing {
  HinokiEdge wanted;
  bool was_high;
};

Sensing sensings[HINOKI_EDGE_CHANNELS];

void await_change(unsigned channel, bool is_high) {
  sensings[channel].was_high = is_high;
  enable_port_interrupt(first_pint + channel, !is_high);
}

}  // namespace

ER_ID edge_start(unsigned pin, HinokiEdge edge) {
  for (unsigned channel = 0; channel < HINOKI_EDGE_CHANNELS; ++channel) {
    if (pint_pins[channel] != pin) continue;
    sensings[channel].wanted = edge;
    await_change(channel, Pin(pin).read());
    hinoki_interrupt_enable(INHNO_PINT8_15, edge_priority);
    return channel;
  }
  return E_NOSPT;
}

void edge_stop(unsigned channel) { disable_port_interrupt(first_pint + channel); }

bool edge_take(unsigned channel, unsigned /*interrupt*/) {
  const bool is_high = Pin(pint_pins[channel]).read();
  if (is_high == sensings[channel].was_high) return false;
  await_change(channel, is_high);
  return (sensings[channel].wanted & (is_high ? HINOKI_EDGE_RISING : HINOKI_EDGE_FALLING)) != 0;
}

}  // namespace hinoki::board
