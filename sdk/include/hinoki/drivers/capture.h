// Measuring pulses with a timer's capture input. These calls are for tasks. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#if !HINOKI_HAS_CAPTURE
#error "this board has no input capture; <hinoki/drivers/board.h> gives HINOKI_HAS_CAPTURE to test"
#endif

/// The least time that the signal must stay high, and low.
#define HINOKI_CAPTURE_SHORTEST_US 100

#ifdef __cplusplus
extern "C" {
#endif

/// One cycle of a signal, from a rising edge to the next.
struct HinokiPulse {
  uint32_t period_us;
  uint32_t high_us;
};

/// Takes a HINOKI_PIN and a timer. E_NOSPT if the pin has no capture input, E_OBJ if either is
/// taken. The app's .cfg file must have `#include <hinoki/drivers/capture.cfg>`.
ER hinoki_capture_open(unsigned pin) HINOKI_NOEXCEPT;
/// Frees them. A task that is measuring gets E_OBJ.
ER hinoki_capture_close(unsigned pin) HINOKI_NOEXCEPT;
/// Measures the next whole cycle, of up to 20 minutes. E_TMOUT if none ends within `limit`. E_QOVR
/// if the edges came too fast to follow.
ER hinoki_capture_measure(unsigned pin, struct HinokiPulse* pulse, TMO limit) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// One cycle of a signal, from a rising edge to the next.
struct Pulse {
  std::chrono::microseconds period;
  std::chrono::microseconds high;
};

/// A timer's capture input.
class CaptureInput : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin and a timer, as hinoki_capture_open does.
  Status open() const { return Status(hinoki_capture_open(pin())); }
  /// Frees them.
  Status close() const { return Status(hinoki_capture_close(pin())); }
  /// Measures the next whole cycle, as hinoki_capture_measure does.
  Result<Pulse> measure(Timeout limit) const {
    using std::chrono::microseconds;
    HinokiPulse pulse{};
    const ER code = hinoki_capture_measure(pin(), &pulse, limit.tmo());
    return detail::result(code, Pulse{microseconds(pulse.period_us), microseconds(pulse.high_us)});
  }
};

}  // namespace hinoki
}
#endif
