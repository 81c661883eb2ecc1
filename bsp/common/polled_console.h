// The polled console of <hinoki/board.h>, on one port of a board's UART driver.
#pragma once

#include <t_config.h>

#include "services/devices.h"
#include "services/gdb/under_stub.h"
#include "services/watchdog.h"

namespace hinoki::board {

template <int port>
struct PolledConsole {
  [[gnu::always_inline]] static void put(char byte) {
    for (;;) {
      const MaskedScope masked;
      if (send_polled(port, byte)) return;
    }
  }

  [[gnu::always_inline]] static int get() {
    const MaskedScope masked;
    return HINOKI_GDB_STUB ? gdb::take_input() : uart_receive(port);
  }

  [[gnu::always_inline]] static void drain() {
    while (!uart_idle(port)) {
    }
  }
};

#if HINOKI_GDB_STUB
// hinoki_board_initialize has just turned off the interrupt that brings the stub Ctrl-C.
[[gnu::used, gnu::section(".preinit_array")]] static void (*const listen_for_gdb)() = [] {
  gdb::link().listen();
};
#endif

}  // namespace hinoki::board
