// For board folders that include it. New ones use polled_console.h.
#include <hinoki/board.h>

#include "polled_console.h"

void hinoki_board_put(char byte) { hinoki::board::PolledConsole<CONSOLE_PORTID>::put(byte); }
int hinoki_board_get() { return hinoki::board::PolledConsole<CONSOLE_PORTID>::get(); }
void hinoki_board_drain() { hinoki::board::PolledConsole<CONSOLE_PORTID>::drain(); }
