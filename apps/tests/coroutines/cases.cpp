#include <hinoki/coroutine.h>

#include <memory>

#include "../typed_api/actors.h"

using hinoki::Coroutine;
using hinoki::delay;
using hinoki::Executor;

namespace {

hinoki::Event event;
int total;

// What happened, in order, as letters.
struct Log {
  void clear() { text[length = 0] = 0; }
  void add(char letter) {
    text[length++] = letter;
    text[length] = 0;
  }
  char text[16];
  int length;
} story;

struct LogAtExit {
  char letter;
  ~LogAtExit() { story.add(letter); }
};

template <class Statement>
ER error_of(Statement statement) {
  try {
    statement();
  } catch (const hinoki::KernelError& error) {
    return error.code();
  }
  return E_OK;
}

Coroutine<int> add(int a, int b) { co_return a + b; }

Coroutine<int> slow_add(int a, int b) {
  co_await delay(1ms);
  co_return co_await add(a, b);
}

Coroutine<int> fail_after(hinoki::Timeout time) {
  const LogAtExit local{'f'};
  co_await delay(time);
  throw 7;
}

Coroutine<> log_after(char letter, hinoki::Timeout time) {
  co_await delay(time);
  story.add(letter);
}

Coroutine<> log_at_event(char letter) {
  co_await event;
  story.add(letter);
}

Coroutine<> nest(int depth) {
  const LogAtExit local{static_cast<char>('0' + depth)};
  if (depth > 0) {
    co_await nest(depth - 1);
  } else {
    co_await event.wait_for(1h);
  }
  story.add('!');
}

template <SIZE count>
void run_all(Coroutine<> (&coroutines)[count]) {
  Executor executor;
  for (auto& coroutine : coroutines) executor.start(coroutine).check();
  executor.run();
}

Coroutine<> sleeper(int milliseconds) {
  co_await delay(std::chrono::milliseconds(milliseconds));
  total += milliseconds;
}

Coroutine<> listener(int weight) {
  co_await event;
  total += weight;
}

}  // namespace

HINOKI_TEST(locals_survive_and_values_return) {
  const int sum = Executor().run([]() -> Coroutine<int> {
    int local = 0;
    for (int i = 1; i <= 3; ++i) local = co_await slow_add(local, i);
    co_return local;
  }());
  HINOKI_CHECK_EQ(sum, 6);
  const auto boxed = Executor().run(
      []() -> Coroutine<std::unique_ptr<int>> { co_return std::make_unique<int>(4); }());
  HINOKI_CHECK_EQ(*boxed, 4);
  HINOKI_CHECK_EQ(hinoki::coroutine_pool_used(), 0);
}

HINOKI_TEST(many_awaits_do_not_grow_the_stack) {
  const int sum = Executor().run([]() -> Coroutine<int> {
    int local = 0;
    while (local < 1000) local = co_await add(local, 1);
    co_return local;
  }());
  HINOKI_CHECK_EQ(sum, 1000);
}

HINOKI_TEST(delays_end_in_order_and_never_early) {
  story.clear();
  const SYSTIM start = now();
  Coroutine<> all[] = {log_after('d', 60ms), log_after('a', 0ms), log_after('b', 30ms),
                       log_after('c', 30ms)};
  run_all(all);
  HINOKI_CHECK_STR(story.text, "abcd");
  HINOKI_CHECK(now() - start >= 61);
}

HINOKI_TEST(set_tim_moves_no_delay) {
  story.clear();
  in_helper([] {
    hinoki::this_task::sleep_for(5ms).check();
    const SYSTIM later = now() + 100'000;
    set_tim(&later);
    event.post();
    hinoki::this_task::sleep_for(5ms).check();
    story.add('h');
  });
  Coroutine<> all[] = {log_after('d', 50ms), log_at_event('e')};
  run_all(all);
  HINOKI_CHECK_STR(story.text, "ehd");
}

