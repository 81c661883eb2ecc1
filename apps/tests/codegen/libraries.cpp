// The libraries, which a faulty compiler would have built wrongly too.
#include <hinoki/test.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>

HINOKI_TEST(c_library_formats) {
  char text[32];
  std::snprintf(text, sizeof text, "%d %s %lld", 0, "and", -5000000000LL);
  HINOKI_CHECK_STR(text, "0 and -5000000000");
}

HINOKI_TEST(strings_compare_as_unsigned_bytes) {
  // Each is less than the next.
  static const char* const volatile texts[] = {"",     "\x01", "abc",  "abcd\xff", "abc\x90",
                                               "\x7f", "\x80", "温度", "\xff"};
  for (int first = 0; first < 9; ++first) {
    for (int second = 0; second < 9; ++second) {
      const int order = std::strcmp(texts[first], texts[second]);
      const int bounded = std::strncmp(texts[first], texts[second], 8);
      HINOKI_CHECK((order < 0) == (first < second) && (order > 0) == (first > second));
      HINOKI_CHECK((bounded < 0) == (first < second) && (bounded > 0) == (first > second));
    }
  }
}

HINOKI_TEST(exceptions_unwind) {
  HINOKI_CHECK_THROWS(std::logic_error, throw std::domain_error(""));
}
