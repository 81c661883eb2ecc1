#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include <new>

#include "app.h"

extern "C" char hinoki_heap_limit[];

namespace {

bool is_aligned(const void* address, size_t alignment) {
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

// Allocates, resizes and frees at random, and checks that no block disturbs another.
void churn(uint32_t seed, int steps) {
  struct {
    unsigned char* data;
    size_t size;
  } blocks[12] = {};
  const auto random = [&](uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) * limit >> 16;
  };
  for (int step = 0; step < steps; ++step) {
    const size_t index = random(12);
    auto& [data, size] = blocks[index];
    const size_t new_size = 1 + random(90);
    const uint32_t action = random(4);
    if (action == 0) {
      data = static_cast<unsigned char*>(realloc(data, new_size));
      if (size > new_size) size = new_size;
    }
    for (size_t i = 0; i < size; ++i) HINOKI_REQUIRE(data[i] == index + size_t{0x40});
    if (action != 0) {
      free(data);
      data = static_cast<unsigned char*>(action == 1 ? memalign(32, new_size) : malloc(new_size));
    }
    HINOKI_REQUIRE(data != nullptr && is_aligned(data, action == 1 ? 32 : 8));
    size = new_size;
    memset(data, static_cast<int>(index + 0x40), size);
  }
  for (const auto& block : blocks) free(block.data);
}

}  // namespace

HINOKI_TEST(tasks_that_preempt_each_other_share_the_heap) {
  const HinokiHeapUsage before = hinoki_heap_usage();
  race([] { churn(1, 1500); }, [] { churn(2, 1500); });
  HINOKI_CHECK_EQ(heap_used(), before.used);
  HINOKI_CHECK_EQ(hinoki_heap_usage().largest_free, before.largest_free);
}

HINOKI_TEST(the_lock_nests_and_puts_a_switch_off) {
  start(FIRST, [] {
    slp_tsk();
    events.add('w');
  });
  __malloc_lock(nullptr);
  __malloc_lock(nullptr);
  interrupt_with([] { iwup_tsk(FIRST); });
  spin_for(3);
  free(keep(malloc(8)));
  __malloc_unlock(nullptr);
  HINOKI_CHECK(sns_dsp());
  events.add('u');
  __malloc_unlock(nullptr);
  HINOKI_CHECK_STR(events.take(), "uw");
}

HINOKI_TEST(the_lock_keeps_the_callers_own_state) {
  dis_dsp();
  delete keep(new int);
  HINOKI_CHECK(sns_dsp());
  ena_dsp();
  loc_cpu();
  delete keep(new int);
  HINOKI_CHECK(sns_loc());
  unl_cpu();
  HINOKI_CHECK(!sns_dpn());
}

HINOKI_TEST(impossible_sizes_fail_and_calloc_clears) {
  const volatile size_t huge = SIZE_MAX - 2;
  errno = 0;
  HINOKI_CHECK(keep(malloc(huge)) == nullptr);
  HINOKI_CHECK_EQ(errno, ENOMEM);
  HINOKI_CHECK(keep(calloc(huge / 2 + 3, 2)) == nullptr);
  HINOKI_CHECK(keep(new (std::nothrow) char[huge / 4]) == nullptr);

  free(keep(memset(keep(malloc(16)), 0xff, 16)));
  auto* const numbers = keep(static_cast<int*>(calloc(4, sizeof(int))));
  HINOKI_CHECK_EQ(numbers[0] | numbers[1] | numbers[2] | numbers[3], 0);
  free(numbers);
}

HINOKI_TEST(sbrk_stops_below_the_start_up_stack) {
  const ptrdiff_t room = hinoki_heap_limit - static_cast<char*>(sbrk(0));
  errno = 0;
  HINOKI_CHECK(sbrk(room + 1) == reinterpret_cast<void*>(-1));
  HINOKI_CHECK_EQ(errno, ENOMEM);
}

HINOKI_TEST(bad_alloc_is_catchable_with_the_heap_full) {
  const FullHeap full;
  HINOKI_CHECK_THROWS(std::bad_alloc, delete keep(new int));
  HINOKI_CHECK(keep(new (std::nothrow) int) == nullptr);
}

HINOKI_TEST(the_new_handler_can_make_room) {
  static void* reserve;
  reserve = keep(malloc(32));
  const FullHeap full;
  std::set_new_handler([] {
    free(reserve);
    std::set_new_handler(nullptr);
  });
  delete keep(new int);
  HINOKI_CHECK(std::get_new_handler() == nullptr);
}

HINOKI_TEST(aligned_new) {
  struct alignas(128) Wide {
    char bytes[128];
  };
  const size_t before = heap_used();
  Wide* const one = keep(new Wide);
  Wide* const two = keep(new (std::nothrow) Wide[2]);
  HINOKI_CHECK(is_aligned(one, 128) && two != nullptr && is_aligned(two, 128));
  delete one;
  delete[] two;
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(termination_inside_the_allocator_leaves_the_heap_sound) {
  static void* block;
  const size_t before = heap_used();
  terminate_everywhere(
      [] {
        for (size_t size = 1;; size = size % 200 + 7) {
          // The pointer is safe before the switch that the lock puts off.
          __malloc_lock(nullptr);
          block = realloc(block, size);
          __malloc_unlock(nullptr);
        }
      },
      60, [] { churn(now(), 5); });
  free(block);
  HINOKI_CHECK_EQ(heap_used(), before);
}
