// The typed handles. apps/tests/drivers tests the calls beneath them.
#include <hinoki/drivers/task_watchdog.h>
#include <hinoki/report.h>
#include <sys/time.h>

#include "devices.h"
#if HINOKI_HAS_DAC
#include <hinoki/drivers/dac.h>
#endif
#if HINOKI_HAS_PWM
#include <hinoki/drivers/capture.h>
#include <hinoki/drivers/pwm.h>
#endif

HINOKI_TEST(an_output_wakes_an_input) {
  const Opened driver(output, true);
  const Opened sensor(input);
  HINOKI_CHECK(input.read() && input.watch(hinoki::Edge::falling));
  HINOKI_CHECK(input.wait_edge(2ms).timed_out());
  output.write(false);
  HINOKI_CHECK_EQ(input.wait_edge(2ms).value(), 1);
}

HINOKI_TEST(a_stop_request_ends_a_drivers_wait) {
  const Opened sensor(input);
  HINOKI_CHECK(input.watch(hinoki::Edge::both));
  start_helper([] { input.wait_edge().check(); });
  HINOKI_CHECK(!is_dormant(HELPER) && hinoki::Task(HELPER).request_stop());
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(calls_that_may_wait_are_refused_where_they_could_not) {
  const Opened converter(quarter);
  const Opened bus(i2c);
  dis_dsp();
  HINOKI_CHECK(quarter.read() == E_CTX && i2c.probe(sensor_address) == E_CTX);
  ena_dsp();
  HINOKI_CHECK_EQ(quarter.read_millivolts().value(), HINOKI_ANALOG_MILLIVOLTS / 4);
}

#if HINOKI_HAS_DAC
HINOKI_TEST(an_analogue_output_has_a_range) {
  constexpr hinoki::AnalogOutput level(DAC_PIN);
  const Opened converter(level);
  HINOKI_CHECK(level.write(HINOKI_DAC_MAX) && level.write_millivolts(HINOKI_ANALOG_MILLIVOLTS));
  HINOKI_CHECK(level.write(HINOKI_DAC_MAX + 1) == E_PAR);
}
#endif

#if HINOKI_HAS_PWM
HINOKI_TEST(a_capture_input_measures_a_wave) {
  constexpr hinoki::PwmOutput wave(PWM_PIN);
  constexpr hinoki::CaptureInput meter(CAPTURE_PIN);
  const Opened source(wave, 50);
  const Opened sink(meter);
  HINOKI_CHECK(wave.set_duty(1500, 20'000));
  const hinoki::Pulse pulse = meter.measure(50ms).value();
  HINOKI_CHECK(pulse.period == 20ms && pulse.high == 1500us);
}
#endif

HINOKI_TEST(both_buses_carry_bytes) {
  const Opened first(i2c);
  const Opened second(spi);
  check_sensor();
  check_spi_loop();
  const uint8_t limit_register[] = {3};
  uint8_t found[] = {0};
  HINOKI_CHECK(i2c.write(sensor_address, limit_register) && i2c.read(sensor_address, found));
  HINOKI_CHECK_EQ(found[0], 80);
  HINOKI_CHECK(spi.write(limit_register, found) && spi.read(limit_register, found));
  HINOKI_CHECK_EQ(found[0], 0xff);
}

#ifdef LINE
HINOKI_TEST(a_port_hears_itself) {
  constexpr hinoki::Serial line(LINE);
  const Opened port(line,
                    hinoki::SerialFormat{.baud = 19200, .parity = hinoki::Parity::odd, .gap = 2ms});
  const std::array<uint8_t, 3> sent{'\n', 0, 0x13};
  std::array<uint8_t, 9> heard{};
  HINOKI_CHECK(line.write(sent).value() == 3 && line.drain(10ms));
  HINOKI_CHECK_EQ(line.read_frame(heard, 10ms).value(), 3);
  HINOKI_CHECK_EQ(std::span(heard).first(3), sent);
  HINOKI_CHECK(line.read(heard, 1ms).timed_out() && line.errors().value().parity == 0);
  HINOKI_CHECK(line.set_format({.baud = 9600, .gap = -1ms}) == E_PAR);
}
#endif

HINOKI_TEST(a_setting_has_a_type) {
  struct Limits {
    int16_t low, high;
  };
  constexpr hinoki::Setting<Limits> limits(1);
  RamFlash::open_empty_store();
  HINOKI_CHECK(limits.get() == E_NOEXS && limits.set({-3, 40}));
  HINOKI_CHECK_EQ(limits.get().value().high, 40);
  HINOKI_CHECK(hinoki::Setting<int16_t>(1).get() == E_PAR);
  HINOKI_CHECK(hinoki::Setting<int64_t>(1).get() == E_PAR);
  HINOKI_CHECK(limits.remove() && limits.get() == E_NOEXS);
}

HINOKI_TEST(the_store_has_a_most_keys) {
  static uint8_t cells[2048];
  static const HinokiBlockDevice roomy{
      1024,
      2,
      4,
      true,
      [](auto*, uint32_t address, void* buffer, size_t size) -> ER {
        std::memcpy(buffer, cells + address, size);
        return E_OK;
      },
      [](auto*, uint32_t address, const void* bytes, size_t size) -> ER {
        std::memcpy(cells + address, bytes, size);
        return E_OK;
      },
      nullptr,
      nullptr,
      0};
  HINOKI_REQUIRE(hinoki::open_store(roomy));
  for (uint16_t key = 0; key <= HINOKI_STORE_MAX_KEYS; ++key) {
    HINOKI_CHECK_EQ(hinoki::Setting<uint16_t>(key).set(key).code(),
                    key < HINOKI_STORE_MAX_KEYS ? E_OK : E_NOMEM);
  }
}

#ifdef HAS_REAL_TIME_CLOCK
HINOKI_TEST(the_calendar_outlasts_a_reset_in_the_years_that_the_clock_holds) {
  // The last second of 28 February 2028, of 2099, and of 1999.
  constexpr time_t moments[] = {1'835'395'199, 4'102'444'797, 946'684'790};
  const unsigned round = hinoki_test_resets();
  const time_t found = time(nullptr);
  HINOKI_CHECK(round == 0 || round == 3 ? found < 100 : found == moments[round - 1] + 1);
  if (round == 3) return;
  const timeval wanted{moments[round], 0};
  HINOKI_CHECK_EQ(settimeofday(&wanted, nullptr), 0);
  dly_tsk(1500);
  HINOKI_EXPECT_RESET();
  hinoki_board_reset();
}
#endif

HINOKI_TEST(a_task_watchdog_ends_with_its_scope) {
  {
    const hinoki::TaskWatchdog watchdog(5ms);
    dly_tsk(3);
    watchdog.feed();
    dly_tsk(3);
  }
  dly_tsk(20);
  HINOKI_CHECK_EQ(hinoki_task_watchdog_feed(), E_OBJ);
}
