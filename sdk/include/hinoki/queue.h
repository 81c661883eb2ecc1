// Typed queues: DataQueue (CRE_DTQ), MessageQueue and MessageBuffer (CRE_MBF), Mailbox (CRE_MBX).
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>
#include <stdint.h>

#include <type_traits>

namespace hinoki {

/// Copies values of up to one word. Integers and pointers travel as C code would cast them.
template <class Value>
class DataQueue : public detail::Handle {
  static_assert(std::is_trivially_copyable_v<Value>,
                "a queue copies bytes; send a pointer instead");
  static_assert(sizeof(Value) <= sizeof(VP_INT), "this type needs a hinoki::MessageQueue");

 public:
  HINOKI_INLINE_ constexpr explicit DataQueue(ID queue) : Handle(queue) {}

  /// Adds an item at the end. If the queue is full, waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status send(Value item, Limit limit = {}) const {
    return Status(detail::wait<snd_dtq, tsnd_dtq>(limit, id(), pack(item)));
  }
  /// Adds an item, or gives E_TMOUT at once.
  HINOKI_INLINE_ Status try_send(Value item) const { return Status(psnd_dtq(id(), pack(item))); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status try_send_from_handler(Value item) const {
    return Status(ipsnd_dtq(id(), pack(item)));
  }
  /// Adds an item, and drops the oldest if the queue is full.
  HINOKI_INLINE_ Status force_send(Value item) const { return Status(fsnd_dtq(id(), pack(item))); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status force_send_from_handler(Value item) const {
    return Status(ifsnd_dtq(id(), pack(item)));
  }

  /// Takes the oldest item. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<Value> receive(Limit limit = {}) const {
    VP_INT word;
    return unpack(detail::wait<rcv_dtq, trcv_dtq>(limit, id(), &word), word);
  }
  /// Takes the oldest item, or gives E_TMOUT at once.
  HINOKI_INLINE_ Result<Value> try_receive() const {
    VP_INT word;
    return unpack(prcv_dtq(id(), &word), word);
  }

  /// What ref_dtq tells: the count of items, and the first waiter on each side.
  HINOKI_INLINE_ Result<T_RDTQ> state() const { return detail::state<T_RDTQ, ref_dtq>(id()); }

 private:
  static constexpr bool is_number = std::is_integral_v<Value> || std::is_enum_v<Value>;
  struct Bytes {
    unsigned char bytes[sizeof(Value)];
  };

  HINOKI_INLINE_ static VP_INT pack(Value item) {
    if constexpr (is_number) {
      return reinterpret_cast<VP_INT>(static_cast<intptr_t>(item));
    } else {
      VP_INT word = nullptr;
      __builtin_memcpy(&word, &item, sizeof(Bytes));
      return word;
    }
  }

  HINOKI_INLINE_ static Result<Value> unpack(ER code, const VP_INT& word) {
    if (code < 0) return Result<Value>(code);
    if constexpr (is_number) {
      return {code, static_cast<Value>(reinterpret_cast<intptr_t>(word))};
    } else {
      Bytes bytes;
      __builtin_memcpy(&bytes, &word, sizeof bytes);
      return {code, __builtin_bit_cast(Value, bytes)};
    }
  }
};

/// Copies messages of varying size. A receiver's buffer must hold the buffer's `maxmsz` bytes.
class MessageBuffer : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit MessageBuffer(ID buffer) : Handle(buffer) {}

  /// Copies a message in. Waits up to `limit` for room, and then gives E_TMOUT. E_PAR if `size` is
  /// 0 or above `maxmsz`.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status send(const void* message, UINT size, Limit limit = {}) const {
    return Status(detail::wait<snd_mbf, tsnd_mbf>(limit, id(), const_cast<void*>(message), size));
  }
  /// Copies a message in, or gives E_TMOUT at once.
  HINOKI_INLINE_ Status try_send(const void* message, UINT size) const {
    return Status(psnd_mbf(id(), const_cast<void*>(message), size));
  }

  /// Copies the oldest message out, and yields its size. Waits up to `limit`, and then gives
  /// E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<UINT> receive(void* buffer, Limit limit = {}) const {
    return size_of(detail::wait<rcv_mbf, trcv_mbf>(limit, id(), buffer));
  }
  /// The same, but gives E_TMOUT at once.
  HINOKI_INLINE_ Result<UINT> try_receive(void* buffer) const {
    return size_of(prcv_mbf(id(), buffer));
  }

  /// What ref_mbf tells: the count of messages, the free bytes and the first waiter on each side.
  HINOKI_INLINE_ Result<T_RMBF> state() const { return detail::state<T_RMBF, ref_mbf>(id()); }

 private:
  HINOKI_INLINE_ static Result<UINT> size_of(ER_UINT size) {
    return size < 0 ? Result<UINT>(size) : Result<UINT>(E_OK, static_cast<UINT>(size));
  }
};

