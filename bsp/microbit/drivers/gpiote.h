// The four GPIOTE channels, which edges, PWM and capture share, and the PPI that wires events to
// tasks. Call these masked.
#pragma once

#include "drivers/chip.h"

namespace hinoki::board {

class Gpiote {
 public:
  // Gives a channel, or E_NOID.
  static ER_ID claim() {
    for (int channel = 0; channel < HINOKI_EDGE_CHANNELS; ++channel) {
      if ((taken_ >> channel & 1) != 0) continue;
      taken_ |= 1U << channel;
      return channel;
    }
    return E_NOID;
  }

  explicit Gpiote(unsigned channel) : channel_(channel) {}

  void release() const { taken_ &= ~(1U << channel_); }

  uintptr_t task_address() const { return base + 4 * channel_; }
  uintptr_t event_address() const { return base + 0x100 + 4 * channel_; }
  Event event() const { return Event{event_address()}; }

  // The edge's number is the chip's own code. The event is left as it was.
  void sense(unsigned pin, HinokiEdge edge) const {
    config().write(event_mode | pin << 8 | edge << 16);
  }
  void enable_interrupt() const {
    event().clear();
    Register32{base + 0x304}.write(1U << channel_);
  }
  // The pin begins high, and the task toggles it.
  void drive(unsigned pin) const { config().write(task_mode | pin << 8 | 3 << 16 | 1 << 20); }

  void stop() const {
    Register32{base + 0x308}.write(1U << channel_);
    config().write(0);
    event().clear();
  }

  bool take_event() const {
    if (!event().happened()) return false;
    event().clear();
    return true;
  }

  // Above the tick, so that a slow cyclic handler loses no edge.
  static constexpr unsigned priority = 3;

 private:
  static constexpr uintptr_t base = 0x40006000;
  static constexpr uint32_t event_mode = 1;
  static constexpr uint32_t task_mode = 3;
  static inline uint8_t taken_;

  Register32 config() const { return Register32{base + 0x510 + 4 * channel_}; }

  unsigned channel_;
};

namespace ppi {

// Each PWM output has three channels and a group, by its number. Capture has the next channel.
constexpr unsigned capture_channel = 3 * HINOKI_PWM_CHANNELS;

constexpr uintptr_t base = 0x4001f000;
constexpr Register32 chenset{base + 0x504};
constexpr Register32 chenclr{base + 0x508};
constexpr uintptr_t enable_group_task(unsigned group) { return base + 8 * group; }
constexpr Register32 group(unsigned number) { return Register32{base + 0x800 + 4 * number}; }

inline void connect(unsigned channel, uintptr_t event, uintptr_t task) {
  Register32{base + 0x510 + 8 * channel}.write(event);
  Register32{base + 0x514 + 8 * channel}.write(task);
  chenset.write(1U << channel);
}

}  // namespace ppi
}  // namespace hinoki::board
