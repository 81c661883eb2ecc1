// 五人が例外を投げ合いながら食事をする
extern "C" {
#include "diner.h"
}

#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <typeinfo>
#include <vector>

#include "kernel_id.h"

extern "C" void _toppers_cxxrt_reset_specific(void) throw();
extern "C" void (*_atabort)(void);

struct gave_up {
  ID seat;
};

// POSIX の関数と同じ名前
class fork {
 public:
  explicit fork(ID semid) : semid_(semid) {}
  void take(ID seat) throw(gave_up) {
    if (twai_sem(semid_, 3) == E_OK) return;
    gave_up reason = {seat};
    throw reason;
  }
  void put() throw() { syscall(sig_sem(semid_)); }

 private:
  ID semid_;
};

class grip {
 public:
  grip(fork* held, ID seat) : held_(held) { held_->take(seat); }
  ~grip() { held_->put(); }

 private:
  fork* held_;
};

class plate {
 public:
  static void* operator new(std::size_t) throw(std::bad_alloc) {
    VP block;
    if (pget_mpf(PLATES, &block) != E_OK) throw std::bad_alloc();
    return block;
  }
  static void operator delete(void* block) throw() { rel_mpf(PLATES, block); }
  virtual ~plate() {}
};

class table {
 public:
  table() : label_("table") {
    for (register int i = 1; i <= SEATS; i++) forks_.push_back(new fork(i));
  }
  ~table() {
    for (int i = 0; i < SEATS; i++) delete forks_[i];
    syslog(LOG_NOTICE, "%s cleared", label_);
  }
  fork* at(int seat) { return forks_[seat % SEATS]; }

 private:
  char* label_;
  std::vector<fork*> forks_;
};

static table the_table;
static volatile int meals[SEATS + 1], refusals[SEATS + 1], mix_ups, starts;
static volatile bool linger;

void guest(VP_INT exinf) {
  _toppers_cxxrt_reset_specific();
  int seat = (int)exinf;
  starts++;
  // Each task has its own seed. With equal ones, all would ask for their forks at once for ever.
  std::srand(seat);
  if (std::uncaught_exception()) mix_ups++;
  try {
    while (linger) dly_tsk(1000);
  } catch (...) {
    mix_ups++;
  }
  while (meals[seat] < 3) {
    try {
      grip left(the_table.at(seat), seat);
      dly_tsk(20);
      grip right(the_table.at(seat + 1), seat);
      plate* dish = new plate;
      std::string course(typeid(*dish).name());
      dly_tsk(5);
      delete dish;
      meals[seat]++;
    } catch (gave_up& reason) {
      // 捕まえたまま、他のタスクに投げさせる
      dly_tsk(std::rand() % 60);
      try {
        throw;
      } catch (gave_up& again) {
        if (&again != &reason || again.seat != seat) mix_ups++;
      }
      refusals[seat]++;
    }
  }
}

void close_doors(VP_INT) { syslog(LOG_NOTICE, "doors closed"); }
static void last_orders() { syslog(LOG_NOTICE, "last orders"); }
static void fire_alarm() { syslog(LOG_EMERG, "fire alarm"); }

static void dine() {
  linger = true;
  act_tsk(1);
  dly_tsk(50);
  syscall(ter_tsk(1));
  linger = false;
  for (ID seat = 1; seat <= SEATS; seat++) syscall(act_tsk(seat));
  int eaten = 0, refused = 0;
  while (eaten < 3 * SEATS) {
    dly_tsk(100);
    eaten = refused = 0;
    for (ID seat = 1; seat <= SEATS; seat++) eaten += meals[seat], refused += refusals[seat];
  }
  syslog(LOG_NOTICE, "%d meals, %d starts, %d mix-ups, %s refusals", eaten, starts, mix_ups,
         refused ? "some" : "no");
}

void host(VP_INT exinf) {
  syslog(LOG_NOTICE, "host is task %d (exinf %d)", HOST, exinf);
  syscall(serial_ctl_por(TASK_PORTID, IOCTL_CRLF));
  std::atexit(last_orders);
  _atabort = fire_alarm;
  for (;;) {
    char key;
    serial_rea_dat(TASK_PORTID, &key, 1);
    if (key == 'd') dine();
    if (key == 'w') serial_wri_dat(TASK_PORTID, "written\n", 8);
    if (key == '.') dly_tsk(100);
    if (key == 'q') std::exit(0);
    if (key == 'a') std::abort();
  }
}
