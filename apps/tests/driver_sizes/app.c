// Makes the usual calls of the driver that a USE_ macro names. It is built, and never run.
#include "app.h"

#include <hinoki/drivers/adc.h>
#include <hinoki/drivers/gpio.h>
#include <hinoki/drivers/storage.h>
#include <hinoki/drivers/store.h>
#include <hinoki/drivers/task_watchdog.h>
#ifdef USE_DAC
#include <hinoki/drivers/dac.h>
#endif
#ifdef USE_PWM
#include <hinoki/drivers/pwm.h>
#endif
#ifdef USE_CAPTURE
#include <hinoki/drivers/capture.h>
#endif

// So that no call is simplified for its arguments.
volatile unsigned any;
void* volatile anywhere;

void main_task(VP_INT unused) {
  serial_opn_por(any);
  serial_wri_dat(any, anywhere, any);
#if defined(USE_GPIO) || defined(USE_EDGES)
  hinoki_gpio_open(any, any, any);
  hinoki_gpio_write(any, hinoki_gpio_read(any));
#endif
#if defined(USE_EDGES)
  hinoki_gpio_watch(any, any, NULL, 0);
  hinoki_gpio_wait_edge(any, any);
#elif defined(USE_ADC)
  hinoki_adc_open(any);
  any = hinoki_adc_read(any);
#elif defined(USE_DAC)
  hinoki_dac_open(any);
  hinoki_dac_write(any, any);
#elif defined(USE_PWM)
  hinoki_pwm_open(any, any);
  hinoki_pwm_set_duty(any, any, any);
#elif defined(USE_CAPTURE)
  hinoki_capture_open(any);
  hinoki_capture_measure(any, anywhere, any);
#elif defined(USE_I2C)
  hinoki_i2c_open(anywhere);
  hinoki_i2c_transfer(anywhere, any, anywhere, any, anywhere, any, any);
#elif defined(USE_SPI)
  hinoki_spi_open(anywhere);
  hinoki_spi_transfer(anywhere, anywhere, any, anywhere, anywhere, any, any);
#elif defined(USE_STORAGE)
  hinoki_storage_open(anywhere);
  hinoki_block_read(anywhere, any, anywhere, any);
  hinoki_block_program(anywhere, any, anywhere, any);
  hinoki_block_erase(anywhere, any);
#elif defined(USE_STORE)
  hinoki_store_open(anywhere);
  hinoki_store_get(any, anywhere, any);
  hinoki_store_set(any, anywhere, any);
#elif defined(USE_TASK_WATCHDOG)
  hinoki_task_watchdog_start(any);
  hinoki_task_watchdog_feed();
#elif defined(USE_SERIAL)
  hinoki_serial_open(any, anywhere);
  hinoki_serial_read_frame(any, anywhere, any, any);
  hinoki_serial_write(any, anywhere, any, any);
#endif
}
