// How time, pin changes and interrupts pass between a board's devices.

#include "simulator/core/board.h"

#include <algorithm>
#include <bit>

namespace hinoki::simulator {
namespace {

__extension__ using Product = unsigned __int128;

}  // namespace

States Board::states_in(Duration time) const {
  const auto nanoseconds = static_cast<Product>(std::max(time, Duration::zero()).count());
  return static_cast<States>((nanoseconds * states_per_second() + std::nano::den - 1) /
                             std::nano::den);
}

Duration Board::time_of(States states) const {
  return Duration(
      static_cast<Duration::rep>(Product{states} * std::nano::den / states_per_second()));
}

Device& Board::touch(std::uint16_t index, bool event_due) {
  Slot& slot = slots_[index];
  Device& device = slot.unshared();
  if (!std::exchange(slot.touched, true)) touched_.push_back(index);
  if (slot.time != now_ || event_due) {
    Context context = context_of(index);
    device.advance(context, std::exchange(slot.time, now_));
  }
  return device;
}

void Board::reset(ResetKind kind) {
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Context context = context_of(index);
    touch(index).reset(context, kind);
  }
}

void Board::catch_up(States now) {
  // A model that breaks the rule for `next_event` must not hang the run.
  constexpr unsigned most_rounds = 100'000;
  unsigned rounds = 0;
  for (settle(); next_event_ <= now; settle()) {
    rounds = next_event_ > now_ ? 0 : rounds + 1;
    if (rounds == most_rounds) fault("a device's events keep time from passing");
    now_ = std::max(now_, next_event_);
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (slots_[index].next_event <= now_) touch(index, true);
    }
    if (queues_.next_delivery() <= now_) {
      const Queues::Delivery delivery = queues_.deliver();
      const std::uint16_t owner = layout_->queues[static_cast<std::size_t>(delivery.queue)].device;
      Context context = context_of(owner);
      touch(owner).receive(context, delivery.queue, delivery.payload);
      rounds = 0;
    }
  }
}

/// Passes on what the touched devices did to pins, and asks them what they will do next.
void Board::settle() {
  constexpr unsigned most_changes = 100'000;
  for (unsigned changes = 0; pins_->has_news(); ++changes) {
    const std::optional<Pin> pin = pins_.change().take_news();
    if (!pin) break;
    if (changes == most_changes) fault("the pin {} never settles", pin_names()[*pin - Pin{}]);
    announce(*pin);
  }

  bool times_changed = next_event_ <= now_;
  bool requests_changed = false;
  for (const std::uint16_t index : touched_) {
    Slot& slot = slots_[index];
    const States event = slot.device->next_event(context_of(index));
    const std::uint32_t requests = slot.device->requests();
    times_changed |= std::exchange(slot.next_event, event) != event;
    requests_changed |= std::exchange(slot.requests, requests) != requests;
    slot.touched = false;
  }
  touched_.clear();

  if (times_changed) {
    next_event_ = queues_.next_delivery();
    for (const Slot& slot : slots_) next_event_ = std::min(next_event_, slot.next_event);
  }
  if (requests_changed) {
    lines_ = 0;
    for (const std::uint16_t index : layout_->interrupting) {
      lines_ |= std::uint64_t{slots_[index].requests} << slots_[index].lines.first;
    }
    if (controller_latches_) {
      static_cast<InterruptController&>(slots_[*controller_].unshared()).lines_changed(lines_);
    }
  }
}

void Board::announce(Pin pin) {
  if (pins_->signal(pin).shorted) {
    fault("short circuit: two outputs drive the pin {} to different levels",
          pin_names()[pin - Pin{}]);
  }
  // A listener may change the list, so each is looked up afresh. They are in the devices' order.
  for (unsigned least = 0;;) {
    const std::span<const Pins::Listener> all = pins_->listeners(pin);
    const auto next = std::find_if(all.begin(), all.end(),
                                   [&](const auto& each) { return each.device >= least; });
    if (next == all.end()) return;
    const std::uint16_t device = next->device;
    least = device + 1;
    Context context = context_of(device);
    touch(device).pin_changed(context, pin);
  }
}

void Board::drive(const Pins::Driver& driver) {
  if (!pins_->has(driver)) pins_.change().drive(driver);
}

void Board::touch_drivers(Pin pin) {
  for (std::size_t place = 0; place < pins_->drivers(pin).size(); ++place) {
    touch(pins_->drivers(pin)[place].device);
  }
}

void Board::acknowledge(unsigned number) {
  Context context = context_of(*controller_);
  static_cast<InterruptController&>(touch(*controller_)).acknowledge(context, number);
}

std::optional<Request> Board::tick() const {
  std::uint64_t armed = 0;
  for (const std::uint16_t index : layout_->interrupting) {
    armed |= std::uint64_t{slots_[index].device->armed()} << slots_[index].lines.first;
  }
  if (armed == 0) return std::nullopt;
  return controller().request_of(std::countr_zero(armed));
}

bool Board::force(unsigned number) {
  if (!controller_) return false;
  if (const std::optional<unsigned> line = controller().line_of(number)) {
    for (const std::uint16_t index : layout_->interrupting) {
      const unsigned own = *line - slots_[index].lines.first;
      Context context = context_of(index);
      if (own < slots_[index].lines.count && touch(index).force(context, own)) return true;
    }
  }
  return static_cast<InterruptController&>(touch(*controller_)).raise(number);
}

}  // namespace hinoki::simulator