HINOKI_TEST(yield_takes_turns) {
  story.clear();
  const auto twice = [](char letter) -> Coroutine<> {
    story.add(letter);
    co_await hinoki::yield();
    story.add(letter);
  };
  Coroutine<> all[] = {twice('a'), twice('b')};
  run_all(all);
  HINOKI_CHECK_STR(story.text, "abab");
}

HINOKI_TEST(an_event_is_kept_once_or_times_out) {
  Executor().run([]() -> Coroutine<> {
    event.post();
    event.post();
    const bool kept = co_await event.wait_for(0ms);
    const bool kept_twice = co_await event.wait_for(2ms);
    event.post();
    event.reset();
    const bool kept_after_reset = co_await event.wait_for(0ms);
    HINOKI_CHECK(kept && !kept_twice && !kept_after_reset);

    in_handler_soon([] { event.post(); });
    const bool posted = co_await event.wait_for(30ms);
    HINOKI_CHECK(posted);
    // The first deadline must be gone.
    const SYSTIM start = now();
    co_await delay(50ms);
    HINOKI_CHECK(now() - start > 50);
  }());
}

HINOKI_TEST(an_idle_executor_sleeps) {
  in_helper([] {
    hinoki::this_task::sleep_for(10ms).check();
    const T_RTSK state = hinoki::Task(TEST_TASK).state().value();
    HINOKI_CHECK(state.tskstat == TTS_WAI && state.tskwait == TTW_SLP);
    HINOKI_CHECK_EQ(state.lefttmo, TMO_FEVR);
    event.post();
  });
  Executor().run(log_at_event('e'));
}

HINOKI_TEST(no_post_from_a_handler_is_lost) {
  static volatile int posts;
  handler.job = [] {
    posts = posts + 1;
    event.post();
  };
  hinoki::Cyclic(CYCLIC).start().check();
  Executor().run([]() -> Coroutine<> {
    // Ever more work between waits moves the tick across the executor's way to sleep.
    for (int round = 0; round < 300; ++round) {
      for (int spin = 0; spin < round * 7; ++spin) asm volatile("");
      const bool posted = co_await event.wait_for(10ms);
      HINOKI_CHECK(posted);
    }
  }());
  hinoki::Cyclic(CYCLIC).stop().check();
  HINOKI_CHECK(posts >= 300);
  event.reset();
}

HINOKI_TEST(one_event_wakes_executors_in_two_tasks) {
  story.clear();
  in_helper([] { Executor().run(log_at_event('h')); });
  in_handler_soon([] { event.post(); });
  Executor().run(log_at_event('t'));
  HINOKI_CHECK_STR(story.text, "ht");
}

HINOKI_TEST(an_exception_reaches_the_awaiter) {
  story.clear();
  Executor executor;
  executor.run([](Executor& own) -> Coroutine<> {
    auto early = fail_after(1ms);
    own.start(early).check();
    HINOKI_CHECK_THROWS(int, co_await fail_after(5ms));
    HINOKI_CHECK(early.done());
    HINOKI_CHECK_THROWS(int, co_await early);
  }(executor));
  HINOKI_CHECK_THROWS(int, executor.run(fail_after(0ms)));
  HINOKI_CHECK_STR(story.text, "fff");
  HINOKI_CHECK_EQ(hinoki::coroutine_pool_used(), 0);
}

HINOKI_TEST(cancelling_a_parent_destroys_its_children) {
  story.clear();
  Executor executor;
  auto parent = nest(2);
  executor.start(parent).check();
  HINOKI_CHECK_EQ(executor.start(parent), E_OBJ);
  executor.run(log_after('-', 2ms));
  parent.cancel();
  HINOKI_CHECK_STR(story.text, "-012");
  HINOKI_CHECK_EQ(hinoki::coroutine_pool_used(), 0);
  executor.run();

  // The event has no waiter left, so it keeps this post.
  event.post();
  executor.run(log_at_event('e'));
}

