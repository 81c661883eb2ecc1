// Workers and handlers act at random. Once a second the supervisor stops them and takes stock.
#pragma once

#include <hinoki/test.h>

#include <atomic>
#include <cstdint>

#include "app.h"
#include "kernel_id.h"

// Each context has one of its own.
class Random {
 public:
  constexpr explicit Random(uint32_t stream)
      : state_((SOAK_SEED * 16 + stream) * 0x9e3779b9U | 1) {}

  // `limit` is at most 256. None of our CPUs divides quickly.
  int below(uint8_t limit) {
    uint32_t bits = state_;
    bits ^= bits << 13;
    bits ^= bits >> 17;
    state_ = bits ^= bits << 5;
    return static_cast<uint16_t>(bits >> 16) * limit >> 16;
  }
  bool one_in(uint8_t count) { return below(count) == 0; }
  ID one_of_two() { return 1 + below(2); }
  ID worker() { return 1 + below(WORKER_COUNT); }
  PRI priority() { return 3 + below(5); }
  // Mostly short.
  TMO timeout() { return one_in(16) ? TMO_FEVR : below(one_in(8) ? 100 : 8); }

 private:
  uint32_t state_;
};

// What a worker keeps from one life to the next.
struct Worker {
  Random random;
  // While this is not 0 it is not terminated, since that would lose memory or miscount.
  volatile int shields = 0;
  volatile bool wants_block = false;
  VP fixed_block = nullptr;
  VP variable_block = nullptr;
  int variable_size = 0;
};
extern Worker workers[WORKER_COUNT];

class Shield {
 public:
  explicit Shield(Worker& worker) : worker_(worker) { add(1); }
  ~Shield() { add(-1); }
  Shield(const Shield&) = delete;
  Shield& operator=(const Shield&) = delete;

 private:
  void add(int change) {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    worker_.shields = worker_.shields + change;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  Worker& worker_;
};

using Count = std::atomic<uint32_t>;

// What has gone into the semaphores and data queues, less what has come out.
extern Count units_owed;
extern Count data_owed;

struct Totals {
  Count actions, timeouts, interrupts, interrupts_in_tasks, throws, exception_routines, lives,
      terminations, invariant_checks;
};
extern Totals totals;
// The workers and handlers are to start nothing more.
extern volatile bool resting;

void call_kernel(Worker& self);
void use_runtime(Worker& self);
void throw_and_catch(Worker& self);
void signal_semaphore(ER (*signal)(ID), Random& random);
// Has the spare timer interrupt once, some microseconds from now.
void invite_interrupt(Random& random);
// In a task or a handler.
void check_kernel_invariants();
