// Edges and capture. The tick's timer counts microseconds freely, and has a register to spare.
#include "gpiote.h"

namespace hinoki::board {
namespace {

constexpr uintptr_t tick_timer_capture_3 = 0x4000804c;
constexpr Register32 tick_timer_cc_3{0x4000854c};

bool is_capturing;
uint8_t capture_pin;
uint8_t capture_gpiote;

}  // namespace

ER_ID edge_start(unsigned pin, HinokiEdge edge) {
  const ER_ID channel = Gpiote::claim();
  if (channel < 0) return channel;
  Gpiote(channel).sense(pin, edge);
  Gpiote(channel).enable_interrupt();
  hinoki_interrupt_enable(INHNO_GPIOTE, Gpiote::priority);
  return channel;
}

void edge_stop(unsigned channel) {
  Gpiote(channel).stop();
  Gpiote(channel).release();
}

bool edge_take(unsigned channel, unsigned /*interrupt*/) { return Gpiote(channel).take_event(); }

ER_ID capture_claim(unsigned pin) {
  const ER_ID gpiote = is_capturing ? E_OBJ : Gpiote::claim();
  if (gpiote < 0) return E_OBJ;
  is_capturing = true;
  capture_pin = pin;
  capture_gpiote = gpiote;
  ppi::connect(ppi::capture_channel, Gpiote(gpiote).event_address(), tick_timer_capture_3);
  hinoki_interrupt_enable(INHNO_GPIOTE, Gpiote::priority);
  return 0;
}

void capture_release(unsigned /*channel*/) {
  ppi::chenclr.write(1U << ppi::capture_channel);
  Gpiote(capture_gpiote).release();
  is_capturing = false;
}

bool capture_arm(unsigned /*channel*/, bool rising) {
  const Gpiote input(capture_gpiote);
  const bool was_pending = input.event().happened();
  input.sense(capture_pin, rising ? HINOKI_EDGE_RISING : HINOKI_EDGE_FALLING);
  input.enable_interrupt();
  return was_pending;
}

void capture_disarm(unsigned /*channel*/) { Gpiote(capture_gpiote).stop(); }

bool capture_take(unsigned /*channel*/, uint32_t& time) {
  if (!Gpiote(capture_gpiote).take_event()) return false;
  time = tick_timer_cc_3.read();
  return true;
}

}  // namespace hinoki::board
