#include "stream_lock.h"

namespace hinoki::runtime {

bool RecursiveLock::acquire(TMO timeout) {
  if (!kernel::in_task()) return false;
  if (!is_mine()) {
    const kernel::NestedCriticalSection section;
    if (mutex_.owner != nullptr && !may_wait()) return false;
    while (kernel::lock_mutex(mutex_, timeout) != E_OK) {
      if (timeout != TMO_FEVR) return false;
    }
    is_abandoned_ = is_abandoned_ || depth_ != 0;
    depth_ = 0;
  }
  ++depth_;
  return true;
}

void RecursiveLock::release() {
  if (!is_mine() || --depth_ != 0) return;
  const kernel::NestedCriticalSection section;
  kernel::unlock_mutex(mutex_);
}

bool RecursiveLock::was_abandoned() {
  const bool answer = is_abandoned_ || (!is_mine() && depth_ != 0);
  is_abandoned_ = false;
  if (!is_mine()) depth_ = 0;
  return answer;
}

[[gnu::cold]] void repair(FILE& file) {
  unsigned char* const base = file._bf._base;
  // Text that ungetc has put back lies in a buffer of its own.
  if (base == nullptr || file._ub._base != nullptr) return;
  if (file._bf._size <= 0) file._bf._size = 1;
  const int size = file._bf._size;
  if (file._p < base || file._p > base + size) file._p = base;
  const int used = file._p - base;
  if ((file._flags & __SWR) == 0) {
    if (file._r > size - used) file._r = size - used;
  } else if ((file._flags & __SLBF) != 0) {
    file._w = -used;
    file._lbfsize = -size;
  } else {
    file._w = (file._flags & __SNBF) != 0 ? 0 : size - used;
  }
}

}  // namespace hinoki::runtime
