// First fit, from a list of free blocks in address order; neighbours merge when freed.
#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

using Block = VariablePool::Block;
static_assert(TSZ_MPL(1, 0) == sizeof(Block));

Block* block_at(void* base, SIZE offset) {
  return reinterpret_cast<Block*>(static_cast<char*>(base) + offset);
}

/// `size` includes the header. Null if no free block is that large.
VP try_allocate(VariablePool& pool, SIZE size) {
  Block** link = &pool.free;
  while (*link != nullptr && (*link)->size < size) link = &(*link)->next;
  Block* const block = *link;
  if (block == nullptr) return nullptr;
  *link = block->next;
  if (block->size > size) {
    Block* const rest = block_at(block, size);
    *rest = {block->size - size, block->next};
    *link = rest;
  }
  *block = {size, block};
  return block + 1;
}

void merge_with_next(Block& block) {
  if (block_at(&block, block.size) == block.next) {
    block = {block.size + block.next->size, block.next->next};
  }
}

void free_variable_block(VariablePool& pool, Block& block) {
  Block* before = nullptr;
  Block** link = &pool.free;
  for (; *link != nullptr && *link < &block; link = &before->next) before = *link;
  block.next = *link;
  *link = &block;
  merge_with_next(block);
  if (before != nullptr) merge_with_next(*before);
}

ER get_variable_block(ID id, UINT size, VP* memory, TMO timeout) {
  if (!variable_pools.has(id)) return E_ID;
  VariablePool& pool = variable_pools[id];
  const HinokiVariablePoolConfig& config = hinoki_variable_pool_configs[id - 1];
  // A request that the empty pool could not meet would hold up every later one for ever.
  if (size == 0 || size > config.size - sizeof(Block) || timeout < TMO_FEVR) return E_PAR;
  const SIZE whole_size = TSZ_MPL(1, size);

  const CriticalSection section;
  if (would_be_first(pool.waiters, config.attributes)) {
    if (VP const block = try_allocate(pool, whole_size)) {
      *memory = block;
      return E_OK;
    }
  }
  running_task().item = reinterpret_cast<VP_INT>(whole_size);
  return wait(&pool.waiters, waiting_status(awaiting_variable_block, config.attributes), timeout,
              memory);
}

}  // namespace

void serve_block_waiters(TaskQueue& waiters) {
  auto& pool = reinterpret_cast<VariablePool&>(waiters);
  while (Task* const waiter = waiters.first()) {
    VP const block = try_allocate(pool, reinterpret_cast<SIZE>(waiter->item));
    if (block == nullptr) return;
    waiter->item = block;
    release_waiter(waiters, *waiter);
  }
}

void initialize_variable_pools() {
  for (ID id = 1; id <= variable_pools.count; ++id) {
    const HinokiVariablePoolConfig& config = hinoki_variable_pool_configs[id - 1];
    variable_pools[id].free = block_at(config.memory, 0);
    *variable_pools[id].free = {config.size, nullptr};
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

ER get_mpl(ID id, UINT size, VP* memory) noexcept { return tget_mpl(id, size, memory, TMO_FEVR); }
ER pget_mpl(ID id, UINT size, VP* memory) noexcept {
  return task_may_call() ? get_variable_block(id, size, memory, TMO_POL) : E_CTX;
}
ER tget_mpl(ID id, UINT size, VP* memory, TMO timeout) noexcept {
  return may_wait() ? get_variable_block(id, size, memory, timeout) : E_CTX;
}

ER rel_mpl(ID id, VP memory) noexcept {
  if (!task_may_call()) return E_CTX;
  if (!variable_pools.has(id)) return E_ID;
  VariablePool& pool = variable_pools[id];
  const HinokiVariablePoolConfig& config = hinoki_variable_pool_configs[id - 1];
  const uintptr_t offset = reinterpret_cast<uintptr_t>(memory) - sizeof(Block) -
                           reinterpret_cast<uintptr_t>(config.memory);
  if (offset >= config.size || offset % sizeof(Block) != 0) return E_PAR;
  Block* const block = block_at(config.memory, offset);

  const CriticalSection section;
  if (block->next != block) return E_PAR;
  free_variable_block(pool, *block);
  serve_block_waiters(pool.waiters);
  reschedule();
  return E_OK;
}

ER ref_mpl(ID id, T_RMPL* state) noexcept {
  return with_object(variable_pools, id, [&](const VariablePool& pool) {
    SIZE total = 0;
    SIZE largest = sizeof(Block);
    for (const Block* block = pool.free; block != nullptr; block = block->next) {
      total += block->size;
      if (block->size > largest) largest = block->size;
    }
    *state = {id_of(pool.waiters.first()), total, static_cast<UINT>(largest - sizeof(Block))};
  });
}
