#include "heap_region.h"

#include <errno.h>
#include <reent.h>
#include <stdint.h>

#include "context.h"

extern "C" char hinoki_heap_start[], hinoki_heap_limit[];
// An app may give HEAP_TOP in terms of this.
extern "C" char end[];

namespace hinoki::runtime {
namespace {

size_t bytes_claimed;
size_t bytes_set_aside;

uintptr_t region_top() {
#ifdef HEAP_TOP
  // Old programs give a number or a pointer.
  return (uintptr_t)(HEAP_TOP)-bytes_set_aside;
#else
  return reinterpret_cast<uintptr_t>(hinoki_heap_limit) - bytes_set_aside;
#endif
}

size_t room_in_region() {
  const uintptr_t top = region_top();
  const uintptr_t claimed = reinterpret_cast<uintptr_t>(hinoki_heap_start) + bytes_claimed;
  return top > claimed ? top - claimed : 0;
}

}  // namespace

void* set_aside(size_t size, size_t alignment) {
  const InterruptLock lock;
  const uintptr_t address = (region_top() - size) & ~(alignment - 1);
  const size_t taken = region_top() - address;
  if (taken > room_in_region()) return nullptr;
  bytes_set_aside += taken;
  return reinterpret_cast<void*>(address);
}

size_t unclaimed_heap() {
  const size_t room = room_in_region();
  const size_t allowed = HINOKI_HEAP_SIZE - bytes_claimed;
  return HINOKI_HEAP_SIZE != 0 && allowed < room ? allowed : room;
}

extern "C" [[gnu::weak]] void* _sbrk(ptrdiff_t increment) {
  const InterruptLock lock;
  const auto size = static_cast<size_t>(increment);
  if (increment < 0 ? -size > bytes_claimed : size > unclaimed_heap()) {
    return reinterpret_cast<void*>(-1);
  }
  char* const start = hinoki_heap_start + bytes_claimed;
  bytes_claimed += size;
  return start;
}

extern "C" [[gnu::weak]] void* _sbrk_r(_reent* state, ptrdiff_t increment) {
  void* const start = _sbrk(increment);
  if (start == reinterpret_cast<void*>(-1)) state->_errno = ENOMEM;
  return start;
}

}  // namespace hinoki::runtime
