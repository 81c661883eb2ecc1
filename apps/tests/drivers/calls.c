// The calls that the shell offers.
#include <hinoki/drivers/adc.h>
#include <hinoki/drivers/gpio.h>
#include <hinoki/drivers/serial.h>
#include <hinoki/drivers/storage.h>
#include <hinoki/drivers/store.h>
#include <hinoki/drivers/task_watchdog.h>
#include <sil.h>
#include <string.h>
#if HINOKI_HAS_DAC
#include <hinoki/drivers/dac.h>
#endif
#if HINOKI_HAS_PWM
#include <hinoki/drivers/pwm.h>
#endif
#if HINOKI_HAS_CAPTURE
#include <hinoki/drivers/capture.h>
#endif

#include "app.h"
#include "kernel_id.h"

#define OFFER(wanted, ...) \
  if (strcmp(call->name, wanted) == 0) return (__VA_ARGS__)

static struct HinokiBlockDevice device;
unsigned handled_edges;
unsigned streamed_bytes;
unsigned streamed_gaps;

static void on_edge(VP_INT step) { handled_edges += (unsigned)step; }

// For a call that has received `result` bytes, or else `size`.
static ER received(struct Call* call, ER result, unsigned size) {
  call->size = result < 0 ? 0 : result > 0 ? (unsigned)result : size;
  return result;
}

// For a call that has filled in 32-bit numbers.
static ER with_numbers(struct Call* call, ER result, const void* numbers, unsigned size) {
  for (unsigned index = 0; index < size / 4; ++index) {
    sil_wrw_lem(call->bytes + 4 * index, ((const VW*)numbers)[index]);
  }
  return received(call, result, size);
}

static ER perform_on_pin(struct Call* call, const unsigned long* n) {
  OFFER("gpio_open", hinoki_gpio_open(n[0], n[1], n[2]));
  OFFER("gpio_close", hinoki_gpio_close(n[0]));
  OFFER("gpio_configure", hinoki_gpio_configure(n[0], n[1]));
  OFFER("gpio_write", hinoki_gpio_write(n[0], n[1]), E_OK);
  OFFER("gpio_read", hinoki_gpio_read(n[0]));
  OFFER("gpio_watch", hinoki_gpio_watch(n[0], n[1], on_edge, (VP_INT)2));
  OFFER("gpio_wait_edge", hinoki_gpio_wait_edge(n[0], n[1]));
  OFFER("adc_open", hinoki_adc_open(n[0]));
  OFFER("adc_close", hinoki_adc_close(n[0]));
  OFFER("adc_read", hinoki_adc_read(n[0]));
  OFFER("adc_read_millivolts", hinoki_adc_read_millivolts(n[0]));
#if HINOKI_HAS_DAC
  OFFER("dac_open", hinoki_dac_open(n[0]));
  OFFER("dac_close", hinoki_dac_close(n[0]));
  OFFER("dac_write", hinoki_dac_write(n[0], n[1]));
  OFFER("dac_write_millivolts", hinoki_dac_write_millivolts(n[0], n[1]));
#endif
#if HINOKI_HAS_PWM
  OFFER("pwm_open", hinoki_pwm_open(n[0], n[1]));
  OFFER("pwm_close", hinoki_pwm_close(n[0]));
  OFFER("pwm_set_duty", hinoki_pwm_set_duty(n[0], n[1], n[2]));
#endif
#if HINOKI_HAS_CAPTURE
  struct HinokiPulse pulse = {0, 0};
  OFFER("capture_open", hinoki_capture_open(n[0]));
  OFFER("capture_close", hinoki_capture_close(n[0]));
  OFFER("capture_measure",
        with_numbers(call, hinoki_capture_measure(n[0], &pulse, n[1]), &pulse, sizeof pulse));
#endif
  OFFER("spare_timer_start", hinoki_spare_timer_start(20000, 1) ? hinoki_spare_timer_stop(), 1 : 0);
  return E_RSFN;
}

// Reads bytes that count upwards, until the line falls silent.
static ER stream(ID port, unsigned char* bytes) {
  unsigned char expected = 0;
  for (ER_UINT count; (count = hinoki_serial_read(port, bytes, 256, 100)) > 0;) {
    for (int index = 0; index < count; ++index) {
      streamed_gaps += bytes[index] != expected;
      expected = bytes[index] + 1;
    }
    streamed_bytes += count;
  }
  return E_OK;
}

static ER perform_on_port(struct Call* call, const unsigned long* n, unsigned size) {
  const struct HinokiSerialFormat format = {n[1], n[2], n[3], n[4], n[5]};
  struct HinokiSerialErrors errors = {0, 0, 0, 0};
  OFFER("serial_open", hinoki_serial_open(n[0], &format));
  OFFER("serial_set_format", hinoki_serial_set_format(n[0], &format));
  // The delay lets the terminal follow.
  OFFER("serial_reformat", hinoki_serial_set_format(n[0], &format) | dly_tsk(40));
  OFFER("serial_close", hinoki_serial_close(n[0]));
  OFFER("serial_direction", hinoki_serial_set_direction_pin(n[0], n[1]));
  OFFER("serial_read", received(call, hinoki_serial_read(n[0], call->bytes, n[1], n[2]), 0));
  OFFER("serial_read_frame",
        received(call, hinoki_serial_read_frame(n[0], call->bytes, n[1], n[2]), 0));
  OFFER("serial_write", hinoki_serial_write(n[0], call->bytes, size, n[1]));
  OFFER("serial_drain", hinoki_serial_drain(n[0], n[1]));
  OFFER("serial_errors",
        with_numbers(call, hinoki_serial_errors(n[0], &errors), &errors, sizeof errors));
  OFFER("serial_stream", stream(n[0], call->bytes));
  return E_RSFN;
}

