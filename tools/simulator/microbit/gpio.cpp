#include "simulator/microbit/gpio.h"

#include <bit>
#include <utility>

namespace hinoki::simulator::microbit {
namespace {

// OUT and DIR are each followed by a register that sets bits, and one that clears them.
constexpr std::uint32_t gpio_out = 0x504;
constexpr std::uint32_t gpio_in = 0x510;
constexpr std::uint32_t gpio_dir = 0x514;
constexpr std::uint32_t pin_cnf = 0x700;

// Places in PIN_CNF.
constexpr unsigned is_output = 0;
constexpr unsigned buffer_is_off = 1;
constexpr unsigned senses_low = 16;
constexpr unsigned senses_at_all = 17;

std::uint32_t after_write(std::uint32_t old, std::uint32_t distance, std::uint32_t value) {
  return distance == 0 ? value : with_bits(old, value, distance == 4);
}

}  // namespace

void Gpio::reset(Context& board, ResetKind /*kind*/) {
  out_ = 0;
  for (unsigned number = 0; number < pin_count; ++number) {
    configure(board, number, 1U << buffer_is_off);
  }
}

std::uint32_t Gpio::directions() const {
  std::uint32_t outputs = 0;
  for (unsigned number = 0; number < pin_count; ++number) {
    outputs = with_bits(outputs, 1U << number, bit(configurations_[number], is_output));
  }
  return outputs;
}

void Gpio::drive(Context& board, unsigned number) const {
  constexpr std::array pulls{Drive::released, Drive::pull_down, Drive::released, Drive::pull_up};
  const std::uint32_t configuration = configurations_[number];
  const bool high = bit(out_, number);
  // DRIVE 4 and 5 leave a 0 to others, and 6 and 7 a 1.
  const bool lets_go = (configuration >> 9 & 3) == (high ? 3 : 2);
  const bool drives = bit(configuration, is_output) && !lets_go;
  board.drive(first_pin_ + number, drives ? push_pull(high) : pulls[configuration >> 2 & 3]);
}

void Gpio::configure(Context& board, unsigned number, std::uint32_t value) {
  const std::uint32_t changed = std::exchange(configurations_[number], value & 0x3070F) ^ value;
  drive(board, number);
  if (bit(changed, senses_at_all)) board.listen(first_pin_ + number, bit(value, senses_at_all));
  sense(board, number);
}

void Gpio::sense(Context& board, unsigned number) {
  const std::uint32_t configuration = configurations_[number];
  const Level wanted = bit(configuration, senses_low) ? Level::low : Level::high;
  const bool met = bit(configuration, senses_at_all) && !bit(configuration, buffer_is_off) &&
                   board.level(first_pin_ + number) == wanted;
  if (std::exchange(detected_, with_bits(detected_, 1U << number, met)) == 0 && met) {
    board.with(gpiote_, [](Gpiote& gpiote, Context& own) { gpiote.detect(own); });
  }
}

std::uint32_t Gpio::read(Context& board, std::uint32_t offset, unsigned /*size*/) {
  if (offset - gpio_out < 12) return out_;
  if (offset - gpio_dir < 12) return directions();
  if (offset - pin_cnf < sizeof configurations_) return configurations_[(offset - pin_cnf) / 4];
  if (offset != gpio_in) refuse_register("read from", base + offset);
  std::uint32_t levels = 0;
  for (unsigned number = 0; number < pin_count; ++number) {
    if (bit(configurations_[number], buffer_is_off)) continue;
    if (board.level(first_pin_ + number) != Level::low) levels |= 1U << number;
  }
  return levels;
}

void Gpio::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  if (offset - gpio_out < 12) {
    const std::uint32_t old = std::exchange(out_, after_write(out_, offset - gpio_out, value));
    for (std::uint32_t rest = old ^ out_; rest != 0; rest &= rest - 1) {
      drive(board, std::countr_zero(rest));
    }
  } else if (offset - gpio_dir < 12) {
    const std::uint32_t old = directions();
    for (std::uint32_t rest = old ^ after_write(old, offset - gpio_dir, value); rest != 0;
         rest &= rest - 1) {
      const unsigned number = std::countr_zero(rest);
      configure(board, number, configurations_[number] ^ 1U << is_output);
    }
  } else if (offset - pin_cnf < sizeof configurations_) {
    configure(board, (offset - pin_cnf) / 4, value);
  } else {
    refuse_register("write to", base + offset);
  }
}

}  // namespace hinoki::simulator::microbit
