// A worker's random service calls.
#include <algorithm>
#include <cstring>
#include <iterator>

#include "soak.h"

namespace {

SYSTIM now() {
  SYSTIM time = 0;
  get_tim(&time);
  return time;
}

// Makes a blocking call with a random timeout, and returns whether it succeeded.
template <class Call>
bool waits(Worker& self, Call call) {
  const TMO timeout = self.random.timeout();
  const SYSTIM start = now();
  const ER result = call(timeout);
  HINOKI_CHECK(result >= E_OK || result == E_TMOUT || result == E_RLWAI);
  if (result == E_TMOUT && timeout != TMO_POL) {
    HINOKI_CHECK(timeout != TMO_FEVR && now() - start > static_cast<SYSTIM>(timeout));
    ++totals.timeouts;
  }
  return result >= E_OK;
}

template <class Call>
bool waits_for_block(Worker& self, Call call) {
  self.wants_block = true;
  const bool succeeded = waits(self, call);
  self.wants_block = false;
  return succeeded;
}

// A block that was handed to a task is stored when that resumes, and is lost if it never does.
bool may_hold_unstored_block(ID task) {
  T_RTST state;
  ref_tst(task, &state);
  return workers[task - 1].wants_block && (state.tskstat & TTS_WAI) == 0;
}

void use_semaphore(Worker& self) {
  const Shield shield(self);
  if (self.random.one_in(2)) return signal_semaphore(sig_sem, self.random);
  if (waits(self, [&](TMO time) { return twai_sem(self.random.one_of_two(), time); })) --units_owed;
}

void use_flag(Worker& self) {
  const ID flag = self.random.one_of_two();
  const FLGPTN bits = 1 + self.random.below(15);
  const MODE mode = self.random.one_in(2) ? TWF_ORW : TWF_ANDW;
  FLGPTN seen = 0;
  if (self.random.one_in(2)) {
    HINOKI_CHECK_EQ(self.random.one_in(2) ? set_flg(flag, bits) : clr_flg(flag, bits), E_OK);
  } else if (waits(self, [&](TMO time) { return twai_flg(flag, bits, mode, &seen, time); })) {
    HINOKI_CHECK(mode == TWF_ORW ? (seen & bits) != 0 : (seen & bits) == bits);
  }
}

void use_data_queue(Worker& self) {
  const Shield shield(self);
  const ID queue = self.random.one_of_two();
  auto* item = reinterpret_cast<VP_INT>(1 + self.random.below(255));
  if (self.random.one_in(2)) {
    if (!waits(self, [&](TMO time) { return tsnd_dtq(queue, item, time); })) return;
    data_owed += reinterpret_cast<uintptr_t>(item);
  } else if (waits(self, [&](TMO time) { return trcv_dtq(queue, &item, time); })) {
    data_owed -= reinterpret_cast<uintptr_t>(item);
  }
}

// Each byte of a message or a block is its size.
bool is_intact(const void* memory, int size) {
  const char* const bytes = static_cast<const char*>(memory);
  return size > 0 && std::count(bytes, bytes + size, size) == size;
}

void use_message_buffer(Worker& self) {
  const ID buffer = self.random.one_of_two();
  char message[LARGEST_MESSAGE] = {};
  int size = 1 + self.random.below(LARGEST_MESSAGE);
  if (self.random.one_in(2)) {
    std::memset(message, size, size);
    waits(self, [&](TMO time) { return tsnd_mbf(buffer, message, size, time); });
  } else if (waits(self, [&](TMO time) { return size = trcv_mbf(buffer, message, time); })) {
    HINOKI_CHECK(is_intact(message, size));
  }
}

// The blocks go round through the pool and the mailbox. The kernel itself stores one that it hands
// out, so a waiter that is terminated loses none.
void pass_fixed_block(Worker& self) {
  if (self.fixed_block == nullptr) {
    waits_for_block(self, [&](TMO time) {
      return self.random.one_in(2)
                 ? tget_mpf(FIXED_POOL, &self.fixed_block, time)
                 : trcv_mbx(MAILBOX, reinterpret_cast<T_MSG**>(&self.fixed_block), time);
    });
    return;
  }
  const Shield shield(self);
  auto* const message = static_cast<T_MSG_PRI*>(self.fixed_block);
  self.fixed_block = nullptr;
  message->msgpri = 1 + self.random.below(4);
  HINOKI_CHECK_EQ(
      self.random.one_in(2) ? rel_mpf(FIXED_POOL, message) : snd_mbx(MAILBOX, &message->msgque),
      E_OK);
}

void use_variable_pool(Worker& self) {
  if (self.variable_block != nullptr) {
    const Shield shield(self);
    HINOKI_CHECK(self.variable_size == 0 || is_intact(self.variable_block, self.variable_size));
    HINOKI_CHECK_EQ(rel_mpl(VARIABLE_POOL, self.variable_block), E_OK);
    self.variable_block = nullptr;
    return;
  }
  const int size = 1 + self.random.below(64);
  self.variable_size = 0;
  if (waits_for_block(self, [&](TMO time) {
        return tget_mpl(VARIABLE_POOL, size, &self.variable_block, time);
      })) {
    const Shield shield(self);
    std::memset(self.variable_block, size, size);
    self.variable_size = size;
  }
}

// In any order, so that chains and deadlocks arise.
void use_mutex(Worker& self) {
  const ID mutex = 1 + self.random.below(4);
  if (unl_mtx(mutex) == E_OK) return;
  const bool locked = waits(self, [&](TMO time) { return tloc_mtx(mutex, time); });
  T_RMTX state;
  ref_mtx(mutex, &state);
  HINOKI_CHECK_EQ(state.htskid == &self - workers + 1, locked);
}

void sleep(Worker& self) { waits(self, tslp_tsk); }

ER terminate(ID task) {
  dis_dsp();
  const bool is_safe = workers[task - 1].shields == 0 && !may_hold_unstored_block(task);
  const ER result = is_safe ? ter_tsk(task) : E_OBJ;
  if (result == E_OK) workers[task - 1].wants_block = false;
  if (result == E_OK) ++totals.terminations;
  if (result == E_OK && !resting) act_tsk(task);
  ena_dsp();
  return result;
}

void steer_task(Worker& self) {
  const ID task = self.random.worker();
  ER result = E_OK;
  switch (self.random.below(12)) {
    // clang-format off
    case 0:  result = resting ? E_OK : act_tsk(task); break;
    case 1:  result = terminate(task); break;
    case 2:  result = chg_pri(task, self.random.priority()); break;
    case 3:  result = rot_rdq(self.random.one_in(2) ? TPRI_SELF : self.random.priority()); break;
    case 4:  result = ras_tex(task, 1 + self.random.below(255)); break;
    case 5:  result = wup_tsk(task); break;
    case 6:  result = rel_wai(task); break;
    case 7:  result = sus_tsk(task); break;
    default: result = rsm_tsk(task); break;
      // clang-format on
  }
  HINOKI_CHECK(result == E_OK || result == E_OBJ || result == E_QOVR || result == E_ILUSE);
}

void use_time_event(Worker& self) {
  switch (self.random.below(5)) {
    // clang-format off
    case 0:  sta_cyc(CYCLIC); break;
    case 1:  stp_cyc(CYCLIC); break;
    case 2:  stp_alm(ALARM); break;
    default: sta_alm(ALARM, self.random.below(20)); break;
      // clang-format on
  }
}

}  // namespace

void signal_semaphore(ER (*signal)(ID), Random& random) {
  const ER result = signal(random.one_of_two());
  HINOKI_CHECK(result == E_OK || result == E_QOVR);
  if (result == E_OK) ++units_owed;
}

void call_kernel(Worker& self) {
  static constexpr void (*calls[])(Worker&) = {
      use_semaphore,      use_flag,         use_data_queue,
      use_message_buffer, pass_fixed_block, use_variable_pool,
      use_mutex,          use_mutex,        sleep,
      steer_task,         steer_task,       steer_task,
      use_time_event};
  calls[self.random.below(std::size(calls))](self);
}