static ER perform_on_bus(struct Call* call, const unsigned long* n, unsigned size) {
  static struct HinokiI2c eeprom_bus;
  static struct HinokiSpi flash_chip;
  const struct HinokiI2c i2c = {n[0], n[1], n[2]};
  const struct HinokiSpi spi = {n[0], n[1], n[2], n[3], n[4], n[5], n[6]};
  unsigned char* const bytes = call->bytes;
  OFFER("i2c_open", hinoki_i2c_open(&i2c));
  OFFER("i2c_close", hinoki_i2c_close(&i2c));
  OFFER("i2c_transfer",
        received(call, hinoki_i2c_transfer(&i2c, n[3], bytes, size, bytes, n[4], n[5]), n[4]));
  OFFER("spi_open", hinoki_spi_open(&spi));
  OFFER("spi_close", hinoki_spi_close(&spi));
  OFFER("spi_transfer",
        received(call, hinoki_spi_transfer(&spi, NULL, 0, bytes, bytes, size, n[7]), size));
  OFFER("eeprom_open", eeprom_bus = i2c, hinoki_eeprom_open(&device, &eeprom_bus, n[3], n[4]));
  OFFER("spi_flash_open", flash_chip = spi, hinoki_spi_flash_open(&device, &flash_chip));
  return E_RSFN;
}

// Gives a key each count in turn, in a value of `size` bytes.
static ER count_up(uint16_t key, unsigned first, unsigned limit, unsigned char* bytes,
                   size_t size) {
  for (unsigned count = first; count < limit; ++count) {
    memset(bytes, count, size);
    const ER error = hinoki_store_set(key, bytes, size);
    if (error != E_OK) return error;
  }
  return E_OK;
}

static ER open_store(unsigned blocks) {
  struct HinokiBlockDevice part = device;
  if (blocks != 0) part.block_count = blocks;
  return hinoki_store_open(&part);
}

static ER perform_on_memory(struct Call* call, const unsigned long* n, unsigned size) {
  struct HinokiStoreState state = {0, 0, 0, 0, 0};
  const uint32_t shape[] = {device.block_size, device.block_count, device.unit_size};
  OFFER("storage_open", hinoki_storage_open(&device));
  OFFER("block_shape", with_numbers(call, E_OK, shape, sizeof shape));
  OFFER("block_read", received(call, hinoki_block_read(&device, n[0], call->bytes, n[1]), n[1]));
  OFFER("block_program", hinoki_block_program(&device, n[0], call->bytes, size));
  OFFER("block_erase", hinoki_block_erase(&device, n[0]));
  OFFER("store_open", open_store(n[0]));
  OFFER("store_get", received(call, hinoki_store_get(n[0], call->bytes, n[1]), 0));
  OFFER("store_set", hinoki_store_set(n[0], call->bytes, size));
  OFFER("store_count_up", count_up(n[0], n[1], n[2], call->bytes, n[3]));
  OFFER("store_remove", hinoki_store_remove(n[0]));
  OFFER("store_clear", hinoki_store_clear());
  OFFER("store_state", with_numbers(call, hinoki_store_state(&state), &state, sizeof state));
  return E_RSFN;
}

static ER feed_for(unsigned timeout, unsigned period, unsigned meals) {
  ER error = hinoki_task_watchdog_start(timeout);
  while (error == E_OK && meals-- != 0) {
    dly_tsk(period - 1);
    error = hinoki_task_watchdog_feed();
  }
  return error;
}

static ER perform_on_task(struct Call* call, const unsigned long* n) {
  const ID worker_id = n[0] == 1 ? FIRST_WORKER : SECOND_WORKER;
  OFFER("terminate", ter_tsk(worker_id));
  OFFER("release", rel_wai(worker_id));
  OFFER("watchdog_feed_for", feed_for(n[0], n[1], n[2]));
  OFFER("watchdog_stop", hinoki_task_watchdog_stop(worker_id));
  while (strcmp(call->name, "hang_locked") == 0) loc_cpu();
  return E_RSFN;
}

ER perform(struct Call* call) {
  const unsigned size = call->size;
  call->size = 0;
  ER result = perform_on_task(call, call->numbers);
  if (result == E_RSFN) result = perform_on_port(call, call->numbers, size);
  if (result == E_RSFN) result = perform_on_bus(call, call->numbers, size);
  if (result == E_RSFN) result = perform_on_memory(call, call->numbers, size);
  return result == E_RSFN ? perform_on_pin(call, call->numbers) : result;
}
