#include "drivers/waiting.h"

#include <hinoki/report.h>

#include "runtime/library_wait.h"
#include "services/tick.h"

namespace hinoki::drivers {
namespace {

// Each CPU loads a word in one instruction.
uint32_t present_tick() { return *static_cast<volatile uint32_t*>(&hinoki_kernel.ticks); }

}  // namespace

Limit::Limit(TMO milliseconds) : milliseconds_(milliseconds), start_(present_tick()) {}

uint32_t Limit::elapsed() const { return present_tick() - start_; }

bool Limit::has_passed() const {
  if (milliseconds_ == TMO_FEVR) return false;
  // The tick in which it began was partly over.
  return milliseconds_ == TMO_POL || elapsed() > static_cast<uint32_t>(milliseconds_);
}

TMO Limit::left() const {
  if (milliseconds_ == TMO_FEVR) return TMO_FEVR;
  const uint32_t used = elapsed();
  return used < static_cast<uint32_t>(milliseconds_) ? milliseconds_ - static_cast<TMO>(used) : 0;
}

ER check_call(TMO limit) {
  if (!kernel::may_wait()) return E_CTX;
  if (!services::tick_is_running) hinoki_report("the drivers need timer.cfg, to limit their waits");
  return limit < TMO_FEVR ? E_PAR : E_OK;
}

Lock::Lock(kernel::Mutex& mutex, const Limit& limit) : mutex_(mutex) {
  const kernel::CriticalSection section;
  runtime::note_driver_wait(&mutex);
  error_ = kernel::lock_mutex(mutex, limit.left());
}

Lock::~Lock() {
  if (error_ != E_OK) return;
  const kernel::CriticalSection section;
  kernel::unlock_mutex(mutex_);
}

ER wait_for(kernel::Condition& condition, TMO timeout) {
  runtime::note_driver_wait(&condition);
  const ER result = condition.wait(timeout);
  return result == E_TMOUT ? E_OK : result;
}

}  // namespace hinoki::drivers
