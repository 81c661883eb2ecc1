// PWM and capture, on channels 1 and 2 of the 16-bit timer. Each does one or the other: PWM on its
// pin A (PA4, PA6) or capture on its pin B (PA5, PA7). Channel 1 is also the spare timer.
#include "drivers/chip.h"
#include "drivers/pwm_period.h"

namespace hinoki::board {
namespace {

constexpr Register8 tstr{0xffff60};
constexpr Register8 tmdr{0xffff62};
// In both, a channel's flag is at its number, and its enable four bits higher.
constexpr Register8 tisrb{0xffff65};
constexpr Register8 tisrc{0xffff66};
constexpr uint8_t tcr_clear_on_gra = 0x20;
constexpr uint8_t tcr_clock_by_8 = 0x03;
constexpr uint8_t tior_no_pins = 0x88;
constexpr uint8_t tior_capture_rising = tior_no_pins | 0x40;
constexpr uint8_t tior_capture_falling = tior_no_pins | 0x50;

// The drivers' channel 0 is the timer's channel 1.
class TimerChannel {
 public:
  explicit TimerChannel(unsigned channel)
      : base_(0xffff70 + 8 * channel), bit_(channel == 0 ? 0x02 : 0x04) {}

  uint8_t bit() const { return bit_; }
  uint8_t enable_bit() const { return bit_ << 4; }
  Register8 tcr() const { return Register8{base_}; }
  Register8 tior() const { return Register8{base_ + 1}; }
  Register16 tcnt() const { return Register16{base_ + 2}; }
  Register16 gra() const { return Register16{base_ + 4}; }
  Register16 grb() const { return Register16{base_ + 6}; }

  void run() const { tstr.update(0, bit_); }
  void pause() const { tstr.update(bit_, 0); }

 private:
  uintptr_t base_;
  uint8_t bit_;
};

TimerUse last_timer_use;
uint16_t overflow_counts[HINOKI_CAPTURE_CHANNELS];

TimerUse& use_of(unsigned channel) { return channel == 0 ? spare_timer_use : last_timer_use; }

ER_ID free_channel_at(unsigned pin, unsigned first_pin) {
  if (pin != first_pin && pin != first_pin + 2) return E_NOSPT;
  const unsigned channel = (pin - first_pin) / 2;
  return use_of(channel) == TimerUse::none ? static_cast<ER_ID>(channel) : E_OBJ;
}

uint32_t extended_count(unsigned channel) {
  const TimerChannel timer(channel);
  uint16_t count = timer.tcnt().read();
  if ((tisrc.read() & timer.bit()) != 0) {
    tisrc.update(timer.bit(), 0);
    ++overflow_counts[channel];
    count = timer.tcnt().read();
  }
  return uint32_t{overflow_counts[channel]} << 16 | count;
}

}  // namespace

ER_ID pwm_claim(unsigned pin, uint32_t hertz, uint32_t& period) {
  const ER_ID channel = free_channel_at(pin, HINOKI_PIN(0xA, 4));
  if (channel < 0) return channel;
  const drivers::PwmPeriod chosen(hertz, HINOKI_CLOCK_HZ, /*most_shift=*/3);
  if (chosen.counts == 0) return E_PAR;
  use_of(channel) = TimerUse::driver;
  period = chosen.counts;
  const TimerChannel timer(channel);
  timer.tcr().write(tcr_clear_on_gra | chosen.shift);
  timer.gra().write(period - 1);
  return channel;
}

void pwm_release(unsigned channel) { use_of(channel) = TimerUse::none; }

// The pin rises as the counter leaves GRA, and falls as it leaves GRB.
void pwm_start(unsigned channel, unsigned /*pin*/, uint32_t high) {
  const TimerChannel timer(channel);
  timer.grb().write(high - 1);
  timer.tcnt().write(timer.gra().read());
  tmdr.update(0, timer.bit());
  timer.run();
}

// GRB has no buffer. Moved behind the counter, it would leave the pin high for a whole period.
void pwm_change(unsigned channel, uint32_t high) {
  const TimerChannel timer(channel);
  const uint16_t old_end = timer.grb().read();
  const uint16_t new_end = high - 1;
  timer.pause();
  const uint16_t count = timer.tcnt().read();
  const bool is_overdue = count <= old_end && count > new_end;
  timer.grb().write(is_overdue ? count : new_end);
  timer.run();
  if (!is_overdue) return;
  // Longer than one count.
  timer.tcnt().read();
  timer.tcnt().read();
  timer.grb().write(new_end);
}

void pwm_stop(unsigned channel) {
  const TimerChannel timer(channel);
  tmdr.update(timer.bit(), 0);
  timer.pause();
}

ER_ID capture_claim(unsigned pin) {
  const ER_ID channel = free_channel_at(pin, HINOKI_PIN(0xA, 5));
  if (channel < 0) return channel;
  use_of(channel) = TimerUse::driver;
  const TimerChannel timer(channel);
  timer.tcr().write(tcr_clock_by_8);
  timer.run();
  // Above the tick, unless direct handlers have that priority to themselves.
  hinoki_interrupt_enable(channel == 0 ? IRQ_IMIB1 : IRQ_IMIB2,
                          HINOKI_DIRECT_INTERRUPT_COUNT != 0 ? 1 : 2);
  return channel;
}

void capture_release(unsigned channel) {
  TimerChannel(channel).pause();
  use_of(channel) = TimerUse::none;
}

bool capture_arm(unsigned channel, bool rising) {
  const TimerChannel timer(channel);
  timer.tior().write(rising ? tior_capture_rising : tior_capture_falling);
  const bool was_pending = (tisrb.read() & timer.bit()) != 0;
  tisrb.update(timer.bit(), timer.enable_bit());
  tisrc.update(0, timer.enable_bit());
  return was_pending;
}

void capture_disarm(unsigned channel) {
  const TimerChannel timer(channel);
  timer.tior().write(tior_no_pins);
  tisrb.update(timer.enable_bit(), 0);
  tisrc.update(timer.enable_bit(), 0);
}

bool capture_take(unsigned channel, uint32_t& time) {
  const TimerChannel timer(channel);
  const bool has_come = (tisrb.read() & timer.bit()) != 0;
  if (has_come) tisrb.update(timer.bit(), 0);
  const uint16_t latched = timer.grb().read();
  const uint32_t now = extended_count(channel);
  if (has_come) time = now - static_cast<uint16_t>(now - latched);
  return has_come;
}

}  // namespace hinoki::board
