// Digital pins, and interrupts on their edges. See docs/drivers.md.
//
// hinoki_gpio_write and hinoki_gpio_read, from <hinoki/board.h>, work the pins.
#pragma once

#include <hinoki/drivers/board.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Takes a HINOKI_PIN. An output starts at the level `high`. E_PAR if the board needs the pin,
/// E_NOSPT if it lacks the mode, E_OBJ if it is taken. Works in every context.
ER hinoki_gpio_open(unsigned pin, enum HinokiPinMode mode, bool high) HINOKI_NOEXCEPT;
/// Stops watching the pin, makes it an input and frees it. A task that waits for an edge gets
/// E_OBJ. For tasks.
ER hinoki_gpio_close(unsigned pin) HINOKI_NOEXCEPT;

/// The changes of level to watch for.
enum HinokiEdge { HINOKI_EDGE_RISING = 1, HINOKI_EDGE_FALLING, HINOKI_EDGE_BOTH };

/// Begins to count the edges of an open input. `handler`, unless it is null, is also called for
/// each, as an interrupt handler. E_NOSPT if the pin cannot sense that edge, E_OBJ if it is watched
/// already, E_NOID if the chip can watch no more pins. For tasks. The app's .cfg file must have
/// `#include <hinoki/drivers/edges.cfg>`.
ER hinoki_gpio_watch(unsigned pin, enum HinokiEdge edge, void (*handler)(VP_INT),
                     VP_INT argument) HINOKI_NOEXCEPT;
/// Gives how many edges have come since the last call, and waits up to `limit` if none has. Edges
/// that come faster than the interrupt is served count as one. E_TMOUT, or E_OBJ if the pin is not
/// watched. For tasks.
ER_UINT hinoki_gpio_wait_edge(unsigned pin, TMO limit) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// A digital output.
class OutputPin : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin, as hinoki_gpio_open does.
  Status open(bool high = false) const {
    return Status(hinoki_gpio_open(pin(), HINOKI_PIN_OUTPUT, high));
  }
  /// Frees it.
  Status close() const { return Status(hinoki_gpio_close(pin())); }
  /// Sets the level. Works in every context.
  void write(bool high) const { hinoki_gpio_write(pin(), high ? 1 : 0); }
};

/// Whether an input has the chip's pull-up resistor.
enum class Pull { none = HINOKI_PIN_INPUT, up = HINOKI_PIN_INPUT_PULL_UP };
/// The changes of level to watch for.
enum class Edge {
  rising = HINOKI_EDGE_RISING,
  falling = HINOKI_EDGE_FALLING,
  both = HINOKI_EDGE_BOTH
};

/// A digital input.
class InputPin : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin, as hinoki_gpio_open does.
  Status open(Pull pull = Pull::none) const {
    return Status(hinoki_gpio_open(pin(), static_cast<HinokiPinMode>(pull), false));
  }
  /// Frees it.
  Status close() const { return Status(hinoki_gpio_close(pin())); }
  /// Whether the level is high. Works in every context.
  bool read() const { return hinoki_gpio_read(pin()) != 0; }
  /// Begins to count edges, as hinoki_gpio_watch does.
  HINOKI_INLINE_ Status watch(Edge edge, void (*handler)(VP_INT) = nullptr,
                              VP_INT argument = {}) const {
    return Status(hinoki_gpio_watch(pin(), static_cast<HinokiEdge>(edge), handler, argument));
  }
  /// How many edges have come since the last call. Waits up to `limit` if none has.
  Result<unsigned> wait_edge(Timeout limit = forever) const {
    return detail::counted<unsigned>(hinoki_gpio_wait_edge(pin(), limit.tmo()));
  }
};

}  // namespace hinoki
}
#endif
