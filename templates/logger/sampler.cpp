// Samples the sensor, and makes the output's duty follow it.
#include "sampler.h"

#include <hinoki/drivers/adc.h>
#include <hinoki/drivers/task_watchdog.h>
#include <hinoki/hinoki.h>

#include <mutex>

#include "app.h"
#include "kernel_id.h"
#include "settings.h"
#include "wiring.h"

#ifdef OUTPUT_PIN
#include <hinoki/drivers/pwm.h>
#endif

using namespace std::chrono_literals;

namespace {

constexpr hinoki::AnalogInput sensor(SENSOR_PIN);

hinoki::Mutex samples_lock(SAMPLES_LOCK);
Samples samples;

void record(uint16_t sample) {
  const std::lock_guard lock(samples_lock);
  for (size_t age = samples.latest.size() - 1; age > 0; --age) {
    samples.latest[age] = samples.latest[age - 1];
  }
  samples.latest[0] = sample;
  ++samples.count;
}

#ifdef OUTPUT_PIN
constexpr hinoki::PwmOutput output(OUTPUT_PIN);

void open_output() { output.open(/*hertz=*/1000).check(); }
void show(uint16_t sample) { output.set_duty(sample, HINOKI_ADC_MAX).check(); }
#else
void open_output() {}
void show(uint16_t /*sample*/) {}
#endif

SYSTIM now() {
  SYSTIM time = 0;
  get_tim(&time);
  return time;
}

// Counts from when the last sample was due, so that the period does not drift.
void sleep_until(SYSTIM due) {
  // A delay ends at the tick after it has passed.
  const auto left = static_cast<int32_t>(due - now() - 1);
  if (left >= 0) hinoki::this_task::sleep_for(std::chrono::milliseconds(left)).check();
}

}  // namespace

Samples read_samples() {
  const std::lock_guard lock(samples_lock);
  return samples;
}

unsigned millivolts_of(uint16_t sample) {
  return sample * HINOKI_ANALOG_MILLIVOLTS / (HINOKI_ADC_MAX + 1);
}

void run_sampler() {
  sensor.open().check();
  open_output();
  const hinoki::TaskWatchdog watchdog(std::chrono::milliseconds(period_ms.most) + 1s);
  for (SYSTIM due = now();; sleep_until(due += period_ms.value)) {
    const uint16_t sample = sensor.read().value();
    record(sample);
    show(sample);
    watchdog.feed();
  }
}
