// The ring holds each message as its size and then its bytes, padded to a word.
#include <string.h>

#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

/// A waiting sender's item points at this. A receiver's is its buffer, and then the message's size.
struct Message {
  const char* bytes;
  UINT size;
};

/// Seeing a caller's buffer, but not the sizes that can reach it, GCC would warn of overflows.
[[gnu::noipa]] void copy_any_bytes(char* to, const char* from, UINT size) {
  memcpy(to, from, size);
}

/// Most messages are a few words, which memcpy would take longer to size up than this to copy.
HINOKI_INLINE void copy_bytes(char* to, const char* from, UINT size) {
  constexpr UINT longest_short = 64;
  using Word [[gnu::may_alias]] = uint32_t;
  const uintptr_t bits = reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from) | size;
  if (bits % sizeof(Word) != 0 || size > longest_short) [[unlikely]] {
    copy_any_bytes(to, from, size);
    return;
  }
  do {
    size -= sizeof(Word);
    *reinterpret_cast<Word*>(to + size) = *reinterpret_cast<const Word*>(from + size);
  } while (size != 0);
}

// A message's bytes go on at the start of the ring if they reach its end.

[[gnu::noinline]] void store_in_two(const HinokiMessageBufferConfig& ring, SIZE start,
                                    Message message) {
  const SIZE room = ring.size - start;
  copy_any_bytes(ring.memory + start, message.bytes, room);
  copy_any_bytes(ring.memory, message.bytes + room, message.size - room);
}

[[gnu::noinline]] void take_in_two(const HinokiMessageBufferConfig& ring, SIZE start,
                                   char* destination, UINT size) {
  const SIZE room = ring.size - start;
  copy_any_bytes(destination, ring.memory + start, room);
  copy_any_bytes(destination + room, ring.memory, size - room);
}

class MessageRing {
 public:
  HINOKI_INLINE explicit MessageRing(ID id)
      : state_(message_buffers[id]), config_(hinoki_message_buffer_configs[id - 1]) {}

  HINOKI_INLINE bool try_store(Message message) {
    const SIZE footprint = TSZ_MBF(1, message.size);
    if (footprint > config_.size - state_.used) return false;
    const SIZE header = wrap(state_.oldest + state_.used);
    state_.used += footprint;
    ++state_.count;
    size_at(header) = message.size;
    if (header + footprint <= config_.size) [[likely]] {
      copy_bytes(bytes_at(header), message.bytes, message.size);
    } else {
      store_in_two(config_, header + sizeof(UINT), message);
    }
    return true;
  }

  HINOKI_INLINE UINT take(char* destination) {
    const SIZE header = state_.oldest;
    const UINT size = size_at(header);
    const SIZE footprint = TSZ_MBF(1, size);
    state_.used -= footprint;
    --state_.count;
    state_.oldest = wrap(header + footprint);
    if (header + footprint <= config_.size) [[likely]] {
      copy_bytes(destination, bytes_at(header), size);
    } else {
      take_in_two(config_, header + sizeof(UINT), destination, size);
    }
    return size;
  }

 private:
  SIZE wrap(SIZE offset) const { return offset < config_.size ? offset : offset - config_.size; }
  UINT& size_at(SIZE header) const { return *reinterpret_cast<UINT*>(config_.memory + header); }
  char* bytes_at(SIZE header) const {
    return static_cast<char*>(__builtin_assume_aligned(&size_at(header) + 1, sizeof(UINT)));
  }

  MessageBuffer& state_;
  const HinokiMessageBufferConfig& config_;
};

[[gnu::noinline]] void send_to_receiver(TaskQueue& receivers, Message message) {
  Task& receiver = *receivers.first();
  copy_bytes(static_cast<char*>(receiver.item), message.bytes, message.size);
  receiver.item = reinterpret_cast<VP_INT>(message.size);
  wake_first<Caller::task>(receivers);
}

HINOKI_INLINE ER send_message(ID id, const void* bytes, UINT size, TMO timeout) {
  if (!message_buffers.has(id)) return E_ID;
  MessageBuffer& buffer = message_buffers[id];
  const HinokiMessageBufferConfig& config = hinoki_message_buffer_configs[id - 1];
  if (size == 0 || size > config.largest_message || timeout < TMO_FEVR) return E_PAR;
  const Message message = {static_cast<const char*>(bytes), size};

  const CriticalSection section;
  if (!buffer.receivers.empty()) {
    send_to_receiver(buffer.receivers, message);
    return E_OK;
  }
  if (would_be_first(buffer.senders, config.attributes) && MessageRing(id).try_store(message)) {
    return E_OK;
  }
  Message offer = message;
  running_task().item = &offer;
  return wait(&buffer.senders, waiting_status(sending_message, config.attributes), timeout);
}

/// For a message that the empty ring could not hold.
[[gnu::noinline]] UINT take_from_sender(TaskQueue& senders, char* destination) {
  const Message message = *static_cast<const Message*>(senders.first()->item);
  copy_bytes(destination, message.bytes, message.size);
  release_waiter(senders, *senders.first());
  return message.size;
}

[[gnu::noinline]] void let_senders_on(TaskQueue& senders) {
  serve_message_senders(senders);
  reschedule();
}

HINOKI_INLINE ER_UINT receive_message(ID id, VP destination, TMO timeout) {
  if (!message_buffers.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  MessageBuffer& buffer = message_buffers[id];

  const CriticalSection section;
  UINT size = 0;
  if (buffer.count != 0) {
    size = MessageRing(id).take(static_cast<char*>(destination));
    if (buffer.senders.empty()) return static_cast<ER_UINT>(size);
  } else if (!buffer.senders.empty()) {
    size = take_from_sender(buffer.senders, static_cast<char*>(destination));
  } else {
    running_task().item = destination;
    const ER result = wait(&buffer.receivers, receiving_message, timeout, &size);
    return result == E_OK ? static_cast<ER_UINT>(size) : result;
  }
  let_senders_on(buffer.senders);
  return static_cast<ER_UINT>(size);
}

}  // namespace

void serve_message_senders(TaskQueue& senders) {
  if (message_buffers.count == 0) return;
  MessageRing ring(message_buffers.id_of(&senders));
  while (!senders.empty() && ring.try_store(*static_cast<const Message*>(senders.first()->item))) {
    release_waiter(senders, *senders.first());
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER snd_mbf(ID id, const void* message, UINT size) noexcept {
  return tsnd_mbf(id, message, size, TMO_FEVR);
}
HINOKI_FAST_CALL ER psnd_mbf(ID id, const void* message, UINT size) noexcept {
  return task_may_call() ? send_message(id, message, size, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER tsnd_mbf(ID id, const void* message, UINT size, TMO timeout) noexcept {
  return may_wait() ? send_message(id, message, size, timeout) : E_CTX;
}

HINOKI_FAST_CALL ER_UINT rcv_mbf(ID id, VP message) noexcept {
  return trcv_mbf(id, message, TMO_FEVR);
}
HINOKI_FAST_CALL ER_UINT prcv_mbf(ID id, VP message) noexcept {
  return task_may_call() ? receive_message(id, message, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER_UINT trcv_mbf(ID id, VP message, TMO timeout) noexcept {
  return may_wait() ? receive_message(id, message, timeout) : E_CTX;
}

ER ref_mbf(ID id, T_RMBF* state) noexcept {
  return with_object(message_buffers, id, [&](const MessageBuffer& buffer) {
    *state = {id_of(buffer.senders.first()), id_of(buffer.receivers.first()), buffer.count,
              hinoki_message_buffer_configs[id - 1].size - buffer.used};
  });
}
