// Something for the bench to work on: each letter on the console is an order.
#include "app.h"

#include <hinoki/board.h>
#include <serial.h>
#include <stdlib.h>
#include <string.h>
#include <t_config.h>
#include <t_services.h>

volatile short orders;
__attribute__((section(".noinit"))) volatile long kept;

static void say(const char* text) { serial_wri_dat(CONSOLE_PORTID, text, strlen(text)); }

static void pulse(void) {
  for (int count = 0; count < 8; ++count) {
    hinoki_gpio_write(OUTPUT_PIN, 1);
    dly_tsk(0);
    hinoki_gpio_write(OUTPUT_PIN, 0);
    dly_tsk(2);
  }
}

static void obey(char order) {
  volatile unsigned char* const unmodelled = (volatile unsigned char*)UNMODELLED_REGISTER;
  if (order == 'i') say(hinoki_gpio_read(INPUT_PIN) ? "high\n" : "low\n");
  if (order == 'p') pulse();
  if (order == 'g') *unmodelled = *unmodelled + 1;
  if (order == 'k') kept = 77;
  if (order == 'r') hinoki_board_reset();
  if (order == 'c') abort();
  if (order == 'x') exit(3);
}

void shell(VP_INT unused) {
  (void)unused;
  hinoki_gpio_configure(INPUT_PIN, HINOKI_PIN_INPUT);
  hinoki_gpio_write(OUTPUT_PIN, 0);
  hinoki_gpio_configure(OUTPUT_PIN, HINOKI_PIN_OUTPUT);
  serial_opn_por(CONSOLE_PORTID);
  serial_ctl_por(CONSOLE_PORTID, IOCTL_CRLF);
  say("ready\n");
  for (char order = 0; serial_rea_dat(CONSOLE_PORTID, &order, 1) == 1; say("done\n")) {
    ++orders;
    obey(order);
  }
}

// Answers each byte with the next one up.
void serve_second_port(VP_INT unused) {
  (void)unused;
  const ID port = 3 - CONSOLE_PORTID;
  if (serial_opn_por(port) != E_OK) return;
  serial_ctl_por(port, IOCTL_NULL);
  for (char byte = 0; serial_rea_dat(port, &byte, 1) == 1; serial_wri_dat(port, &byte, 1)) ++byte;
}
