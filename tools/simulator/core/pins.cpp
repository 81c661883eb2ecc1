#include "simulator/core/pins.h"

#include <algorithm>

namespace hinoki::simulator {
namespace {

/// The first entry that is not before `device`'s entry for `pin`.
template <class Entries>
auto place_on_pin(Entries& entries, Pin pin, unsigned device) {
  return std::partition_point(entries.begin(), entries.end(), [&](const auto& each) {
    return each.pin < pin || (each.pin == pin && each.device < device);
  });
}

template <class Entry>
std::span<const Entry> all_on_pin(const std::vector<Entry>& entries, Pin pin) {
  const auto first = place_on_pin(entries, pin, 0);
  return {first,
          std::find_if(first, entries.end(), [&](const Entry& each) { return each.pin != pin; })};
}

}  // namespace

Pin Pins::add() {
  nets_.emplace_back();
  return static_cast<Pin>(nets_.size() - 1);
}

std::span<const Pins::Driver> Pins::drivers(Pin pin) const { return all_on_pin(drivers_, pin); }

std::span<const Pins::Listener> Pins::listeners(Pin pin) const {
  return all_on_pin(listeners_, pin);
}

bool Pins::has(const Driver& driver) const {
  for (const Driver& each : drivers(driver.pin)) {
    if (each.device == driver.device) {
      return each.drive == driver.drive && each.volts == driver.volts;
    }
  }
  return driver.drive == Drive::released;
}

void Pins::drive(const Driver& driver) {
  const auto place = place_on_pin(drivers_, driver.pin, driver.device);
  if (place != drivers_.end() && place->pin == driver.pin && place->device == driver.device) {
    *place = driver;
  } else {
    drivers_.insert(place, driver);
  }
  Signal& present = nets_[driver.pin - Pin{}].present;
  const Signal resolved = resolve(driver.pin);
  if (resolved != present) changed_.push_back(driver.pin);
  present = resolved;
}

void Pins::listen(const Listener& listener, bool on) {
  const auto place = place_on_pin(listeners_, listener.pin, listener.device);
  const bool is_on =
      place != listeners_.end() && place->pin == listener.pin && place->device == listener.device;
  if (on && !is_on) listeners_.insert(place, listener);
  if (!on && is_on) listeners_.erase(place);
}

Pins::Signal Pins::resolve(Pin pin) const {
  const std::span<const Driver> all = drivers(pin);
  Rank owner = Rank::outside;
  for (const Driver& each : all) {
    if (each.drive != Drive::released) owner = std::max(owner, each.rank);
  }
  std::optional<double> volts;
  bool shorted = false;
  bool pulled_up = false;
  bool pulled_down = false;
  for (const Driver& each : all) {
    pulled_up |= each.drive == Drive::pull_up;
    pulled_down |= each.drive == Drive::pull_down;
    if (each.drive < Drive::low || (each.rank != Rank::outside && each.rank != owner)) continue;
    const double own = each.drive == Drive::high ? supply_volts_ : each.volts;
    shorted |= volts.has_value() && *volts != own;
    volts = own;
  }
  if (!volts && pulled_up == pulled_down) {
    return {Level::floating, pulled_up ? supply_volts_ / 2 : 0};
  }
  const double result = volts.value_or(pulled_up ? supply_volts_ : 0);
  return {result >= supply_volts_ / 2 ? Level::high : Level::low, result, shorted};
}

std::optional<Pin> Pins::take_news() {
  while (!changed_.empty()) {
    const Pin pin = changed_.front();
    changed_.erase(changed_.begin());
    Net& net = nets_[pin - Pin{}];
    if (net.announced == net.present) continue;
    net.announced = net.present;
    return pin;
  }
  return std::nullopt;
}

}  // namespace hinoki::simulator
