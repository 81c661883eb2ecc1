// What each *_fuzz.cpp builds on. See docs/verification.md.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "support/error.h"

namespace hinoki::fuzzing {

/// Each fuzzer defines this.
void try_input(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

/// Error is how a parser refuses its input. Any other exception is a finding.
template <class Parse>
bool accepts(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace hinoki::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hinoki::fuzzing::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
