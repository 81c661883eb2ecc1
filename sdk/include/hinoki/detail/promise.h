// The promise and the awaiters behind <hinoki/coroutine.h>.
#pragma once

#include <hinoki/detail/scheduler.h>

#include <exception>
#include <type_traits>

namespace hinoki::detail {

class PromiseBase : public Fiber {
  struct FinalAwaiter : std::suspend_always {
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> self) const noexcept {
      self.promise().end(E_OK);
    }
  };

 public:
  static void* operator new(SIZE size) noexcept {
    if (sns_ctx() && !vsns_ini()) hinoki_report("a coroutine was created in a handler");
    return frame_pool.allocate(size);
  }
  static void operator delete(void* frame, SIZE size) noexcept { frame_pool.release(frame, size); }

  std::suspend_always initial_suspend() const noexcept { return {}; }
  FinalAwaiter final_suspend() const noexcept { return {}; }

  // `hinoki stack` bounds nested calls of this by the frames that the pool can hold.
  [[gnu::noinline]] void destroy() noexcept {
    static_assert(2 * sizeof(void*) + sizeof(PromiseBase) > 48, "see sdk/stack.toml");
    if (scheduler && scheduler->is_running(*this)) hinoki_report("a coroutine cancelled itself");
    // Nobody took the exception. Leaving a noexcept function gets it reported.
    if (failed_and_ignored()) rethrow();
    end(E_RLWAI);
    handle().destroy();
  }

#if __cpp_exceptions
  void unhandled_exception() noexcept { exception_ = std::current_exception(); }

 protected:
  void rethrow() {
    if (exception_) std::rethrow_exception(std::move(exception_));
  }

 private:
  bool failed_and_ignored() const { return exception_ && std::uncaught_exceptions() == 0; }

  std::exception_ptr exception_;
#else
  void unhandled_exception() noexcept {}

 protected:
  void rethrow() {}

 private:
  bool failed_and_ignored() const { return false; }

  // Files with and without exceptions must agree on the layout.
  [[maybe_unused]] void* exception_ = nullptr;
#endif
};

template <class Value>
class Promise : public PromiseBase {
  static_assert(!std::is_reference_v<Value>, "return a pointer instead of a reference");
  static_assert(alignof(Value) <= FramePool::granule, "frames are only 8-aligned");

 public:
  Promise() {}
  ~Promise() {
    if (has_value_) value_.~Value();
  }

  template <class Other = Value>
  void return_value(Other&& value) {
    new (static_cast<void*>(&value_)) Value(std::forward<Other>(value));
    has_value_ = true;
  }

  Value take() {
    rethrow();
    Status(has_value_ ? E_OK : E_OBJ).check();
    return std::move(value_);
  }

 private:
  bool has_value_ = false;
  union {
    Value value_;
  };
};

template <>
class Promise<void> : public PromiseBase {
 public:
  void return_void() const noexcept {}
  void take() { rethrow(); }
};

class JoinAwaiterBase : protected Join {
 public:
  explicit JoinAwaiterBase(Fiber* awaited) : Join{awaited, nullptr, awaited ? E_OK : E_NOMEM} {}
  JoinAwaiterBase(const JoinAwaiterBase&) = delete;
  JoinAwaiterBase& operator=(const JoinAwaiterBase&) = delete;
  ~JoinAwaiterBase() {
    if (child) child->join = nullptr;
  }

  bool await_ready() const noexcept { return false; }
  template <class Promise>
  bool await_suspend(std::coroutine_handle<Promise> handle) noexcept {
    return suspend(handle.promise());
  }

 protected:
  Fiber& finished_child() {
    Status(outcome).check();
    Fiber& finished = *child;
    finished.join = nullptr;
    child = nullptr;
    return finished;
  }

 private:
  bool suspend(Fiber& self) {
    if (!child) return false;
    const bool under_way =
        child->state != Fiber::State::created && child->state != Fiber::State::finished;
    if (child->join || child == &self || (under_way && child->scheduler != self.scheduler)) {
      child = nullptr;
      outcome = E_ILUSE;
      return false;
    }
    child->join = this;
    if (child->state == Fiber::State::finished) return false;
    parent = &self;
    if (!under_way) {
      self.scheduler->adopt(*child);
      self.scheduler->run_next(*child);
    }
    return true;
  }
};

template <class Value>
struct JoinAwaiter : JoinAwaiterBase {
  explicit JoinAwaiter(Promise<Value>* promise) : JoinAwaiterBase(promise) {}
  Value await_resume() { return static_cast<Promise<Value>&>(finished_child()).take(); }
};

struct DelayAwaiter : std::suspend_always {
  Timeout time;

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> handle) const noexcept {
    Fiber& fiber = handle.promise();
    fiber.state = Fiber::State::waiting;
    fiber.scheduler->set_deadline(fiber, time);
  }
};

struct YieldAwaiter : std::suspend_always {
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> handle) const noexcept {
    Fiber& fiber = handle.promise();
    fiber.scheduler->run_last(fiber);
  }
};

}  // namespace hinoki::detail
