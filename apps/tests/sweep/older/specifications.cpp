#include "specifications.h"

#include <exception>

namespace {

[[gnu::noinline]] void call(void (*job)()) throw(Allowed, std::bad_exception) { job(); }

}  // namespace

void call_with_specification(void (*job)(), void (*on_unexpected)()) {
  std::set_unexpected(on_unexpected);
  call(job);
}