/// Copies values of any size through a message buffer whose `maxmsz` is sizeof(Value).
template <class Value>
class MessageQueue : public detail::Handle {
  static_assert(std::is_trivially_copyable_v<Value>,
                "a queue copies bytes; send a pointer instead");

 public:
  HINOKI_INLINE_ constexpr explicit MessageQueue(ID buffer) : Handle(buffer) {}

  /// Copies an item in. Waits up to `limit` for room, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status send(const Value& item, Limit limit = {}) const {
    return MessageBuffer(id()).send(&item, sizeof item, limit);
  }
  /// Copies an item in, or gives E_TMOUT at once.
  HINOKI_INLINE_ Status try_send(const Value& item) const {
    return MessageBuffer(id()).try_send(&item, sizeof item);
  }

  /// Takes the oldest item. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<Value> receive(Limit limit = {}) const {
    Buffer buffer;
    return item_of(detail::wait<rcv_mbf, trcv_mbf>(limit, id(), &buffer.item), buffer);
  }
  /// Takes the oldest item, or gives E_TMOUT at once.
  HINOKI_INLINE_ Result<Value> try_receive() const {
    Buffer buffer;
    return item_of(prcv_mbf(id(), &buffer.item), buffer);
  }
  /// As receive(), but saves the copy that a Result can cost.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status receive_into(Value& item, Limit limit = {}) const {
    const ER_UINT size = detail::wait<rcv_mbf, trcv_mbf>(limit, id(), &item);
    return Status(__builtin_expect(size < 0, 0) ? size : E_OK);
  }

  /// What ref_mbf tells.
  HINOKI_INLINE_ Result<T_RMBF> state() const { return MessageBuffer(id()).state(); }

 private:
  // Room for a Value, which need not have a default constructor.
  union Buffer {
    HINOKI_INLINE_ Buffer() {}
    Value item;
  };

  HINOKI_INLINE_ static Result<Value> item_of(ER_UINT size, const Buffer& buffer) {
    return size < 0 ? Result<Value>(size) : Result<Value>(E_OK, buffer.item);
  }
};

/// Passes messages without copying them. `Value` derives from T_MSG, or T_MSG_PRI for TA_MPRI, and
/// a message must stay alive until it has been received.
template <class Value>
class Mailbox : public detail::Handle {
  using Header = std::conditional_t<std::is_base_of_v<T_MSG_PRI, Value>, T_MSG_PRI, T_MSG>;
  static_assert(std::is_base_of_v<Header, Value>, "derive the message from T_MSG or T_MSG_PRI");

 public:
  HINOKI_INLINE_ constexpr explicit Mailbox(ID mailbox) : Handle(mailbox) {}

  /// Queues the message itself, so it never waits.
  HINOKI_INLINE_ Status send(Value& message) const {
    return Status(snd_mbx(id(), reinterpret_cast<T_MSG*>(static_cast<Header*>(&message))));
  }

  /// Takes the first message. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<Value*> receive(Limit limit = {}) const {
    T_MSG* header;
    return message_of(detail::wait<rcv_mbx, trcv_mbx>(limit, id(), &header), header);
  }
  /// Takes the first message, or gives E_TMOUT at once.
  HINOKI_INLINE_ Result<Value*> try_receive() const {
    T_MSG* header;
    return message_of(prcv_mbx(id(), &header), header);
  }

  /// What ref_mbx tells: the first message and the first waiter.
  HINOKI_INLINE_ Result<T_RMBX> state() const { return detail::state<T_RMBX, ref_mbx>(id()); }

 private:
  HINOKI_INLINE_ static Result<Value*> message_of(ER code, T_MSG* const& header) {
    if (code < 0) return Result<Value*>(code);
    return {code, &static_cast<Value&>(*reinterpret_cast<Header*>(header))};
  }
};

}  // namespace hinoki
