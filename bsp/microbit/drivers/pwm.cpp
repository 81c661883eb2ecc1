// PWM on TIMER2, and then on the spare TIMER1. Two matches each toggle the pin, so one that is
// missed or doubled would invert the wave for good.
#include "drivers/pwm_period.h"
#include "gpiote.h"

namespace hinoki::board {
namespace {

TimerUse last_timer_use;
uint8_t pwm_gpiotes[HINOKI_PWM_CHANNELS];

class PwmTimer {
 public:
  // The uses of its compare registers.
  static constexpr unsigned fall = 0;
  static constexpr unsigned end = 1;
  static constexpr unsigned present = 2;

  explicit PwmTimer(unsigned channel) : channel_(channel), base_(0x4000a000 - 0x1000 * channel) {}

  TimerUse& use() const { return channel_ == 0 ? last_timer_use : spare_timer_use; }
  Gpiote output() const { return Gpiote(pwm_gpiotes[channel_]); }
  unsigned first_ppi() const { return 3 * channel_; }
  uint32_t fall_ppi_bit() const { return 1U << first_ppi(); }

  Register32 at(unsigned offset) const { return Register32{base_ + offset}; }
  Register32 compare(unsigned index) const { return at(0x540 + 4 * index); }
  uintptr_t match_event(unsigned index) const { return base_ + 0x140 + 4 * index; }
  Register32 shorts() const { return at(0x200); }
  Register32 intenclr() const { return at(0x308); }
  Register32 bitmode() const { return at(0x508); }
  Register32 prescaler() const { return at(0x510); }
  // Erratum 73: unless this is 1, its events may not reach the GPIOTE.
  Register32 keep_events() const { return at(0xc0c); }

  void run() const { Task{base_}.trigger(); }
  void pause() const { Task{base_ + 0x004}.trigger(); }
  void clear() const { Task{base_ + 0x00c}.trigger(); }
  uint32_t count() const {
    Task{base_ + 0x040 + 4 * present}.trigger();
    return compare(present).read();
  }

 private:
  unsigned channel_;
  uintptr_t base_;
};

}  // namespace

ER_ID pwm_claim(unsigned /*pin*/, uint32_t hertz, uint32_t& period) {
  const drivers::PwmPeriod chosen(hertz, HINOKI_CLOCK_HZ, /*most_shift=*/9);
  if (chosen.counts == 0) return E_PAR;
  const unsigned channel = last_timer_use == TimerUse::none ? 0 : 1;
  const PwmTimer timer(channel);
  const ER_ID gpiote = timer.use() == TimerUse::none ? Gpiote::claim() : E_OBJ;
  if (gpiote < 0) return E_OBJ;
  timer.use() = TimerUse::driver;
  pwm_gpiotes[channel] = gpiote;
  period = chosen.counts;
  timer.intenclr().write(0xfU << 16);
  timer.bitmode().write(0);
  timer.prescaler().write(chosen.shift);
  timer.compare(PwmTimer::end).write(period);
  timer.shorts().write(1U << PwmTimer::end);
  return channel;
}

void pwm_release(unsigned channel) {
  const PwmTimer timer(channel);
  timer.shorts().write(0);
  timer.output().release();
  timer.use() = TimerUse::none;
}

void pwm_start(unsigned channel, unsigned pin, uint32_t high) {
  const PwmTimer timer(channel);
  const uintptr_t toggle = timer.output().task_address();
  timer.clear();
  timer.compare(PwmTimer::fall).write(high);
  ppi::connect(timer.first_ppi(), timer.match_event(PwmTimer::fall), toggle);
  ppi::connect(timer.first_ppi() + 1, timer.match_event(PwmTimer::end), toggle);
  // Each period begins with its fall enabled, so pwm_change can skip one.
  ppi::group(channel).write(timer.fall_ppi_bit());
  ppi::connect(timer.first_ppi() + 2, timer.match_event(PwmTimer::end),
               ppi::enable_group_task(channel));
  timer.keep_events().write(1);
  timer.output().drive(pin);
  timer.run();
}

void pwm_change(unsigned channel, uint32_t high) {
  const PwmTimer timer(channel);
  timer.pause();
  const uint32_t count = timer.count();
  const bool is_high = (ppi::chenset.read() & timer.fall_ppi_bit()) != 0 &&
                       count < timer.compare(PwmTimer::fall).read();
  if (!is_high || high <= count) ppi::chenclr.write(timer.fall_ppi_bit());
  if (is_high && high <= count) Task{timer.output().task_address()}.trigger();
  timer.compare(PwmTimer::fall).write(high);
  timer.run();
}

void pwm_stop(unsigned channel) {
  const PwmTimer timer(channel);
  timer.pause();
  timer.keep_events().write(0);
  ppi::chenclr.write(7U << timer.first_ppi());
  timer.output().stop();
}

}  // namespace hinoki::board
