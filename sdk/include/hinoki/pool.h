// Memory pools (CRE_MPF, CRE_MPL), and C++ objects in them.
#pragma once

#include <bits/functexcept.h>
#include <hinoki/result.h>
#include <hinoki/timeout.h>

#include <new>

/// Whether every block of a fixed-size pool can hold an object of this size and alignment.
extern "C" bool hinoki_pool_fits(ID pool, SIZE size, SIZE alignment) noexcept;

namespace hinoki {

/// A handle of a pool of equal blocks, for tasks.
class FixedPool : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit FixedPool(ID pool) : Handle(pool) {}

  /// Takes a block. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<void*> allocate(Limit limit = {}) const {
    VP block;
    return detail::result(detail::wait<get_mpf, tget_mpf>(limit, id(), &block), block);
  }
  /// Takes a block, or gives E_TMOUT at once.
  HINOKI_INLINE_ Result<void*> try_allocate() const {
    VP block;
    return detail::result(pget_mpf(id(), &block), block);
  }
  /// Gives a block back. E_PAR if it is not one of this pool's.
  HINOKI_INLINE_ Status release(void* block) const { return Status(rel_mpf(id(), block)); }
  /// What ref_mpf tells: the free blocks and the first waiter.
  HINOKI_INLINE_ Result<T_RMPF> state() const { return detail::state<T_RMPF, ref_mpf>(id()); }
};

/// A handle of a pool of blocks of any size, for tasks.
class VariablePool : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit VariablePool(ID pool) : Handle(pool) {}

  /// Takes `size` bytes. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<void*> allocate(UINT size, Limit limit = {}) const {
    VP block;
    return detail::result(detail::wait<get_mpl, tget_mpl>(limit, id(), size, &block), block);
  }
  /// Takes `size` bytes, or gives E_TMOUT at once.
  HINOKI_INLINE_ Result<void*> try_allocate(UINT size) const {
    VP block;
    return detail::result(pget_mpl(id(), size, &block), block);
  }
  /// Gives a block back. E_PAR if it is not one of this pool's.
  HINOKI_INLINE_ Status release(void* block) const { return Status(rel_mpl(id(), block)); }
  /// What ref_mpl tells: the free bytes, the largest block and the first waiter.
  HINOKI_INLINE_ Result<T_RMPL> state() const { return detail::state<T_RMPL, ref_mpl>(id()); }
};

namespace detail {

/// Null if the blocks are too small or none comes in time. A zero timeout polls, so that it also
/// works with dispatch disabled.
inline void* take_block(FixedPool pool, SIZE size, SIZE alignment, Timeout timeout) noexcept {
  if (!hinoki_pool_fits(pool.id(), size, alignment)) return nullptr;
  return (timeout.tmo() == TMO_POL ? pool.try_allocate() : pool.allocate(timeout))
      .value_or(nullptr);
}

inline void* require_block(void* block) {
  if (!block) std::__throw_bad_alloc();
  return block;
}

/// Deallocation cannot fail visibly, and a leak must not pass in silence.
inline void return_block(FixedPool pool, void* block) noexcept {
  if (!block) return;
  if (const Status status = pool.release(block); !status) hinoki_report_error_code(status.code());
}

inline constexpr Timeout no_wait{std::chrono::milliseconds(0)};

}  // namespace detail

/// A standard allocator that takes one block for each allocation, as std::list, std::map and
/// std::allocate_shared make them. It throws std::bad_alloc rather than wait.
template <class Value>
class PoolAllocator {
 public:
  using value_type = Value;

  constexpr PoolAllocator(FixedPool pool) noexcept : pool_(pool) {}
  template <class Other>
  constexpr PoolAllocator(const PoolAllocator<Other>& other) noexcept : pool_(other.pool()) {}

  /// Takes one block for all `count` objects. Throws std::bad_alloc if none is free or large
  /// enough.
  [[nodiscard]] Value* allocate(SIZE count) const {
    SIZE size;
    if (__builtin_mul_overflow(count, sizeof(Value), &size)) std::__throw_bad_alloc();
    return static_cast<Value*>(
        detail::require_block(detail::take_block(pool_, size, alignof(Value), detail::no_wait)));
  }
  /// Gives the block back. One from elsewhere stops the program with a report.
  void deallocate(Value* block, SIZE) const noexcept { detail::return_block(pool_, block); }

  /// The pool that it draws on.
  constexpr FixedPool pool() const noexcept { return pool_; }
  template <class Other>
  constexpr bool operator==(const PoolAllocator<Other>& other) const noexcept {
    return pool_.id() == other.pool().id();
  }

 private:
  FixedPool pool_;
};

/// A base that makes `new` and `delete` of `Value` use a fixed-size pool:
///
///   struct Packet : hinoki::PoolAllocated<Packet, PACKET_POOL> { ... };
///   new Packet;                  // throws std::bad_alloc if no block is free
///   new (10ms) Packet;           // first waits that long for one
///   new (std::nothrow) Packet;   // yields null instead
template <class Value, ID pool>
class PoolAllocated {
 public:
  static void* operator new(SIZE size) { return operator new(size, detail::no_wait); }
  static void* operator new(SIZE size, Timeout timeout) {
    void* const block = operator new(size, timeout, std::nothrow);
#if __cpp_exceptions
    if (!block && timeout.tmo() != TMO_POL) stop_point();
#endif
    return detail::require_block(block);
  }
  static void* operator new(SIZE size, const std::nothrow_t&) noexcept {
    return operator new(size, detail::no_wait, std::nothrow);
  }
  static void* operator new(SIZE size, Timeout timeout, const std::nothrow_t&) noexcept {
    return detail::take_block(FixedPool(pool), size, alignof(Value), timeout);
  }
  static void* operator new[](SIZE) = delete;

  static void operator delete(void* block) noexcept {
    detail::return_block(FixedPool(pool), block);
  }
  // These return the block when a constructor throws.
  static void operator delete(void* block, Timeout) noexcept { operator delete(block); }
  static void operator delete(void* block, const std::nothrow_t&) noexcept {
    operator delete(block);
  }
  static void operator delete(void* block, Timeout, const std::nothrow_t&) noexcept {
    operator delete(block);
  }
};

}  // namespace hinoki
