// Calls that the SDK's rules know by a name or a file, for builds whose flags hide those.
#include "app.h"

#include <coroutine>
#include <functional>

namespace {

[[gnu::noipa]] void use_large_frame() {
  volatile char bytes[1500];
  bytes[0] = 0;
  bytes[1] = bytes[0];
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-virtual-class-destructor)
struct Shape {
  virtual void draw() { use_large_frame(); }
};

namespace {

struct Job {
  // NOLINTNEXTLINE(readability-identifier-naming)
  struct promise_type {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };

  std::coroutine_handle<> handle;
};

Job work() {
  use_large_frame();
  co_return;
}

[[gnu::noipa]] void draw(Shape& shape) { shape.draw(); }

[[gnu::noipa]] void resume(std::coroutine_handle<> handle) { handle.resume(); }

[[gnu::noipa]] void replace(std::function<void()>& action) {
  action = [] { use_large_frame(); };
}

}  // namespace

void call_wrapper() {
  std::function<void()> action = [] {};
  replace(action);
  action();
}

void call_virtual() {
  Shape shape;
  draw(shape);
}

void resume_coroutine() { resume(work().handle); }
