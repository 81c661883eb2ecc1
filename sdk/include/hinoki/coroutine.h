// C++20 coroutines: many share one task's stack, and their locals survive. See docs/coroutines.md.
//
//   hinoki::Coroutine<> blink() {
//     for (;;) {
//       toggle_led();
//       co_await hinoki::delay(500ms);
//     }
//   }
//   void task() { hinoki::Executor().run(blink()); }
#pragma once

#include <hinoki/detail/promise.h>

namespace hinoki {

/// Owns a coroutine, which starts when it is awaited or given to an Executor. Destroying it cancels
/// the coroutine: its locals are destroyed, and with them its children.
template <class Value = void>
class [[nodiscard]] Coroutine {
 public:
  struct promise_type : detail::Promise<Value> {
    Coroutine get_return_object() noexcept { return Coroutine(this); }
    static Coroutine get_return_object_on_allocation_failure() noexcept { return {}; }
  };

  constexpr Coroutine() = default;
  Coroutine(Coroutine&& other) noexcept : promise_(other.promise_) { other.promise_ = nullptr; }
  Coroutine& operator=(Coroutine&& other) noexcept {
    promise_type* const taken = other.promise_;
    other.promise_ = nullptr;
    cancel();
    promise_ = taken;
    return *this;
  }
  ~Coroutine() { cancel(); }

  /// False if the frame pool was exhausted, and after cancel().
  explicit operator bool() const { return promise_ != nullptr; }
  /// Whether it has returned or thrown.
  bool done() const { return promise_ && promise_->state == detail::Fiber::State::finished; }

  /// Destroys its locals, and so its children. It must not be the caller, or own the caller.
  void cancel() noexcept {
    promise_type* const promise = promise_;
    promise_ = nullptr;
    if (promise) promise->destroy();
  }

  /// Takes the value of a coroutine that is done, or rethrows its exception.
  Value result() {
    Status(!promise_ ? E_NOMEM : done() ? E_OK : E_OBJ).check();
    return promise_->take();
  }

  /// Yields result(). Throws KernelError with E_NOMEM if there is no frame, with E_RLWAI if the
  /// coroutine is cancelled meanwhile, and with E_ILUSE if another awaits it or runs it elsewhere.
  detail::JoinAwaiter<Value> operator co_await() noexcept {
    return detail::JoinAwaiter<Value>(promise_);
  }

 private:
  friend class Executor;
  explicit Coroutine(promise_type* promise) : promise_(promise) {}

  promise_type* promise_ = nullptr;
};

/// Runs coroutines in the calling task, in the order in which they become ready. With none ready
/// the task sleeps, in slp_tsk's wait; a stop request or rel_wai then makes run() throw.
class Executor {
 public:
  /// Lets `coroutine` run beside the others. E_NOMEM if it has no frame, E_OBJ if it has started.
  template <class Value>
  Status start(Coroutine<Value>& coroutine) {
    if (!coroutine) return Status(E_NOMEM);
    detail::Fiber& fiber = *coroutine.promise_;
    if (fiber.state != detail::Fiber::State::created) return Status(E_OBJ);
    scheduler_.adopt(fiber);
    scheduler_.run_last(fiber);
    return Status(E_OK);
  }

  /// Returns when every started coroutine has finished or been cancelled.
  void run() {
    while (!scheduler_.idle()) scheduler_.step();
  }

  /// Starts `main`, runs all until it finishes, and gives its result.
  template <class Value>
  Value run(Coroutine<Value> main) {
    start(main).check();
    while (!main.done()) scheduler_.step();
    return main.result();
  }

 private:
  detail::Scheduler scheduler_;
};

/// `co_await event` waits for a post. A post wakes every coroutine that is waiting; if there is
/// none, it is kept for the next to wait.
class Event {
  class Awaiter {
   public:
    Awaiter(Event& event, Timeout timeout) : event_(&event), timeout_(timeout) {}

    bool await_ready() const noexcept { return false; }
    template <class Promise>
    bool await_suspend(std::coroutine_handle<Promise> handle) noexcept {
      return suspend(handle.promise());
    }
    bool await_resume() const noexcept {
      fiber_->detail::Timed::leave();
      return fiber_->state != detail::Fiber::State::timed_out;
    }

   private:
    bool suspend(detail::Fiber& fiber) {
      Event& event = *event_;
      fiber_ = &fiber;
      {
        const detail::RingLock lock;
        if (event.posted_ || timeout_.tmo() == TMO_POL) {
          using State = detail::Fiber::State;
          fiber.state = event.posted_ ? State::ready : State::timed_out;
          event.posted_ = false;
          return false;
        }
        fiber.state = detail::Fiber::State::waiting;
        event.waiters_.insert_before(fiber);
      }
      fiber.scheduler->set_deadline(fiber, timeout_);
      return true;
    }

    // Each co_await has its own awaiter in the frame, so a word saved here counts.
    union {
      Event* event_;
      detail::Fiber* fiber_;
    };
    Timeout timeout_;
  };

 public:
  constexpr Event() = default;
  ~Event() {
    const detail::RingLock lock;
    waiters_.leave();
  }

  /// From any task, coroutine or handler, but not with the CPU locked.
  void post() noexcept {
    // No woken coroutine may run and wait again before the last is woken.
    const DispatchLock dispatch;
    {
      const detail::RingLock lock;
      if (waiters_.alone()) posted_ = true;
    }
    while (detail::Scheduler::wake_first(waiters_)) {
    }
  }

  /// Forgets a post that was kept.
  void reset() noexcept {
    const detail::RingLock lock;
    posted_ = false;
  }

  Awaiter operator co_await() noexcept { return {*this, forever}; }
  /// `co_await event.wait_for(10ms)` yields false if the time runs out first.
  [[nodiscard]] Awaiter wait_for(Timeout timeout) noexcept { return {*this, timeout}; }

 private:
  detail::Queued waiters_;
  bool posted_ = false;
};

/// `co_await delay(10ms)` waits at least that long.
[[nodiscard]] inline detail::DelayAwaiter delay(Timeout time) { return {{}, time}; }

/// `co_await yield()` lets the other ready coroutines run.
[[nodiscard]] inline detail::YieldAwaiter yield() { return {}; }

/// Bytes of the frame pool in use, out of the setting `coroutine_pool_size`.
inline SIZE coroutine_pool_used() { return detail::frame_pool.used(); }

}  // namespace hinoki
