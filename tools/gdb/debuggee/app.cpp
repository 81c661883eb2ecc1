// What test_gdb.py debugs. It finds lines by the words in their comments.
#include "app.h"

#include <hinoki/hinoki.h>
#include <serial.h>
#include <sil.h>
#include <t_config.h>
#include <t_services.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "kernel_id.h"

// GDB changes these.
[[gnu::used]] volatile bool hold = false;
[[gnu::used]] volatile bool crash = false;

[[gnu::used]] volatile int spins = 0;
[[gnu::used]] volatile int alarm_sum = 0;
[[gnu::used]] volatile int total = 0;

thread_local int own_ticket = 7;
thread_local int own_zero;

struct Trouble {
  int code;
};

[[gnu::noipa]] void say(const char* text) {
  serial_wri_dat(CONSOLE_PORTID, text, std::strlen(text));
}

[[gnu::noipa]] int square(int side) {
  return side * side;  // in square
}

[[gnu::noipa]] int add_squares(int first, int second) {
  const int left = square(first);    // first call
  const int right = square(second);  // second call
  total = left + right;              // store total
  return total;                      // the sum
}

[[gnu::noipa]] void give_up(int code) { throw Trouble{code}; }

[[gnu::noipa]] void fall_over() {
  std::abort();  // the crash
}

[[gnu::noipa]] void wait_at_gate(int ticket) {
  own_ticket = ticket + own_zero;
  wai_sem(GATE);  // waiting
  total = ticket;
}

[[gnu::noipa]] void spin(int step) {
  for (;;) spins = spins + step;  // spinning
}

[[gnu::noipa]] void note_alarm(int value) {
  alarm_sum = alarm_sum + value;  // in the handler
}

// Unoptimised, so that every parameter can be printed on every CPU.
template <class Names>
[[gnu::noipa, gnu::optimize("O0")]] void look_at(const Names& names, hinoki::Semaphore gate,
                                                 hinoki::Status status,
                                                 const hinoki::Result<PRI>& priority) {
  spins = names.size() + gate.id() + status.code() + *priority + own_ticket;  // the values
}

void waiter_task(VP_INT ticket) {
  wait_at_gate(reinterpret_cast<int>(ticket));
  spins = 0;  // through the gate
}

void spinner_task(VP_INT /*exinf*/) { spin(3); }

void alarm_handler(VP_INT exinf) {
  note_alarm(reinterpret_cast<int>(exinf));
  spins = 0;
}

void main_task(VP_INT /*exinf*/) {
  serial_opn_por(CONSOLE_PORTID);
  say("first words $S05#b8\n");
  sil_dly_nse(8'000'000);  // until they have left, so that no stop falls among them
  loc_mtx(LOCK);
  snd_dtq(ORDERS, nullptr);
  set_flg(NEWS, 0x0a);
  VP block = nullptr;
  get_mpf(BLOCKS, &block);
  dly_tsk(2);         // first delay
  add_squares(3, 4);  // after the delay
  const hinoki::Semaphore gate{GATE};
  look_at(std::vector<std::string>{"left", "right"}, gate, gate.try_acquire(),
          hinoki::Task(TSK_SELF).priority());
  sta_alm(ALARM, 2);
  dly_tsk(10);
  try {
    give_up(9);
  } catch (const Trouble& trouble) {
    total = trouble.code;
  }
  if (hold) say("holding\n");
  while (hold) dly_tsk(1);
  if (crash) fall_over();
  sig_sem(GATE);
  char typed = '\0';
  serial_rea_dat(CONSOLE_PORTID, &typed, 1);
  say("last words\n");
  std::exit(typed - '0');
}
