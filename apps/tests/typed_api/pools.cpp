#include <list>
#include <memory>

#include "actors.h"

namespace {

constexpr hinoki::FixedPool blocks{BLOCKS};

UINT free_blocks() { return blocks.state().value().fblkcnt; }

struct Packet : hinoki::PoolAllocated<Packet, BLOCKS> {
  explicit Packet(bool refuse = false) {
    if (refuse) throw 1;
  }
  virtual ~Packet() = default;
  char bytes[20];
};

struct Oversized : Packet {
  char more[20];
};

struct alignas(32) Strict : hinoki::PoolAllocated<Strict, BLOCKS> {};

}  // namespace

HINOKI_TEST(pools_give_and_take_blocks) {
  void* const first = blocks.allocate().value();
  void* const second = blocks.try_allocate().value();
  HINOKI_CHECK(blocks.allocate(1ms).timed_out());
  HINOKI_CHECK(blocks.release(first) && blocks.release(second));

  constexpr hinoki::VariablePool chunks{CHUNKS};
  const SIZE before = chunks.state()->fmplsz;
  void* const chunk = chunks.allocate(80).value();
  HINOKI_CHECK(chunks.try_allocate(80).timed_out() && chunks.allocate(80, 1ms).timed_out());
  HINOKI_CHECK(chunks.release(chunk));
  HINOKI_CHECK_EQ(chunks.state()->fmplsz, before);
}

HINOKI_TEST(new_takes_a_block_or_fails) {
  {
    const auto first = std::make_unique<Packet>();
    const hinoki::DispatchLock lock;
    const std::unique_ptr<Packet> second(new (std::nothrow) Packet);
    HINOKI_CHECK_EQ(free_blocks(), 0);
    HINOKI_CHECK_THROWS(std::bad_alloc, delete new Packet);
    HINOKI_CHECK_EQ(new (std::nothrow) Packet, nullptr);
  }
  HINOKI_CHECK_EQ(free_blocks(), 2);
}

HINOKI_TEST(new_with_a_timeout_waits_for_a_block) {
  const auto first = std::make_unique<Packet>();
  in_helper([] {
    const auto second = std::make_unique<Packet>();
    hinoki::this_task::sleep_for(200ms).check();
  });
  HINOKI_CHECK_THROWS(std::bad_alloc, delete new (2ms) Packet);
  HINOKI_CHECK_EQ(new (2ms, std::nothrow) Packet, nullptr);
  const std::unique_ptr<Packet> third(new (1s) Packet);
  HINOKI_CHECK_EQ(free_blocks(), 0);
}

HINOKI_TEST(a_throwing_constructor_returns_its_block) {
  HINOKI_CHECK_THROWS(int, delete new Packet(true));
  HINOKI_CHECK_THROWS(int, delete new (1ms) Packet(true));
  HINOKI_CHECK_THROWS(int, delete new (hinoki::forever) Packet(true));
  HINOKI_CHECK_THROWS(int, delete new (std::nothrow) Packet(true));
  HINOKI_CHECK_THROWS(int, delete new (1ms, std::nothrow) Packet(true));
  HINOKI_CHECK_EQ(free_blocks(), 2);
}

HINOKI_TEST(an_object_that_does_not_fit_is_refused) {
  HINOKI_CHECK_THROWS(std::bad_alloc, delete new Oversized);
  const std::unique_ptr<Strict> strict(new (std::nothrow) Strict);
  HINOKI_CHECK_EQ(reinterpret_cast<uintptr_t>(strict.get()) % alignof(Strict), 0);
}

HINOKI_TEST(pool_allocator_serves_standard_containers) {
  const hinoki::PoolAllocator<int> allocator(blocks);
  {
    const auto shared = std::allocate_shared<int>(allocator, 7);
    std::list<int, hinoki::PoolAllocator<int>> list({8}, allocator);
    HINOKI_CHECK_EQ(free_blocks(), 0);
    HINOKI_CHECK_THROWS(std::bad_alloc, list.push_back(9));
    HINOKI_CHECK_EQ(*shared + list.back(), 15);
  }
  HINOKI_CHECK_THROWS(std::bad_alloc, (void)allocator.allocate(9));
  HINOKI_CHECK_THROWS(std::bad_alloc, (void)allocator.allocate(0x4000'0001));
  HINOKI_CHECK_EQ(free_blocks(), 2);
}
