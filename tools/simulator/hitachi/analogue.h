// The A/D and D/A converters, which the H8/3069F and the SH7727 have alike.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "simulator/core/bits.h"
#include "simulator/core/device.h"
#include "simulator/hitachi/status_flags.h"

namespace hinoki::simulator::hitachi {

/// Eight inputs of 10 bits. It is exact, and samples an input as its conversion starts.
class Adc : public Device {
 public:
  /// The high and low bytes of ADDRA to ADDRD come first.
  enum Register : std::uint8_t { adcsr = 8, adcr, register_count };

  struct Variant {
    /// The pin of AN0, which the others follow.
    std::string_view first_pin;
    /// The inputs below this one do not exist.
    unsigned first_channel;
    double reference_volts;
    /// For each value of CKS: the time of the first conversion, and of those that follow it.
    std::array<States, 2> first_time;
    std::array<States, 2> later_time;
    std::uint8_t initial_adcr;
    /// The bit of ADCR that makes a group of channels repeat, or 0 if it always does.
    std::uint8_t repeat_bit;
  };

  /// `variant` must outlive the board.
  explicit Adc(const Variant& variant) : variant_(&variant) {}

  void connect(Context& board) override { first_pin_ = board.pin(variant_->first_pin); }
  void reset(Context& /*board*/, ResetKind /*kind*/) override {
    state_ = {.adcr = variant_->initial_adcr};
  }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override {
    return (state_.settings & interrupt_enable) != 0 && state_.status.has(ended) ? 1 : 0;
  }

  /// Starts it, if ADCR allows that.
  void trigger(Context& board);

 private:
  // ADCSR.
  static constexpr std::uint8_t ended = 0x80;
  static constexpr std::uint8_t interrupt_enable = 0x40;
  static constexpr std::uint8_t started = 0x20;
  static constexpr std::uint8_t group_mode = 0x10;

  struct State {
    std::uint8_t adcr = 0;
    /// ADCSR without ADF and ADST.
    std::uint8_t settings = 0;
    StatusFlags status{};
    std::array<std::uint16_t, 4> results{};
    /// Reading a high byte keeps its low byte here.
    std::uint8_t latch = 0;
    unsigned channel = 0;
    std::uint16_t sample = 0;
    States done_at = never;
  };

  [[nodiscard]] bool running() const { return state_.done_at != never; }
  [[nodiscard]] bool repeats() const;
  [[nodiscard]] unsigned first_channel() const;
  [[nodiscard]] unsigned last_channel() const { return state_.settings & 7; }
  void start(Context& board);
  void convert(Context& board, unsigned channel, States done_at);

  const Variant* variant_;
  Pin first_pin_{};
  State state_;
};

/// Two outputs of 8 bits, which settle at once.
class Dac : public Device {
 public:
  enum Register : std::uint8_t { dadr0, dadr1, dacr, register_count };

  /// The names must outlive the board.
  Dac(std::array<std::string_view, 2> pins, double reference_volts)
      : names_(pins), reference_volts_(reference_volts) {}

  void connect(Context& board) override { pins_ = {board.pin(names_[0]), board.pin(names_[1])}; }
  void reset(Context& board, ResetKind /*kind*/) override {
    registers_ = {};
    write(board, dacr, 1, 0);
  }
  std::uint32_t read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) override {
    return registers_[offset];
  }
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  [[nodiscard]] Rank rank() const override { return Rank::peripheral; }

 private:
  std::array<std::string_view, 2> names_;
  double reference_volts_;
  std::array<Pin, 2> pins_{};
  std::array<std::uint8_t, register_count> registers_{};
};

}  // namespace hinoki::simulator::hitachi
