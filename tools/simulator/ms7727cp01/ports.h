#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "simulator/core/bits.h"
#include "simulator/core/board.h"

namespace hinoki::simulator::ms7727cp01 {

/// One of the SH7727's ports. An input that floats reads high, and any other pin reads as written.
class Port : public Device {
 public:
  struct Facts {
    std::string_view name;
    std::uint16_t initial_control;
    bool is_input_only = false;
    /// Its bits 0 and 4 each stand for a transmit pin, and read the receive pin beside it.
    bool is_serial = false;
  };

  /// Adds its eight pins, such as PTC0 to PTC7.
  Port(Board& board, const Facts& facts)
      : facts_(facts), first_pin_(board.add_pins(facts.name, 8)) {
    if (facts.is_serial) receive_pins_ = {board.add_pin("RXD0"), board.add_pin("RXD2")};
  }
  /// `place` counts the ports in the order of their registers.
  static std::vector<Span> spans(unsigned place) {
    return {{0x04000100 + 2 * place, 2, control, Span::Fit::exact, 2, 2, "a port's control"},
            {0x04000120 + 2 * place, 1, data, Span::Fit::exact, 1, 1, "a port's data"}};
  }

  void reset(Context& board, ResetKind /*kind*/) override {
    control_ = facts_.initial_control;
    data_ = 0;
    drive(board);
  }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned /*size*/) override {
    if (offset == control) return control_;
    std::uint32_t value = data_;
    for (unsigned pin = 0; pin < 8; ++pin) {
      const bool receives = facts_.is_serial && pin % 4 == 0;
      if (mode(pin) < input_pulled_up && !receives) continue;
      const Pin sensed = receives ? receive_pins_[pin / 4] : first_pin_ + pin;
      value = with_bits(value, 1U << pin, board.level(sensed) != Level::low);
    }
    return value;
  }
  void write(Context& board, std::uint32_t offset, unsigned /*size*/,
             std::uint32_t value) override {
    (offset == control ? control_ : data_) = value;
    drive(board);
  }
  [[nodiscard]] Rank rank() const override { return Rank::selector; }

 private:
  enum Offset : std::uint8_t { control = 0, data = 2 };
  enum Mode : std::uint8_t { other_function, output, input_pulled_up, input };

  [[nodiscard]] Mode mode(unsigned pin) const { return static_cast<Mode>(control_ >> 2 * pin & 3); }
  void drive(Context& board) const {
    for (unsigned pin = 0; pin < 8; ++pin) {
      const Drive driven = facts_.is_input_only ? Drive::floating : push_pull(bit(data_, pin));
      const std::array drives{Drive::released, driven, Drive::pull_up, Drive::floating};
      board.drive(first_pin_ + pin, drives[mode(pin)]);
    }
  }

  Facts facts_;
  Pin first_pin_;
  std::array<Pin, 2> receive_pins_{};
  std::uint32_t control_ = 0;
  std::uint32_t data_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
