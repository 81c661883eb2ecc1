#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "simulator/messages.h"

namespace hinoki::simulator {

/// Pins that are added together have consecutive numbers.
enum class Pin : std::uint16_t {};

constexpr Pin operator+(Pin first, unsigned count) {
  return static_cast<Pin>(static_cast<unsigned>(first) + count);
}
constexpr unsigned operator-(Pin pin, Pin first) {
  return static_cast<unsigned>(pin) - static_cast<unsigned>(first);
}

/// What one device does to a pin. An open-drain output changes between `low` and `floating`.
enum class Drive : std::uint8_t {
  released,  ///< The device has nothing to do with the pin.
  floating,  ///< It holds the pin as an input, and so keeps devices of lower rank from driving it.
  pull_down,
  pull_up,
  low,
  high,
  analogue,
};

constexpr Drive push_pull(bool high) { return high ? Drive::high : Drive::low; }

/// Inside the chip, a pin belongs to the device of the highest rank that has not released it. The
/// others' outputs are cut off, though their pull resistors still count.
enum class Rank : std::uint8_t {
  outside,     ///< A part. It is wired to the pin, whatever the chip does.
  port,        ///< A port that gives way to peripherals, as the H8's and the nRF51's do.
  peripheral,  ///< Such as a timer's output.
  selector,    ///< A port that must release a pin before a peripheral gets it, as the SH's.
};

/// The electrical state of a board's pins. Devices are known by their places in the board's list.
class Pins {
 public:
  struct Driver {
    Pin pin;
    std::uint16_t device;
    Rank rank;
    Drive drive;
    double volts;
  };
  struct Listener {
    Pin pin;
    std::uint16_t device;
  };
  struct Signal {
    Level level = Level::floating;
    double volts = 0;
    /// Outputs work against each other.
    bool shorted = false;

    bool operator==(const Signal&) const = default;
  };

  explicit Pins(double supply_volts = 0) : supply_volts_(supply_volts) {}

  Pin add();
  [[nodiscard]] const Signal& signal(Pin pin) const { return nets_[pin - Pin{}].present; }
  [[nodiscard]] std::span<const Driver> drivers(Pin pin) const;
  [[nodiscard]] std::span<const Listener> listeners(Pin pin) const;

  /// Whether `drive` would do nothing.
  [[nodiscard]] bool has(const Driver& driver) const;
  void drive(const Driver& driver);
  void listen(const Listener& listener, bool on);

  [[nodiscard]] bool has_news() const { return !changed_.empty(); }
  /// The next pin that differs from what it was when this last gave it.
  std::optional<Pin> take_news();

 private:
  struct Net {
    Signal present;
    Signal announced;
  };

  [[nodiscard]] Signal resolve(Pin pin) const;

  double supply_volts_;
  std::vector<Net> nets_;
  // Both are in the order of their pins.
  std::vector<Driver> drivers_;
  std::vector<Listener> listeners_;
  std::vector<Pin> changed_;
};

}  // namespace hinoki::simulator
