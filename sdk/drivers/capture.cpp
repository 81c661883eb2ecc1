// A timer latches the time of one kind of edge, and the handler turns it to the other kind.
#include "drivers/pin_claims.h"

#if HINOKI_HAS_CAPTURE
#include <hinoki/drivers/capture.h>

extern "C" const volatile char hinoki_capture_cfg;

namespace hinoki::drivers {
namespace {

struct Capture {
  static constexpr uint8_t edges_in_a_cycle = 3;

  bool is_open;
  bool is_armed;
  uint8_t pin;
  uint8_t edges;
  uint32_t times[edges_in_a_cycle];
  kernel::Mutex user;
  kernel::Condition ended;
};

constinit Capture captures[HINOKI_CAPTURE_CHANNELS]{};

Capture* capture_of(unsigned pin) {
  for (Capture& capture : captures) {
    if (capture.is_open && capture.pin == pin) return &capture;
  }
  return nullptr;
}

void disarm(Capture& capture) {
  const MaskedScope masked;
  if (capture.is_armed) board::capture_disarm(&capture - captures);
  capture.is_armed = false;
}

// Returns whether the measurement is over, because it is whole or has lost an edge.
bool follow_edge(Capture& capture) {
  const unsigned channel = &capture - captures;
  const MaskedScope masked;
  if (!capture.is_armed || !board::capture_take(channel, capture.times[capture.edges])) {
    return false;
  }
  if (++capture.edges == Capture::edges_in_a_cycle) return true;
  const bool is_high = capture.edges == 1;
  return board::capture_arm(channel, !is_high) || Pin(capture.pin).read() != is_high;
}

uint32_t microseconds_of(uint32_t counts) {
  constexpr uint32_t rate = HINOKI_CAPTURE_COUNTS_PER_MS;
  return counts / rate * 1000 + (counts % rate * 1000 + rate / 2) / rate;
}

ER record_cycle(Capture& capture, unsigned pin, const Limit& limit) {
  const kernel::CriticalSection section;
  if (capture_of(pin) != &capture) return E_OBJ;
  {
    const MaskedScope masked;
    capture.edges = 0;
    capture.is_armed = true;
    board::capture_arm(&capture - captures, true);
  }
  ER error = E_OK;
  while (capture.is_armed && error == E_OK) {
    error = limit.has_passed() ? E_TMOUT : wait_for(capture.ended, limit.left());
  }
  disarm(capture);
  if (capture_of(pin) != &capture) return E_OBJ;
  return error != E_OK || capture.edges == Capture::edges_in_a_cycle ? error : E_QOVR;
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_capture_open(unsigned pin) noexcept {
  static_cast<void>(+hinoki_capture_cfg);
  if (!kernel::task_may_call()) return E_CTX;
  const MaskedScope masked;
  if (const ER error = check_free(pin)) return error;
  const ER_ID channel = board::capture_claim(pin);
  if (channel < 0) return channel;
  captures[channel].is_open = true;
  captures[channel].pin = pin;
  take_pin(pin, PinUse::capture, HINOKI_PIN_INPUT);
  return E_OK;
}

ER hinoki_capture_close(unsigned pin) noexcept {
  if (!kernel::task_may_call()) return E_CTX;
  const kernel::CriticalSection section;
  Capture* const capture = capture_of(pin);
  if (capture == nullptr) return E_OBJ;
  {
    const MaskedScope masked;
    disarm(*capture);
    board::capture_release(capture - captures);
    capture->is_open = false;
    free_pin(pin);
  }
  capture->ended.wake_all();
  return E_OK;
}

ER hinoki_capture_measure(unsigned pin, HinokiPulse* pulse, TMO milliseconds) noexcept {
  if (const ER error = check_call(milliseconds)) return error;
  Capture* const capture = capture_of(pin);
  if (capture == nullptr) return E_OBJ;
  const Limit limit(milliseconds);
  const Lock lock(capture->user, limit);
  if (const ER error = lock.error()) return error;
  if (const ER error = record_cycle(*capture, pin, limit)) return error;

  const uint32_t high = microseconds_of(capture->times[1] - capture->times[0]);
  const uint32_t period = microseconds_of(capture->times[2] - capture->times[0]);
  // A signal that is faster than the handler would pass for one as fast as the handler.
  if (high < HINOKI_CAPTURE_SHORTEST_US || period - high < HINOKI_CAPTURE_SHORTEST_US) {
    return E_QOVR;
  }
  *pulse = {period, high};
  return E_OK;
}

extern "C" void hinoki_capture_handler(VP_INT /*interrupt*/) {
  for (Capture& capture : captures) {
    if (!follow_edge(capture)) continue;
    disarm(capture);
    const kernel::CriticalSection section;
    capture.ended.wake_all();
  }
}
#endif
