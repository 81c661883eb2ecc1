#include "simulator/core/device.h"

#include "simulator/core/board.h"
#include "support/error.h"

namespace hinoki::simulator {

std::uint64_t Context::states_per_second() const { return board_.states_per_second(); }

States Context::states_in(Duration time) const { return board_.states_in(time); }

Pin Context::pin(std::string_view name) const { return board_.pin(name); }

void Context::drive(Pin pin, Drive drive) {
  board_.drive({pin, device_, device_at(device_).rank(), drive, 0});
}

void Context::drive(Pin pin, Volts volts) {
  board_.drive({pin, device_, device_at(device_).rank(), Drive::analogue, volts.value});
}

Level Context::level(Pin pin) {
  // The drivers of a pin that has a listener make every edge in time.
  if (!has_listener(pin)) board_.touch_drivers(pin);
  return board_.pins_->signal(pin).level;
}

Volts Context::volts(Pin pin) {
  board_.touch_drivers(pin);
  return {board_.pins_->signal(pin).volts};
}

void Context::listen(Pin pin, bool on) {
  board_.touch_drivers(pin);
  board_.pins_.change().listen({pin, device_}, on);
}

bool Context::has_listener(Pin pin) const { return !board_.pins_->listeners(pin).empty(); }

Queue Context::add_queue(std::string_view name, QueueKind kind) {
  for (const Board::OwnedQueue& each : board_.layout_->queues) {
    if (each.info.name == name) throw Error("the board has a queue '{}' already", name);
  }
  board_.layout_.change().queues.push_back({{std::string(name), kind}, device_});
  return board_.queues_.add();
}

void Context::post(Queue queue, Payload payload) {
  board_.queues_.post(queue, {board_.time_of(now_), std::move(payload)});
}

std::uint32_t Context::read(std::uint32_t address, unsigned size) {
  return board_.read(address, size, address);
}

void Context::write(std::uint32_t address, unsigned size, std::uint32_t value) {
  board_.write(address, size, value);
}

void Context::memory_changed() { board_.memory_changed_ = true; }

bool Context::write_storage(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh) {
  return board_.power().write(old, fresh);
}

const Device& Context::device_at(std::uint16_t index) const { return *board_.slots_[index].device; }

Device& Context::self() { return board_.touch(device_); }

}  // namespace hinoki::simulator
