// Where a SerialPort calls the serial driver (drivers/serial.cpp), in an app that has it.
#pragma once

#include <hinoki_settings.h>
#include <kernel.h>

#include "services/ring.h"

namespace hinoki::services {

#ifdef HINOKI_DRIVER_SERIAL
constexpr bool has_serial_lines = true;
#else
constexpr bool has_serial_lines = false;
#endif

// These are called masked.
// uart_receive, for a byte that is about to be buffered.
int line_receive(ID port, const Ring& received);
void line_prepare_to_send(ID port);
// The port has nothing more for the UART, and has just set its interrupts.
void line_finish_sending(ID port);
void line_close(ID port);

// Called in a critical section, once bytes have come. A port that is closed counts as full.
void line_wake_reader(ID port, unsigned buffered);

}  // namespace hinoki::services
