#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "simulator/core/copy_on_write.h"
#include "simulator/core/device.h"
#include "simulator/core/power.h"
#include "simulator/core/span.h"

namespace hinoki::simulator {

/// A list of devices, with the addresses, interrupt lines, pins and queues that join them. It is a
/// value, and copies share each device until it changes.
///
/// Time passes only in `advance`, which takes the devices' events in order. What any other call
/// does to pins, requests and events shows after the next `advance`.
class Board {
 public:
  struct Basics {
    std::uint64_t states_per_second;
    double supply_volts;
    /// Throws for an access that reaches no device. `verb` is "read from" or "write to".
    void (*refuse)(const char* verb, std::uint32_t address);
  };

  explicit Board(const Basics& basics) : basics_(basics), pins_(Pins(basics.supply_volts)) {}

  // Making the list. These throw Error for a name or an address that is taken, and leave the board
  // as it was.

  Pin add_pin(std::string name);
  /// Pins whose names are `prefix` and a number, from 0 on. Gives the first.
  Pin add_pins(std::string_view prefix, unsigned count, unsigned digits = 1);

  template <std::derived_from<Device> D>
  Handle<D> add(D device, const std::vector<Span>& spans = {}, Lines lines = {}) {
    const Copier copy = [](const Device& original) -> std::shared_ptr<Device> {
      return std::make_shared<D>(static_cast<const D&>(original));
    };
    const std::uint16_t index =
        add_slot(std::make_shared<D>(std::move(device)), copy, spans, lines);
    if constexpr (std::derived_from<D, InterruptController>) {
      controller_ = index;
      controller_latches_ = D::latches;
    }
    return {index};
  }

  /// As Context's.
  template <class D>
  [[nodiscard]] const D& look_at(Handle<D> handle) const {
    return static_cast<const D&>(*slots_[handle.index].device);
  }
  template <class D, class Action>
  auto with(Handle<D> handle, const Action& action) {
    return context_of(handle.index).with(handle, action);
  }

  [[nodiscard]] const std::vector<std::string>& pin_names() const { return layout_->pin_names; }
  [[nodiscard]] Pin pin(std::string_view name) const;
  [[nodiscard]] double supply_volts() const { return basics_.supply_volts; }

  // Time.

  [[nodiscard]] std::uint64_t states_per_second() const { return basics_.states_per_second; }
  [[nodiscard]] States states_in(Duration time) const;
  [[nodiscard]] Duration time_of(States states) const;
  void reset(ResetKind kind);
  void advance(States now) {
    if (!touched_.empty() || next_event_ <= now) catch_up(now);
    now_ = now;
  }
  [[nodiscard]] States next_event() const { return next_event_; }

  // Registers, by physical address.

  /// The size of the register that holds this byte; 0 if none does.
  [[nodiscard]] unsigned register_size(std::uint32_t address) const;
  /// `shown` is the address as the program gave it, for messages.
  std::uint32_t read(std::uint32_t address, unsigned size, std::uint32_t shown);
  void write(std::uint32_t address, unsigned size, std::uint32_t value, std::uint32_t shown);
  void write(std::uint32_t address, unsigned size, std::uint32_t value) {
    write(address, size, value, address);
  }
  /// Whether a device has called Context::memory_changed since this was last asked.
  bool take_memory_change() { return std::exchange(memory_changed_, false); }

  Power& power() { return power_; }

  // Interrupts.

  [[nodiscard]] Request request() const {
    return controller_ ? controller().select(lines_) : Request{};
  }
  void acknowledge(unsigned number);
  [[nodiscard]] std::optional<Request> tick() const;
  /// False if the chip has no such interrupt.
  bool force(unsigned number);

  // The host's end of the queues. See Machine.

  [[nodiscard]] std::vector<QueueInfo> queues() const;
  [[nodiscard]] Queue queue(std::string_view name) const;
  void open(Queue queue) { queues_.open(queue); }
  void send(Queue queue, States time, Payload payload);
  std::vector<Message> take(Queue queue) { return queues_.take(queue); }
  [[nodiscard]] std::size_t backlog(Queue queue) const;

 private:
  friend class Context;
  using Copier = std::shared_ptr<Device> (*)(const Device&);

  struct Slot {
    std::shared_ptr<Device> device;
    Copier copy;
    Lines lines;
    /// How far it has been advanced.
    States time;
    /// What it last said. These are out of date while it is `touched`.
    States next_event = never;
    std::uint32_t requests = 0;
    bool touched = false;

    Device& unshared() {
      if (device.use_count() > 1) device = copy(*device);
      return *device;
    }
  };
  struct Mapping {
    Span span;
    std::uint16_t device;
  };
  struct OwnedQueue {
    QueueInfo info;
    std::uint16_t device;
  };
  /// What does not change as the board runs.
  struct Layout {
    /// In the order of their addresses.
    std::vector<Mapping> mappings;
    std::vector<std::string> pin_names;
    std::vector<OwnedQueue> queues;
    std::vector<std::uint16_t> interrupting;
  };

  std::uint16_t add_slot(std::shared_ptr<Device> device, Copier copy,
                         const std::vector<Span>& spans, Lines lines);
  void map(const Span& span, std::uint16_t device);
  [[nodiscard]] const Mapping* find(std::uint32_t address) const;
  const Mapping& decode(std::uint32_t address, unsigned size, bool writing,
                        std::uint32_t shown) const;

  Context context_of(std::uint16_t index) { return {*this, index, now_}; }
  /// The device, advanced to the present and no longer shared with a copy of the board.
  Device& touch(std::uint16_t index, bool event_due = false);
  [[nodiscard]] const InterruptController& controller() const {
    return static_cast<const InterruptController&>(*slots_[*controller_].device);
  }
  void catch_up(States now);
  void settle();
  void announce(Pin pin);
  void drive(const Pins::Driver& driver);
  void touch_drivers(Pin pin);

  Basics basics_;
  CopyOnWrite<Layout> layout_;
  std::vector<Slot> slots_;
  std::optional<std::uint16_t> controller_;
  bool controller_latches_ = false;
  CopyOnWrite<Pins> pins_;
  Queues queues_;
  Power power_;

  States now_ = 0;
  States next_event_ = never;
  std::uint64_t lines_ = 0;
  std::vector<std::uint16_t> touched_;
  bool memory_changed_ = false;
};

}  // namespace hinoki::simulator
