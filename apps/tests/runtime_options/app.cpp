// The runtime with its other settings, and with the application's overrides.

#include <hinoki/cxxrt.h>
#include <hinoki/report.h>
#include <hinoki/stop.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include <exception>
#include <new>
#include <string>

#include "../runtime_common/chosen_case.h"

namespace {

volatile int lock_calls;
volatile int array_news;
bool hook_ran;
void* volatile sink;

struct Traced {
  const char* name;
  ~Traced() {
    if (chosen("iso_order")) puts(name);
  }
};

const Traced global{"@global"};

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};

}  // namespace

extern "C" void __malloc_lock(_reent* /*state*/) { lock_calls = lock_calls + 1; }
extern "C" void __malloc_unlock(_reent* /*state*/) {}
extern "C" void software_init_hook() { hook_ran = true; }

void* operator new[](size_t size) {
  array_news = array_news + 1;
  return operator new(size);
}

void hinoki_after_report(const HinokiCrash* crash) {
  printf("@hook: %s, %s\n", crash->cause, crash->task);
  if (chosen("hook_exits")) _exit(6);
}

CASE(iso_order) {
  atexit([] { puts("@older atexit"); });
  static const Traced local{"@local"};
  atexit([] { puts("@newer atexit"); });
}

CASE(overrides) {
  sink = new char[4];
  sink = new (std::nothrow) char[4];
  printf("@%d %d %d\n", lock_calls, array_news, hook_ran ? 1 : 0);
}

CASE(small_heap) {
  sink = malloc(100);
  free(sink);
  size_t largest = 3072;
  while ((sink = malloc(largest)) == nullptr) --largest;
  free(sink);
  int blocks = 0;
  while ((sink = operator new(60, std::nothrow)) != nullptr) ++blocks;
  printf("@%zu %d\n", largest, blocks);
}

CASE(keys) {
  int count = 0;
  for (_toppers_cxxrt_tls* key = nullptr; _toppers_cxxrt_key_create(&key, nullptr) == 0;) ++count;
  printf("@%d\n", count);
}

CASE(stop) {
  thread_local const struct Leaver {
    ~Leaver() { _exit(8); }
  } leaver;
  hinoki::request_stop(TSK_SELF);
  hinoki::stop_point();
  _exit(0);
}

CASE(stored_exceptions) {
  int count = 0;
  std::exception_ptr stored[5];
  for (std::exception_ptr& each : stored) {
    each = std::make_exception_ptr(count);
    count += each != nullptr ? 1 : 0;
  }
  printf("@%d\n", count);
}

CASE(failed_new) { sink = operator new(5000); }

CASE(failed_cast) {
  static Base base;
  Base* volatile unknown = &base;
  sink = &dynamic_cast<Derived&>(*unknown);
}

CASE(library_error) { sink = &std::string("abc").at(lock_calls + 5); }

CASE(hook_exits) { hinoki_report("on purpose"); }
