// How a task has the network's task do something for it.
//
// lwIP runs in that one task, so terminating another can never leave it half changed. A caller
// copies a job into a slot of its own and waits. The network's task attempts the job after each
// event, until it gives a result. A job is a small structure with a member `attempt(Call&)`, which
// gives a count, a negated errno, or `pending`.
#pragma once

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "runtime/context.h"

namespace hinoki::net {

constexpr int pending = INT_MIN;
constexpr int no_descriptor = -1;

struct Call {
  enum class State : uint8_t { idle, posted, done, abandoned };

  // Ends an attempt that cannot go on yet. Gives `pending`, or -EINTR, or -`error` once `limit` has
  // passed since the job first had to wait.
  int wait(TMO limit, int error);
  bool has_waited() const { return is_waiting; }

  // The caller may be terminated at any moment, and its memory then reused. Whatever was read from
  // that memory is good only if this is false afterwards.
  bool is_abandoned() const { return state == State::abandoned; }
  // Writes to the caller's memory, unless it is no longer the caller's.
  bool deliver(void* to, const void* from, size_t size) const;

  // Gives a number by which a later reply from the network can find this call.
  uint16_t expect_answer();

  volatile State state;
  bool is_interrupted;
  bool is_waiting;
  bool has_answer;
  uint16_t ticket;
  uint32_t answer;
  uint32_t began_waiting;
  int descriptor;      // becomes no_descriptor if another task closes it
  int new_descriptor;  // is closed again if the caller does not live to collect it
  int result;
  int (*attempt)(Call&);
  kernel::Condition changed;
  alignas(8) unsigned char job[40];
};

// Gives the job's result.
int submit(int (*attempt)(Call&), int descriptor, void* job, size_t size);

// The same as a C call gives it.
inline int with_errno(int result) {
  if (result >= 0) return result;
  errno = -result;
  return -1;
}

template <class Job>
int attempt_job(Call& call) {
  return reinterpret_cast<Job*>(call.job)->attempt(call);
}

// Runs the job, copies it back, and gives its result, or -1 with errno.
template <class Job>
int ask(Job& job, int descriptor = no_descriptor) {
  static_assert(sizeof(Job) <= sizeof(Call::job) && __is_trivially_copyable(Job));
  return with_errno(submit(attempt_job<Job>, descriptor, &job, sizeof job));
}

// The rest is for the network's task.

// Attempts every job. Gives the milliseconds until one's limit; 0 if a job has ended, as that may
// help another.
uint32_t serve_calls();
void answer_call(uint16_t ticket, uint32_t answer);
void forget_descriptor(int descriptor);

}  // namespace hinoki::net