HINOKI_TEST(awaiting_a_cancelled_coroutine_is_an_error) {
  static Coroutine<> victim;
  static ER errors[2];
  const auto watch = [](ER& error) -> Coroutine<> {
    try {
      co_await victim;
    } catch (const hinoki::KernelError& caught) {
      error = caught.code();
    }
  };
  const auto cancel = []() -> Coroutine<> {
    co_await delay(2ms);
    victim.cancel();
  };
  victim = log_after('v', 1h);
  Coroutine<> all[] = {watch(errors[0]), watch(errors[1]), cancel()};
  run_all(all);
  HINOKI_CHECK_EQ(errors[0], E_RLWAI);
  HINOKI_CHECK_EQ(errors[1], E_ILUSE);
}

HINOKI_TEST(a_coroutine_may_outlive_its_executor) {
  story.clear();
  auto orphan = nest(1);
  {
    Executor executor;
    executor.start(orphan).check();
    executor.run(log_after('-', 1ms));
  }
  event.post();
  event.reset();
  orphan.cancel();
  HINOKI_CHECK_STR(story.text, "-01");
}

HINOKI_TEST(a_stop_request_unwinds_the_executor) {
  story.clear();
  in_helper([] { Executor().run(nest(1)); });
  helper_task.request_stop().check();
  hinoki::this_task::sleep_for(5ms).check();
  HINOKI_CHECK_STR(story.text, "01");
  HINOKI_CHECK_EQ(hinoki::coroutine_pool_used(), 0);
}

HINOKI_TEST(a_hundred_coroutines_share_one_task) {
  Coroutine<> all[100];
  for (int i = 0; i < 100; ++i) all[i] = i % 2 ? listener(i + 1) : sleeper(i + 1);
  // docs/coroutines.md gives these sizes.
  HINOKI_CHECK(hinoki::coroutine_pool_used() <= 50 * 80 + 50 * 96);
  total = 0;
  in_helper([] {
    hinoki::this_task::sleep_for(50ms).check();
    event.post();
  });
  run_all(all);
  HINOKI_CHECK_EQ(total, 5050);
}

HINOKI_TEST(an_exhausted_pool_is_an_error_to_handle) {
  auto parent = []() -> Coroutine<int> {
    try {
      co_return co_await add(1, 2);
    } catch (const hinoki::KernelError& error) {
      co_return error.code();
    }
  }();
  {
    Coroutine<int> all[130];
    for (auto& coroutine : all) coroutine = add(1, 1);
    HINOKI_CHECK(all[0] && !all[129]);
    Executor executor;
    HINOKI_CHECK_EQ(executor.start(all[129]), E_NOMEM);
    HINOKI_CHECK_EQ(error_of([&] { executor.run(add(1, 1)); }), E_NOMEM);
    HINOKI_CHECK_EQ(executor.run(std::move(parent)), E_NOMEM);
  }
  HINOKI_CHECK_EQ(Executor().run(add(1, 2)), 3);
}

HINOKI_TEST(frames_freed_in_any_order_never_overlap_and_merge_again) {
  struct Frame {
    unsigned char* bytes;
    SIZE size;
  } frames[24] = {};
  auto& pool = hinoki::detail::frame_pool;
  const auto free = [&](Frame& frame) {
    const auto mark = static_cast<unsigned char>(&frame - frames);
    HINOKI_CHECK(frame.bytes[0] == mark && frame.bytes[frame.size - 1] == mark);
    pool.release(frame.bytes, frame.size);
    frame.bytes = nullptr;
  };
  unsigned seed = 1;
  for (int round = 0; round < 1000; ++round) {
    seed = seed * 1103515245 + 12345;
    Frame& frame = frames[(seed >> 16) % 24];
    if (frame.bytes) {
      free(frame);
    } else {
      frame.size = 1 + (seed >> 8) % 100;
      frame.bytes = static_cast<unsigned char*>(pool.allocate(frame.size));
      __builtin_memset(frame.bytes, static_cast<int>(&frame - frames), frame.size);
    }
  }
  for (Frame& frame : frames) {
    if (frame.bytes) free(frame);
  }
  void* const whole = pool.allocate(HINOKI_COROUTINE_POOL_SIZE);
  HINOKI_REQUIRE(whole);
  pool.release(whole, HINOKI_COROUTINE_POOL_SIZE);
}
