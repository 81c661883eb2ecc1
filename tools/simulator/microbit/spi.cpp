#include "simulator/microbit/spi.h"

#include <bit>

namespace hinoki::simulator::microbit {

void Spi::claim_pins(Context& board) {
  for (const std::optional<Pin>& former : {setup_.clock, setup_.output, setup_.input}) {
    if (former) board.drive(*former, Drive::released);
  }
  setup_ = {};
  if (!is_spi()) return;
  setup_ = {.clock = selected_pin(clock_pin),
            .output = selected_pin(output_pin),
            .input = selected_pin(input_pin),
            .idles_high = bit(setting(config), 2),
            .samples_on_second_edge = bit(setting(config), 1),
            .lowest_bit_first = bit(setting(config), 0)};
  if (setup_.input) board.drive(*setup_.input, Drive::floating);
  if (setup_.output) board.drive(*setup_.output, Drive::low);
  if (setup_.clock) board.drive(*setup_.clock, push_pull(setup_.idles_high));
}

void Spi::setting_written(Context& board, std::uint32_t offset) {
  if (offset == enable && setting(enable) == 2) fault("the SPI slave is not modelled");
  if (offset == enable && !is_spi()) {
    shifter_.stop();
    waiting_.reset();
    received_.clear();
  }
  if (offset == txd && is_spi()) {
    if (waiting_) fault("a byte was lost: the SPI's TXD was written while it was full");
    waiting_ = setting(txd);
    shift_next(board);
  } else if (!shifter_.busy()) {
    claim_pins(board);
  }
}

void Spi::shift_next(Context& board) {
  if (!waiting_ || shifter_.busy() || received_.size() == 2) return;
  constexpr std::uint32_t fastest = 0x80000000;  // 8 MHz
  const std::uint32_t rate = setting(frequency);
  if (!std::has_single_bit(rate) || rate < fastest / 64) {
    fault("the SPI's FREQUENCY is {:#010x}, which is none of its rates", rate);
  }
  setup_.half_bit = fastest / rate;
  shifter_.start(board, setup_, *waiting_);
  waiting_.reset();
}

void Spi::advance(Context& board, States /*from*/) {
  const std::optional<std::uint8_t> byte = shifter_.advance(board);
  if (!byte) return;
  received_.push_back(*byte);
  if (received_.size() == 1) {
    setting(rxd) = *byte;
    raise(board, ready);
  }
  shift_next(board);
}

std::uint32_t Spi::read(Context& board, std::uint32_t offset, unsigned size) {
  const std::uint32_t value = Peripheral::read(board, offset, size);
  if (offset != rxd || received_.empty()) return value;
  received_.erase(received_.begin());
  if (!received_.empty()) {
    setting(rxd) = received_.front();
    raise(board, ready);
  }
  shift_next(board);
  return value;
}

}  // namespace hinoki::simulator::microbit
