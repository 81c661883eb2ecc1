#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

HINOKI_INLINE void free_fixed_block(FixedPool& pool, void* memory) {
  auto* const block = static_cast<FixedPool::FreeBlock*>(memory);
  block->next = pool.free;
  pool.free = block;
}

HINOKI_INLINE ER get_fixed_block(ID id, VP* block, TMO timeout) {
  if (!fixed_pools.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  FixedPool& pool = fixed_pools[id];

  const CriticalSection section;
  if (FixedPool::FreeBlock* const free = pool.free) [[likely]] {
    pool.free = free->next;
    *block = free;
    return E_OK;
  }
  const ATR attributes = hinoki_fixed_pool_configs[id - 1].attributes;
  return wait(&pool.waiters, waiting_status(awaiting_fixed_block, attributes), timeout, block);
}

HINOKI_INLINE bool is_block_of(const HinokiFixedPoolConfig& config, VP block) {
  const UINT size = config.block_size;
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(config.memory);
  if (offset >= config.block_count * size) return false;
  // None of our CPUs divides quickly.
  return ((size & (size - 1)) == 0 ? offset & (size - 1) : offset % size) == 0;
}

}  // namespace

void initialize_fixed_pools() {
  for (ID id = 1; id <= fixed_pools.count; ++id) {
    const HinokiFixedPoolConfig& config = hinoki_fixed_pool_configs[id - 1];
    for (UINT index = config.block_count; index-- != 0;) {
      free_fixed_block(fixed_pools[id], config.memory + index * config.block_size);
    }
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER get_mpf(ID id, VP* block) noexcept { return tget_mpf(id, block, TMO_FEVR); }
HINOKI_FAST_CALL ER pget_mpf(ID id, VP* block) noexcept {
  return task_may_call() ? get_fixed_block(id, block, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER tget_mpf(ID id, VP* block, TMO timeout) noexcept {
  return may_wait() ? get_fixed_block(id, block, timeout) : E_CTX;
}

HINOKI_FAST_CALL ER rel_mpf(ID id, VP block) noexcept {
  if (!task_may_call()) return E_CTX;
  if (!fixed_pools.has(id)) return E_ID;
  if (!is_block_of(hinoki_fixed_pool_configs[id - 1], block)) return E_PAR;
  FixedPool& pool = fixed_pools[id];

  const CriticalSection section;
  if (Task* const waiter = pool.waiters.first()) [[unlikely]] {
    waiter->item = block;
    wake_first<Caller::task>(pool.waiters);
  } else {
    free_fixed_block(pool, block);
  }
  return E_OK;
}

ER ref_mpf(ID id, T_RMPF* state) noexcept {
  return with_object(fixed_pools, id, [&](const FixedPool& pool) {
    // Counting here spares the other calls a counter. Handlers never touch the free list, and the
    // bound ends the walk even after a block was released twice.
    hold_dispatch();
    const UINT limit = hinoki_fixed_pool_configs[id - 1].block_count;
    UINT count = 0;
    for (const auto* block = pool.free; block != nullptr && count < limit; block = block->next) {
      ++count;
      admit_interrupts();
    }
    *state = {id_of(pool.waiters.first()), count};
    if (drop_dispatch_hold()) hinoki_preempt();
  });
}
