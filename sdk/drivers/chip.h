// What a board's drivers/ folder supplies to the drivers that belong to no chip. Its sys_drivers.h
// says which groups it has, and its pins.h has the class Pin. Callers have checked and taken the
// pins, and mask interrupts unless a call says otherwise.
#pragma once

#define HINOKI_WITHOUT_HANDLES_

#include <hinoki/drivers/block_device.h>
#include <hinoki/drivers/gpio.h>
#include <hinoki/drivers/serial.h>
#include <hinoki/drivers/spi.h>

#include "drivers/waiting.h"
#include "pins.h"
#include "services/devices.h"

namespace hinoki::board {

// ---- Pins
//
// The class Pin has is_free(number), has(mode), can_pull_low(), set_mode(mode), write(high) and
// read(). Two more are for speed, on pins that can be outputs: drive(high) is write, and
// pull_low(low) turns a pin that was written low into an output, or back into a pulled-up input.

// ---- Edges

// Gives a channel below HINOKI_EDGE_CHANNELS, or the error.
ER_ID edge_start(unsigned pin, HinokiEdge edge);
void edge_stop(unsigned channel);
// Whether the edge has come, in the handler of one of HINOKI_EDGE_INTERRUPTS. Ends the request.
bool edge_take(unsigned channel, unsigned interrupt);

// ---- Analogue pins

bool adc_has(unsigned pin);
// Abandons any conversion under way. Neither of these is called masked.
void adc_start(unsigned pin);
// Gives the reading, or -1 until there is one.
int adc_result(unsigned pin);
void adc_connect(unsigned pin);

bool dac_has(unsigned pin);
void dac_enable(unsigned pin, bool on);
void dac_write(unsigned pin, uint8_t value);

// ---- PWM

// Gives a channel below HINOKI_PWM_CHANNELS and the counts in its period, or the error.
ER_ID pwm_claim(unsigned pin, uint32_t hertz, uint32_t& period);
void pwm_release(unsigned channel);
// `high` is from 1 to period - 1.
void pwm_start(unsigned channel, unsigned pin, uint32_t high);
void pwm_change(unsigned channel, uint32_t high);
// Hands the pin back to its port.
void pwm_stop(unsigned channel);

// ---- Capture

// Gives a channel below HINOKI_CAPTURE_CHANNELS, or the error.
ER_ID capture_claim(unsigned pin);
void capture_release(unsigned channel);
// Waits for an edge in place of the last. Returns whether one of those had come and not been taken.
bool capture_arm(unsigned channel, bool rising);
void capture_disarm(unsigned channel);
// Gives the time of the edge, if it has come, in HINOKI_CAPTURE_COUNTS_PER_MS. Ends the request.
bool capture_take(unsigned channel, uint32_t& time);

// ---- The chip's own bus masters. None of these is called masked.

struct I2cMessage {
  unsigned address;
  const uint8_t* out;
  size_t out_size;
  uint8_t* in;
  size_t in_size;
};

bool i2c_controller_suits(const HinokiI2c& bus, const I2cMessage& message);
// Fails as hinoki_i2c_transfer does. It has the pins only meanwhile.
ER i2c_controller_transfer(const HinokiI2c& bus, const I2cMessage& message,
                           const drivers::Limit& limit);
// Ends whatever it was doing.
void i2c_controller_reset();

bool spi_controller_suits(const HinokiSpi& device);
void spi_controller_start(const HinokiSpi& device);
void spi_controller_send(uint8_t byte);
// Gives the byte that came in return, or -1 until it has.
int spi_controller_receive();
void spi_controller_stop();

// ---- Serial ports. No member of a format is 0 for a default.

bool uart_has_format(const HinokiSerialFormat& format);
// Called unmasked, with dispatch held and the line idle. It may turn the port's interrupts off.
void uart_set_format(int port, const HinokiSerialFormat& format);
bool uart_pins_are_free(int port);
// Not for the console.
void uart_close(int port);
// uart_receive, which also counts errors.
int uart_receive_counting(int port, HinokiSerialErrors& errors);
// Asks for one of HINOKI_RS485_INTERRUPTS, or the port's own, when the line may have become idle.
// It is called after each uart_set_interrupts until then.
void uart_watch_idle(int port, uint32_t baud);
void uart_acknowledge_idle();

// ---- Lasting memory

// hinoki_storage_open. Not called masked.
ER open_storage(HinokiBlockDevice& device);

}  // namespace hinoki::board
