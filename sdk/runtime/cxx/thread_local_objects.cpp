// The destructors of thread_local objects.

#include <cxxabi.h>
#include <hinoki/report.h>
#include <stdlib.h>

#include "runtime/context.h"
#include "runtime/task_end.h"

namespace hinoki::runtime {
namespace {

struct LocalObject {
  LocalObject* earlier;
  void (*destroy)(void*);
  void* object;
};

LocalObject* newest_local_objects[context_count];

LocalObject take_newest_local_object(unsigned context) {
  const DispatchLock lock;
  const LocalObject newest = *newest_local_objects[context];
  free(newest_local_objects[context]);
  newest_local_objects[context] = newest.earlier;
  return newest;
}

void destroy_local_objects(unsigned context, bool terminated) {
  while (newest_local_objects[context] != nullptr) {
    const LocalObject local = take_newest_local_object(context);
    if (terminated) continue;
    ena_dsp();  // a task may end with dispatch disabled, and the destructor may wait
    local.destroy(local.object);
  }
}

}  // namespace
}  // namespace hinoki::runtime

extern "C" int __cxxabiv1::__cxa_thread_atexit(void (*destroy)(void*), void* object,
                                               void* /*library*/) noexcept {
  using namespace hinoki::runtime;
  enrol(EndStep::thread_local_objects, destroy_local_objects);
  const DispatchLock lock;
  auto* const local = static_cast<LocalObject*>(malloc(sizeof(LocalObject)));
  if (local == nullptr) hinoki_report("the heap has no room to record a thread_local's destructor");
  LocalObject*& newest = newest_local_objects[context_index()];
  *local = {newest, destroy, object};
  newest = local;
  return 0;
}
