#include <hinoki/coroutine.h>
#include <hinoki/pending.h>

#include <cstdlib>

#include "../typed_api/actors.h"

static_assert(sizeof(HinokiErrorSlot) == 40, "docs/pending-errors.md gives this size");

namespace {

int pending_kind() { return hinoki_has_pending_error() ? hinoki_pending_error()->kind : 0; }
void raise_kind(int kind) { HINOKI_RAISE(kind, "raised"); }

}  // namespace

HINOKI_TEST(each_task_has_its_own_slot_and_restarts_clean) {
  raise_kind(1);
  const auto job = [] {
    HINOKI_CHECK_EQ(pending_kind(), 0);
    raise_kind(2);
    hinoki::this_task::wait_for_wake().check();
    HINOKI_CHECK_EQ(pending_kind(), 2);
    hinoki_clear_pending_error();
  };
  in_helper(job);
  helper_task.terminate().check();
  in_helper(job);
  in_handler_soon([] {
    HINOKI_CHECK_EQ(pending_kind(), 0);
    raise_kind(3);
    hinoki_clear_pending_error();
    helper_task.wake_from_handler().check();
  });
  while (helper_task.state()->tskstat != TTS_DMT) {
  }
  HINOKI_CHECK_EQ(pending_kind(), 1);
  hinoki_clear_pending_error();
}

HINOKI_TEST(coroutines_and_typed_calls_need_no_exceptions) {
  HINOKI_CHECK_EQ(hinoki::Semaphore(99).release(), E_ID);
  const int answer = hinoki::Executor().run([]() -> hinoki::Coroutine<int> {
    co_await hinoki::delay(1ms);
    co_return 42;
  }());
  HINOKI_CHECK_EQ(answer, 42);
}

#if __cpp_exceptions
namespace {

int alive;
int comparisons;

struct Unlucky : std::exception {
  Unlucky() { ++alive; }
  Unlucky(const Unlucky&) : exception() { ++alive; }
  ~Unlucky() override { --alive; }
  const char* what() const noexcept override { return "thirteen"; }
};

int compare(const void* left, const void* right) {
  return hinoki::park_exceptions([=] {
    const int a = *static_cast<const int*>(left);
    const int b = *static_cast<const int*>(right);
    ++comparisons;
    if (a == 13 || b == 13) throw Unlucky();
    return a - b;
  });
}

void park() {
  hinoki::park_exceptions([] { throw Unlucky(); });
}

}  // namespace

HINOKI_TEST(an_exception_crosses_qsort) {
  int lucky[] = {3, 1, 2};
  std::qsort(lucky, 3, sizeof(int), compare);
  hinoki::rethrow_pending();
  HINOKI_CHECK(lucky[0] == 1 && lucky[2] == 3);

  int unlucky[] = {13, 13, 13, 13};
  comparisons = 0;
  std::qsort(unlucky, 4, sizeof(int), compare);
  HINOKI_CHECK_EQ(comparisons, 1);
  HINOKI_REQUIRE(pending_kind() == HINOKI_ERROR_EXCEPTION);
  HINOKI_CHECK_STR(hinoki_pending_error()->message, "thirteen");
  HINOKI_CHECK_STR(hinoki_pending_error()->file, __FILE__);
  HINOKI_CHECK_THROWS(Unlucky, hinoki::rethrow_pending());
  HINOKI_CHECK(alive == 0 && !hinoki_has_pending_error());

  hinoki::park_exceptions([] { throw 5; });
  HINOKI_CHECK_THROWS(int, hinoki::rethrow_pending());
}

HINOKI_TEST(a_raised_error_is_thrown_with_its_cause) {
  park();
  raise_kind(4);
  try {
    hinoki::rethrow_pending();
    HINOKI_FAIL("nothing was thrown");
  } catch (const hinoki::PendingError& caught) {
    HINOKI_CHECK_EQ(caught.error().kind, 4);
    HINOKI_CHECK_STR(caught.what(), "raised");
    HINOKI_CHECK_STR(caught.error().cause.message, "thirteen");
    HINOKI_CHECK_EQ(alive, 1);
  }
  HINOKI_CHECK_EQ(alive, 0);
}

HINOKI_TEST(a_parked_exception_never_leaks) {
  park();
  try {
    HINOKI_PRESERVE_ERROR();
    throw 1;
  } catch (int) {
    HINOKI_CHECK(alive == 1 && hinoki_has_pending_error());
  }
  hinoki_clear_pending_error();
  HINOKI_CHECK_EQ(alive, 0);

  in_helper([] {
    park();
    hinoki::this_task::wait_for_wake().check();
  });
  helper_task.terminate().check();
  HINOKI_CHECK_EQ(alive, 0);
}
#endif
