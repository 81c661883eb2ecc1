#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

HINOKI_INLINE void store_item(DataQueue& queue, const HinokiDataQueueConfig& config, VP_INT item) {
  UINT slot = queue.oldest + queue.count++;
  if (slot >= config.capacity) slot -= config.capacity;
  config.items[slot] = item;
}

HINOKI_INLINE VP_INT take_item(DataQueue& queue, const HinokiDataQueueConfig& config) {
  const UINT slot = queue.oldest;
  queue.oldest = slot + 1 == config.capacity ? 0 : slot + 1;
  --queue.count;
  return config.items[slot];
}

template <Caller Who>
HINOKI_INLINE bool hand_item_over(DataQueue& queue, VP_INT item) {
  Task* const receiver = queue.receivers.first();
  if (receiver == nullptr) return false;
  receiver->item = item;
  wake_first<Who>(queue.receivers);
  return true;
}

template <Caller Who = Caller::task>
HINOKI_INLINE ER send_item(ID id, VP_INT item, TMO timeout) {
  if (!data_queues.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  DataQueue& queue = data_queues[id];
  const HinokiDataQueueConfig& config = hinoki_data_queue_configs[id - 1];

  const CriticalSection section;
  if (hand_item_over<Who>(queue, item)) return E_OK;
  if (queue.count < config.capacity) {
    store_item(queue, config, item);
    return E_OK;
  }
  if (Who == Caller::task) running_task().item = item;
  return wait(&queue.senders, waiting_status(sending_data, config.attributes), timeout);
}

template <Caller Who>
ER force_item(ID id, VP_INT item) {
  if (!may_call<Who>()) return E_CTX;
  if (!data_queues.has(id)) return E_ID;
  DataQueue& queue = data_queues[id];
  const HinokiDataQueueConfig& config = hinoki_data_queue_configs[id - 1];
  if (config.capacity == 0) return E_ILUSE;

  const CriticalSection section;
  if (hand_item_over<Who>(queue, item)) return E_OK;
  if (queue.count == config.capacity) take_item(queue, config);
  store_item(queue, config, item);
  return E_OK;
}

/// Senders wait only at a full queue, which may be one with no capacity.
[[gnu::noinline]] VP_INT receive_past_sender(DataQueue& queue,
                                             const HinokiDataQueueConfig& config) {
  VP_INT const offered = queue.senders.first()->item;
  VP_INT item = offered;
  if (config.capacity != 0) {
    item = take_item(queue, config);
    store_item(queue, config, offered);
  }
  wake_first<Caller::task>(queue.senders);
  return item;
}

HINOKI_INLINE ER receive_item(ID id, VP_INT* item, TMO timeout) {
  if (!data_queues.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  DataQueue& queue = data_queues[id];
  const HinokiDataQueueConfig& config = hinoki_data_queue_configs[id - 1];

  const CriticalSection section;
  if (!queue.senders.empty()) [[unlikely]] {
    *item = receive_past_sender(queue, config);
    return E_OK;
  }
  if (queue.count == 0) return wait(&queue.receivers, receiving_data, timeout, item);
  *item = take_item(queue, config);
  return E_OK;
}

}  // namespace
}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER snd_dtq(ID id, VP_INT item) noexcept { return tsnd_dtq(id, item, TMO_FEVR); }
HINOKI_FAST_CALL ER psnd_dtq(ID id, VP_INT item) noexcept {
  return task_may_call() ? send_item(id, item, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER ipsnd_dtq(ID id, VP_INT item) noexcept {
  return may_call<Caller::handler>() ? send_item<Caller::handler>(id, item, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER tsnd_dtq(ID id, VP_INT item, TMO timeout) noexcept {
  return may_wait() ? send_item(id, item, timeout) : E_CTX;
}
ER fsnd_dtq(ID id, VP_INT item) noexcept { return force_item<Caller::task>(id, item); }
ER ifsnd_dtq(ID id, VP_INT item) noexcept { return force_item<Caller::handler>(id, item); }

HINOKI_FAST_CALL ER rcv_dtq(ID id, VP_INT* item) noexcept { return trcv_dtq(id, item, TMO_FEVR); }
HINOKI_FAST_CALL ER prcv_dtq(ID id, VP_INT* item) noexcept {
  return task_may_call() ? receive_item(id, item, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER trcv_dtq(ID id, VP_INT* item, TMO timeout) noexcept {
  return may_wait() ? receive_item(id, item, timeout) : E_CTX;
}

ER ref_dtq(ID id, T_RDTQ* state) noexcept {
  return with_object(data_queues, id, [&](const DataQueue& queue) {
    *state = {id_of(queue.senders.first()), id_of(queue.receivers.first()), queue.count};
  });
}
