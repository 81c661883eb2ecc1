#include <hinoki/stop.h>

#include <exception>

#include "app.h"

namespace {

[[gnu::noinline]] void wait_for_stop() {
  const AtScopeEnd inner{[] { events.add('i'); }};
  if (wai_sem(NEVER) == E_RLWAI) hinoki::stop_point();
  HINOKI_FAIL("the task went on");
}

void guarded_wait() {
  const AtScopeEnd outer{[] {
    // Waits in destructors are left alone, and a stop point there does nothing.
    hinoki::stop_point();
    events.add(dly_tsk(3) == E_OK ? 'o' : '?');
  }};
  try {
    wait_for_stop();
  } catch (const std::exception&) {
    HINOKI_FAIL("a stop is no error");
  }
}

}  // namespace

HINOKI_TEST(a_stop_request_unwinds_a_waiting_task) {
  const size_t before = heap_used();
  start(FIRST, guarded_wait);
  HINOKI_CHECK_EQ(hinoki::request_stop(FIRST), E_OK);
  await_end(FIRST);
  HINOKI_CHECK_STR(events.take(), "io");
  HINOKI_CHECK_EQ(heap_used(), before);
  start(FIRST, [] { HINOKI_CHECK(!hinoki::stop_requested()); });
}

HINOKI_TEST(a_stop_request_that_comes_before_the_wait_still_ends_it) {
  start(FIRST, [] {
    interrupt_with([] { hinoki::request_stop(FIRST); });
    while (!hinoki::stop_requested()) {
    }
    guarded_wait();
  });
  await_end(FIRST);
  HINOKI_CHECK_STR(events.take(), "io");
}

HINOKI_TEST(a_stop_can_be_caught_and_rethrown) {
  start(FIRST, [] {
    const AtScopeEnd outer{[] { events.add('o'); }};
    try {
      wait_for_stop();
    } catch (const hinoki::Stop&) {
      events.add('c');
      throw;
    }
  });
  hinoki::request_stop(FIRST);
  HINOKI_CHECK_STR(events.take(), "ico");
  HINOKI_CHECK(is_dormant(FIRST));
}

HINOKI_TEST(a_stop_that_was_kept_for_later_still_unwinds_the_task) {
  const size_t before = heap_used();
  start(FIRST, [] {
    const AtScopeEnd outer{[] { events.add('o'); }};
    std::exception_ptr kept;
    try {
      wait_for_stop();
    } catch (...) {
      kept = std::current_exception();
    }
    try {
      std::rethrow_exception(kept);
    } catch (const hinoki::Stop&) {
      events.add('c');
    }
    std::rethrow_exception(kept);
  });
  hinoki::request_stop(FIRST);
  HINOKI_CHECK_STR(events.take(), "ico");
  HINOKI_CHECK(is_dormant(FIRST));
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_stop_request_needs_a_live_task) {
  HINOKI_CHECK_EQ(hinoki::request_stop(FIRST), E_OBJ);
  HINOKI_CHECK_EQ(hinoki::request_stop(99), E_ID);
}
