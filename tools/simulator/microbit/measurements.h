// The peripherals that work for a while and then give a value: the ADC, TEMP and the RNG.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// The first task starts it, the second stops it, and the first event tells that the value is
/// there.
class Measurement : public Peripheral<> {
 public:
  using Peripheral::Peripheral;

  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& /*board*/) const override { return done_at_; }

 protected:
  static constexpr std::uint32_t result = 0x508;

  struct Outcome {
    Duration time;
    std::uint32_t value;
  };

  virtual Outcome measure(Context& board) = 0;
  [[nodiscard]] virtual bool repeats() const { return false; }
  [[nodiscard]] bool is_busy() const { return done_at_ != never; }

 private:
  void restart(Context& /*board*/) override { done_at_ = never; }
  bool trigger(Context& board, std::uint32_t task) override;
  void begin(Context& board);

  States done_at_ = never;
  std::uint32_t value_ = 0;
};

/// It is exact, and samples its input as the conversion starts.
class Adc : public Measurement {
 public:
  Adc(const Site& site, double supply_volts)
      : Measurement(site, settings), supply_volts_(supply_volts) {}

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;

 private:
  enum Offset : std::uint16_t { busy = 0x400, enable = 0x500, config = 0x504 };
  static constexpr auto settings =
      std::to_array<Setting>({{enable, 3}, {config, 0x3FF7F, 0x18}, {result, 0}});

  Outcome measure(Context& board) override;
  double input_volts(Context& board) const;
  double reference_volts(Context& board) const;

  double supply_volts_;
};

/// The chip is always at 25 degrees.
class DieThermometer : public Measurement {
 public:
  explicit DieThermometer(const Site& site) : Measurement(site, settings) {}

 private:
  /// The remedy for an erratum writes to the first.
  static constexpr auto settings = std::to_array<Setting>({{0x504}, {result, 0}});

  Outcome measure(Context& board) override;
};

/// Its bytes are the same in every run, but go on through resets.
class RandomGenerator : public Measurement {
 public:
  explicit RandomGenerator(const Site& site) : Measurement(site, settings) {}

 private:
  static constexpr std::uint32_t config = 0x504;
  static constexpr auto settings = std::to_array<Setting>({{config, 1}, {result, 0}});

  Outcome measure(Context& board) override;
  [[nodiscard]] bool repeats() const override { return !has_short(0); }

  std::uint64_t seed_ = 0;
};

}  // namespace hinoki::simulator::microbit
