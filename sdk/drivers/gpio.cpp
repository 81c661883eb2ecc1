#include "drivers/pin_claims.h"

extern "C" const volatile char hinoki_edges_cfg;

namespace hinoki::drivers {
namespace {

struct Watch {
  bool is_on;
  uint8_t pin;
  uint16_t edges;
  void (*handler)(VP_INT);
  VP_INT argument;
  kernel::Condition changed;
};

constinit Watch watches[HINOKI_EDGE_CHANNELS]{};

Watch* watch_of(unsigned pin) {
  for (Watch& watch : watches) {
    if (watch.is_on && watch.pin == pin) return &watch;
  }
  return nullptr;
}

void serve_edge(unsigned channel, unsigned interrupt) {
  Watch& watch = watches[channel];
  {
    const MaskedScope masked;
    if (!board::edge_take(channel, interrupt)) return;
    if (watch.edges != UINT16_MAX) ++watch.edges;
  }
  if (watch.handler != nullptr) watch.handler(watch.argument);
  const kernel::NestedCriticalSection section;
  watch.changed.wake_all();
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_gpio_open(unsigned pin, HinokiPinMode mode, bool high) noexcept {
  const MaskedScope masked;
  if (const ER error = check_free(pin, mode)) return error;
  take_pin(pin, PinUse::gpio, mode, high);
  return E_OK;
}

ER hinoki_gpio_close(unsigned pin) noexcept {
  if (!kernel::task_may_call()) return E_CTX;
  const kernel::CriticalSection section;
  Watch* const watch = watch_of(pin);
  {
    const MaskedScope masked;
    if (!is_used_for(pin, PinUse::gpio)) return E_OBJ;
    if (watch != nullptr) {
      board::edge_stop(watch - watches);
      watch->is_on = false;
    }
    free_pin(pin);
  }
  if (watch != nullptr) watch->changed.wake_all();
  return E_OK;
}

ER hinoki_gpio_watch(unsigned pin, HinokiEdge edge, void (*handler)(VP_INT),
                     VP_INT argument) noexcept {
  static_cast<void>(+hinoki_edges_cfg);
  if (!kernel::task_may_call()) return E_CTX;
  if (edge < HINOKI_EDGE_RISING || edge > HINOKI_EDGE_BOTH) return E_PAR;
  const MaskedScope masked;
  if (!is_used_for(pin, PinUse::gpio) || watch_of(pin) != nullptr) return E_OBJ;
  const ER_ID channel = board::edge_start(pin, edge);
  if (channel < 0) return channel;
  Watch& watch = watches[channel];
  watch.is_on = true;
  watch.pin = pin;
  watch.edges = 0;
  watch.handler = handler;
  watch.argument = argument;
  return E_OK;
}

ER_UINT hinoki_gpio_wait_edge(unsigned pin, TMO milliseconds) noexcept {
  if (const ER error = check_call(milliseconds)) return error;
  const Limit limit(milliseconds);
  const kernel::CriticalSection section;
  for (;;) {
    Watch* const watch = watch_of(pin);
    if (watch == nullptr) return E_OBJ;
    if (const ER_UINT edges = watch->edges) {
      watch->edges = 0;
      return edges;
    }
    if (limit.has_passed()) return E_TMOUT;
    if (const ER error = wait_for(watch->changed, limit.left())) return error;
  }
}

extern "C" void hinoki_edge_handler(VP_INT interrupt) {
  for (unsigned channel = 0; channel < HINOKI_EDGE_CHANNELS; ++channel) {
    if (watches[channel].is_on) serve_edge(channel, reinterpret_cast<uintptr_t>(interrupt));
  }
}
