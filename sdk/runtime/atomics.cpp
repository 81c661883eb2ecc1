// None of our CPUs has atomic instructions, so GCC calls these. It still inlines plain loads and
// stores, which is why they mask interrupts and take no lock.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "c_name.h"
#include "context.h"

namespace hinoki::runtime {

// GCC's older __sync builtins have a function for the new value too. They are weak, since
// programs have brought their own.
#define HINOKI_FETCH(size, Type, operation, result)                                           \
  Type fetch_##operation(Type*, Type) HINOKI_C_NAME("__atomic_fetch_" #operation "_" #size);  \
  Type fetch_##operation(Type* object, Type value) {                                          \
    const InterruptLock lock;                                                                 \
    const Type old = *object;                                                                 \
    *object = static_cast<Type>(result);                                                      \
    return old;                                                                               \
  }                                                                                           \
  [[gnu::weak]] Type old_##operation(Type*, Type)                                             \
      HINOKI_C_NAME("__sync_fetch_and_" #operation "_" #size);                                \
  Type old_##operation(Type* object, Type value) { return fetch_##operation(object, value); } \
  [[gnu::weak]] Type new_##operation(Type*, Type)                                             \
      HINOKI_C_NAME("__sync_" #operation "_and_fetch_" #size);                                \
  Type new_##operation(Type* object, Type value) {                                            \
    const Type old = fetch_##operation(object, value);                                        \
    return static_cast<Type>(result);                                                         \
  }

// The memory order is a further argument, which one CPU with masked interrupts can ignore.
#define HINOKI_ATOMICS(size, Type)                                                               \
  HINOKI_FETCH(size, Type, add, old + value)                                                     \
  HINOKI_FETCH(size, Type, sub, old - value)                                                     \
  HINOKI_FETCH(size, Type, and, (old & value))                                                   \
  HINOKI_FETCH(size, Type, or, old | value)                                                      \
  HINOKI_FETCH(size, Type, xor, old ^ value)                                                     \
  HINOKI_FETCH(size, Type, nand, ~(old & value))                                                 \
  Type load(const Type*) HINOKI_C_NAME("__atomic_load_" #size);                                  \
  Type load(const Type* object) {                                                                \
    const InterruptLock lock;                                                                    \
    return *object;                                                                              \
  }                                                                                              \
  void store(Type*, Type) HINOKI_C_NAME("__atomic_store_" #size);                                \
  void store(Type* object, Type value) {                                                         \
    const InterruptLock lock;                                                                    \
    *object = value;                                                                             \
  }                                                                                              \
  Type exchange(Type*, Type) HINOKI_C_NAME("__atomic_exchange_" #size);                          \
  Type exchange(Type* object, Type value) {                                                      \
    const InterruptLock lock;                                                                    \
    const Type old = *object;                                                                    \
    *object = value;                                                                             \
    return old;                                                                                  \
  }                                                                                              \
  bool compare_exchange(Type*, Type*, Type) HINOKI_C_NAME("__atomic_compare_exchange_" #size);   \
  bool compare_exchange(Type* object, Type* expected, Type value) {                              \
    const InterruptLock lock;                                                                    \
    const bool equal = *object == *expected;                                                     \
    if (equal) {                                                                                 \
      *object = value;                                                                           \
    } else {                                                                                     \
      *expected = *object;                                                                       \
    }                                                                                            \
    return equal;                                                                                \
  }                                                                                              \
  [[gnu::weak]] bool swap_if(Type*, Type, Type)                                                  \
      HINOKI_C_NAME("__sync_bool_compare_and_swap_" #size);                                      \
  bool swap_if(Type* object, Type expected, Type value) {                                        \
    return compare_exchange(object, &expected, value);                                           \
  }                                                                                              \
  [[gnu::weak]] Type old_of_swap(Type*, Type, Type)                                              \
      HINOKI_C_NAME("__sync_val_compare_and_swap_" #size);                                       \
  Type old_of_swap(Type* object, Type expected, Type value) {                                    \
    compare_exchange(object, &expected, value);                                                  \
    return expected;                                                                             \
  }                                                                                              \
  [[gnu::weak]] Type test_and_set(Type*, Type) HINOKI_C_NAME("__sync_lock_test_and_set_" #size); \
  Type test_and_set(Type* object, Type value) { return exchange(object, value); }                \
  [[gnu::weak]] void release(Type*) HINOKI_C_NAME("__sync_lock_release_" #size);                 \
  void release(Type* object) { store(object, Type{0}); }

HINOKI_ATOMICS(1, uint8_t)
HINOKI_ATOMICS(2, uint16_t)
HINOKI_ATOMICS(4, uint32_t)
HINOKI_ATOMICS(8, uint64_t)

// Objects of other sizes, or with less than their size's alignment.

void load_bytes(size_t, const void*, void*) HINOKI_C_NAME("__atomic_load");
void load_bytes(size_t size, const void* object, void* result) {
  const InterruptLock lock;
  memcpy(result, object, size);
}

void store_bytes(size_t, void*, const void*) HINOKI_C_NAME("__atomic_store");
void store_bytes(size_t size, void* object, const void* value) {
  const InterruptLock lock;
  memcpy(object, value, size);
}

void exchange_bytes(size_t, char*, const char*, char*) HINOKI_C_NAME("__atomic_exchange");
void exchange_bytes(size_t size, char* object, const char* value, char* result) {
  const InterruptLock lock;
  // Byte by byte, because `value` and `result` may be the same.
  for (size_t i = 0; i < size; ++i) {
    const char old = object[i];
    object[i] = value[i];
    result[i] = old;
  }
}

bool compare_exchange_bytes(size_t, void*, void*, const void*)
    HINOKI_C_NAME("__atomic_compare_exchange");
bool compare_exchange_bytes(size_t size, void* object, void* expected, const void* value) {
  const InterruptLock lock;
  const bool equal = memcmp(object, expected, size) == 0;
  memcpy(equal ? object : expected, equal ? value : object, size);
  return equal;
}

// One CPU sees its own stores in order, and the call keeps the compiler from moving any.
[[gnu::weak]] void synchronize() HINOKI_C_NAME("__sync_synchronize");
void synchronize() {}

// No operation can be held up by another task, so all are safe in handlers.
bool is_lock_free() HINOKI_C_NAME("__atomic_is_lock_free");
bool is_lock_free() { return true; }

// C's compound assignment to an atomic double calls this. Software floating point has no flags.
void raise_floating_point_exceptions() HINOKI_C_NAME("__atomic_feraiseexcept");
void raise_floating_point_exceptions() {}

}  // namespace hinoki::runtime
