// strtod, wcstod and their relatives. "C" is the only locale, and long double is double.

#include <stdlib.h>
#include <sys/_real_reader.h>
#include <wchar.h>

namespace {

template <class Real, class Char>
[[gnu::noinline]] Real parse(const Char* text, Char** end) {
  const Char* start = text;
  while (*start == ' ' || (*start >= '\t' && *start <= '\r')) ++start;
  __real_reader reader;
  __real_start(&reader);
  for (const Char* next = start; __real_take(&reader, *next) != 0;) ++next;
  if (end != nullptr) *end = const_cast<Char*>(reader.length != 0 ? start + reader.length : text);
  if constexpr (sizeof(Real) == sizeof(float)) return __real_float(&reader);
  return __real_double(&reader);
}

}  // namespace

#define DEFINE_PARSERS(Result, Real, Char, name)                                             \
  [[gnu::weak]] Result name(const Char* text, Char** end) { return parse<Real>(text, end); } \
  [[gnu::weak]] Result name##_l(const Char* text, Char** end, locale_t) {                    \
    return parse<Real>(text, end);                                                           \
  }                                                                                          \
  [[gnu::weak]] Result _##name##_r(_reent*, const Char* text, Char** end) {                  \
    return parse<Real>(text, end);                                                           \
  }

extern "C" {
DEFINE_PARSERS(float, float, char, strtof)
DEFINE_PARSERS(double, double, char, strtod)
DEFINE_PARSERS(long double, double, char, strtold)
DEFINE_PARSERS(float, float, wchar_t, wcstof)
DEFINE_PARSERS(double, double, wchar_t, wcstod)
DEFINE_PARSERS(long double, double, wchar_t, wcstold)
}
