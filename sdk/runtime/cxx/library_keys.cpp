// The library's task-local slots: one for all the ..._at_thread_exit calls, and one for each
// synchronized_pool_resource. A key's number is its address.

#include <bits/gthr.h>
#include <errno.h>
#include <hinoki/report.h>
#include <stdlib.h>

#include "keys.h"
#include "runtime/task_end.h"

namespace hinoki::runtime {
namespace {

struct ListedKey : Key {
  ListedKey* next;
};

// The others come from the heap.
ListedKey static_keys[2];
ListedKey* newest_key;

static_assert(sizeof(__gthread_key_t) == sizeof(ListedKey*));

// NOLINTNEXTLINE(performance-no-int-to-ptr): the library keeps it as a number
ListedKey* key_of(__gthread_key_t number) { return reinterpret_cast<ListedKey*>(number); }

struct Value {
  Key::Destructor destructor;
  void* pointer;
};

// Takes the task's next value from `position` on. It counts, since keys come and go meanwhile.
Value take_value(unsigned task, unsigned& position) {
  const DispatchLock lock;
  unsigned index = 0;
  for (ListedKey* key = newest_key; key != nullptr; key = key->next) {
    if (index++ < position || key->values[task] == nullptr) continue;
    position = index;
    const Value value = {key->destructor, key->values[task]};
    key->values[task] = nullptr;
    return value;
  }
  return {};
}

void destroy_key_values(unsigned task, bool terminated) {
  for (int round = 0; round < Key::destructor_rounds && !terminated; ++round) {
    unsigned position = 0;
    for (Value value; (value = take_value(task, position)).pointer != nullptr;) {
      ena_dsp();  // a task may end with dispatch disabled, and the destructor may wait
      if (value.destructor != nullptr) value.destructor(value.pointer);
    }
  }
  const DispatchLock lock;
  for (ListedKey* key = newest_key; key != nullptr; key = key->next) key->values[task] = nullptr;
}

ListedKey* new_key() {
  for (ListedKey& key : static_keys) {
    if (!key.in_use) return &key;
  }
  return static_cast<ListedKey*>(malloc(sizeof(ListedKey)));
}

}  // namespace

extern "C" {

// Some callers ignore a failure, and go on with the null key.
int __gthread_key_create(__gthread_key_t* number, void (*destructor)(void*)) {
  enrol(EndStep::gthread_keys, destroy_key_values);
  const DispatchLock lock;
  ListedKey* const key = new_key();
  *number = reinterpret_cast<uintptr_t>(key);
  if (key == nullptr) return ENOMEM;
  *key = {{true, destructor, {}}, newest_key};
  newest_key = key;
  return 0;
}

int __gthread_key_delete(__gthread_key_t number) {
  const DispatchLock lock;
  ListedKey* const key = key_of(number);
  ListedKey** link = &newest_key;
  while (*link != nullptr && *link != key) link = &(*link)->next;
  if (*link == nullptr) return EINVAL;
  *link = key->next;
  key->in_use = false;
  if (key != &static_keys[0] && key != &static_keys[1]) free(key);
  return 0;
}

void* __gthread_getspecific(__gthread_key_t number) {
  return number != 0 ? key_of(number)->value() : nullptr;
}

int __gthread_setspecific(__gthread_key_t number, const void* value) {
  if (number == 0) hinoki_report("the heap had no room for one of the library's task-local slots");
  key_of(number)->value() = const_cast<void*>(value);
  return 0;
}

}  // extern "C"
}  // namespace hinoki::runtime
