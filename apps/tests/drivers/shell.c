// Lets the tests in bench/ make any driver call. A line is `TASK NAME NUMBER... [:HEX]`, where TASK
// is 0 for the shell or 1 or 2 for a worker. The answer is `TASK=RESULT:HEX`.
#include <hinoki/board.h>
#include <serial.h>
#include <stdlib.h>
#include <string.h>
#include <t_config.h>

#include "app.h"
#include "kernel_id.h"

static struct Call calls[3];
static char line[700];

static void say(const char* text) { serial_wri_dat(CONSOLE_PORTID, text, strlen(text)); }

static void answer(unsigned task) {
  static char texts[3][620];
  struct Call* const call = &calls[task];
  const ER result = perform(call);
  char* next = texts[task];
  *next++ = (char)('0' + task);
  *next++ = '=';
  next += strlen(itoa(result, next, 10));
  *next++ = ':';
  for (unsigned index = 0; index < call->size; ++index) {
    *next++ = "0123456789abcdef"[call->bytes[index] >> 4];
    *next++ = "0123456789abcdef"[call->bytes[index] & 15];
  }
  strcpy(next, "\n");
  say(texts[task]);
}

static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

static void parse(char* text, struct Call* call) {
  memset(call->name, 0, sizeof call->name);
  memset(call->numbers, 0, sizeof call->numbers);
  const size_t length = strcspn(text, " :");
  memcpy(call->name, text, length);
  text += length;
  for (unsigned long* number = call->numbers; *text == ' '; ++number) {
    *number = strtoul(text, &text, 10);
  }
  call->size = 0;
  for (++text; *text != '\n'; text += 2) {
    call->bytes[call->size++] = digit(text[0]) << 4 | digit(text[1]);
  }
}

void worker(VP_INT index) { answer(1 + (unsigned)index); }

void shell(VP_INT unused) {
  serial_opn_por(CONSOLE_PORTID);
  serial_ctl_por(CONSOLE_PORTID, 0);
  say("ready\n");
  for (;;) {
    char* end = line;
    while (serial_rea_dat(CONSOLE_PORTID, end, 1) == 1 && *end != '\n') ++end;
    const unsigned task = line[0] - '0';
    parse(line + 2, &calls[task]);
    if (task == 0) {
      answer(0);
    } else {
      act_tsk(task == 1 ? FIRST_WORKER : SECOND_WORKER);
    }
  }
}
