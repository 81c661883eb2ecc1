// The drivers that a board package supplies to the system services. Callers mask interrupts around
// every call but tick_acknowledge.
#pragma once

#include <sil.h>
#include <stdint.h>

namespace hinoki::board {

// Holds off every maskable interrupt for a scope. Nests.
class MaskedScope {
 public:
  MaskedScope() : saved_(hinoki_mask_all()) {}
  ~MaskedScope() { hinoki_restore_mask(saved_); }
  MaskedScope(const MaskedScope&) = delete;
  MaskedScope& operator=(const MaskedScope&) = delete;

 private:
  unsigned saved_;
};

// Raises INHNO_TIMER every millisecond.
void tick_start();
void tick_stop();
void tick_acknowledge();
// The time since the last acknowledged tick, so 1000 or more while the next is pending.
uint32_t tick_microseconds();

// Ports count from 1. This leaves the port sending and receiving, with both its interrupts off but
// enabled in the controller. The console is running already, and must lose no byte.
void uart_open(int port);
// Returns -1 if no byte has arrived.
int uart_receive(int port);
// Returns false, and does nothing, if the UART is still busy.
bool uart_send(int port, char byte);
// Whether the last byte has left.
bool uart_idle(int port);
// An enabled interrupt lasts as long as uart_receive, or uart_send, would succeed. The second is
// enabled only after a uart_send.
void uart_set_interrupts(int port, bool on_received, bool on_ready_to_send);

// Only a board whose sys_config.h defines HINOKI_HAS_WATCHDOG_CONTROL supplies these two. They need
// no mask, and must also work on a watchdog that another program has started.
// Gives a running watchdog as much time as one feeding can.
void postpone_watchdog();
// hinoki_halt calls this before it sleeps. It stops the watchdog, or else feeds it for ever.
extern "C" void hinoki_board_halting();

}  // namespace hinoki::board
