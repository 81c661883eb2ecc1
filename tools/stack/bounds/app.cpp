// Each task reaches a large frame in one way that `hinoki stack` could overlook.
// tools/stack/test_stack.py compares its bounds with what this leaves on the stacks.
#include "app.h"

#include <kernel.h>
#include <t_services.h>

namespace {

volatile int five = 5;
volatile int sink;

[[gnu::noipa]] void fill(volatile char* bytes, int count) {
  for (int index = 0; index < count; ++index) bytes[index] = 0;
}

template <int Bytes>
[[gnu::noipa]] void use() {
  volatile char bytes[Bytes];
  fill(bytes, Bytes);
}

[[gnu::noipa]] void choose(int which) {
  // clang-format off
  switch (which) {
    case 0: use<4>(); break;
    case 1: use<8>(); break;
    case 2: use<12>(); break;
    case 3: use<16>(); break;
    case 4: use<20>(); break;
    case 5: use<404>(); break;
    default: break;
  }
  // clang-format on
  sink = which;
}

struct Shape {
  virtual void draw() { use<4>(); }
};

struct Circle : Shape {
  void draw() override { use<700>(); }
};

[[gnu::noipa]] void draw(Shape& shape) { shape.draw(); }

[[gnu::noipa]] void call_back(void (*function)()) {
  function();
  sink = 0;
}

[[gnu::noipa]] void fail() { throw 1; }

[[gnu::noipa]] void large_hook() { use<412>(); }
void (*volatile hook)() = large_hook;

[[gnu::noipa]] void call_hook() {
  hook();
  sink = 0;
}

void relay();
void (*volatile relays[])() = {relay, use_stack};

void relay() {
  relays[five - 4]();
  sink = 0;
}

[[gnu::noipa]] void with_array(int count) {
  volatile char bytes[count];  // NOLINT(clang-diagnostic-vla*)
  fill(bytes, count);
  call_hook();
}

[[gnu::noipa]] void descend(int levels) {  // NOLINT(misc-no-recursion)
  volatile char bytes[64];
  fill(bytes, 64);
  levels > 1 ? descend(levels - 1) : with_array(40 * five);
  sink = 0;
}

}  // namespace

void use_stack() { use<416>(); }
void through_switch() { choose(five); }
void through_callback() { call_back(use<408>); }

void through_rules() {
  descend(five - 1);
  relay();
}

void through_virtual() {
  Circle circle;
  draw(circle);
}

void through_catch() {
  try {
    fail();
  } catch (int) {
    use<2400>();
  }
}

void through_exception_routine() {
  ena_tex();
  ras_tex(TSK_SELF, 1);
  dly_tsk(5);
  kernel_exit();
}
