// The pins and ports that the logger uses on each board.
#pragma once

#include <hinoki/drivers/board.h>

#if defined(AKIH8_3069F)
#define SENSOR_PIN HINOKI_PIN(7, 0)
#define OUTPUT_PIN HINOKI_PIN(0xA, 6)
#define MODBUS_PORT 1
#define MODBUS_DIRECTION_PIN HINOKI_PIN(0xA, 0)

#elif defined(MS7727CP01)
// It has no PWM. On a real board, port 2 leads to the power controller and not to a connector.
#define SENSOR_PIN HINOKI_PIN('L', 2)
#define MODBUS_PORT 2
#define MODBUS_DIRECTION_PIN HINOKI_PIN('C', 0)

#elif defined(MICROBIT)
// These are the rings 0 and 1. Its one serial port is the console, so there is no Modbus.
#define SENSOR_PIN HINOKI_PIN(0, 3)
#define OUTPUT_PIN HINOKI_PIN(0, 2)

#else
#error "say here how this board is wired"
#endif
