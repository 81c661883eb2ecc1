// Turns numbers into text and back, in every way that the libraries have.
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <cwchar>
#include <limits>

#include "questions.h"

namespace {

constexpr int capacity = 400;
char narrow_output[capacity];
wchar_t wide_buffer[capacity];

// A NaN's payload is the library's choice.
template <class Real>
void print_result(Real value, std::ptrdiff_t length) {
  print_real(std::isnan(value) ? std::copysign(std::numeric_limits<Real>::quiet_NaN(), value)
                               : value);
  std::printf("%d ", static_cast<int>(length));
}

const wchar_t* widened(const char* text) {
  std::mbstowcs(wide_buffer, text, capacity - 1);
  return wide_buffer;
}

template <class Real>
void convert_with_strtod(const char* text) {
  constexpr bool is_float = std::is_same_v<Real, float>;
  char* end = nullptr;
  errno = 0;
  const Real value = is_float ? std::strtof(text, &end) : std::strtod(text, &end);
  // Whether a subnormal result is an error is the library's choice.
  const bool out_of_range = errno == ERANGE && std::fpclassify(value) != FP_SUBNORMAL &&
                            std::fabs(value) != std::numeric_limits<Real>::min();
  print_result(value, end - text);
  std::fputs(out_of_range ? "ERANGE " : "- ", stdout);
  if (std::strlen(text) >= capacity) return;
  const wchar_t* const wide = widened(text);
  wchar_t* wide_end = nullptr;
  const Real wide_value = is_float ? std::wcstof(wide, &wide_end) : std::wcstod(wide, &wide_end);
  print_result(wide_value, wide_end - wide);
}

template <class Real>
void convert_with_scanf(const char* text) {
  const char* const format = std::is_same_v<Real, float> ? "%f%n" : "%la%n";
  Real value = 0;
  int length = 0;
  std::printf("%d ", std::sscanf(text, format, &value, &length));
  print_result(value, length);
  if (std::strlen(text) >= capacity) return;
  const wchar_t* const wide_format = std::is_same_v<Real, float> ? L"%g%n" : L"%le%n";
  value = 0;
  std::printf("%d ", std::swscanf(widened(text), wide_format, &value, &length));
  print_result(value, length);
}

template <class Real>
void convert_from_chars(Question question) {
  const auto format = static_cast<std::chars_format>(question.integer());
  Real value = 7;
  const char* const text = question.rest;
  const auto result = std::from_chars(text, text + std::strlen(text), value, format);
  print_result(value, result.ptr - text);
  std::fputs(result.ec == std::errc()                   ? "-"
             : result.ec == std::errc::invalid_argument ? "EINVAL"
                                                        : "ERANGE",
             stdout);
}

template <class Real>
void convert_to_chars(Question question) {
  const Real value = take_real<Real>(question);
  const int style = question.integer();
  const int precision = question.integer();
  const auto format = static_cast<std::chars_format>(style);
  char* const text = narrow_output;
  char* const last = text + capacity;
  const auto result = style == 0      ? std::to_chars(text, last, value)
                      : precision < 0 ? std::to_chars(text, last, value, format)
                                      : std::to_chars(text, last, value, format, precision);
  std::fwrite(text, 1, result.ptr - text, stdout);
}

template <class Real>
void convert_with_printf(Question question) {
  const double value = take_real<Real>(question);
  const int length = std::printf(question.rest, value);
  wchar_t format[16];
  std::mbstowcs(format, question.rest, std::size(format));
  std::swprintf(wide_buffer, capacity, format, value);
  std::printf("|%d|%ls", length, wide_buffer);
}

template <class Real>
void convert(std::string_view name, Question question) {
  if (name == "strtod") convert_with_strtod<Real>(question.rest);
  if (name == "scanf") convert_with_scanf<Real>(question.rest);
  if (name == "from_chars") convert_from_chars<Real>(question);
  if (name == "to_chars") convert_to_chars<Real>(question);
  if (name == "printf") convert_with_printf<Real>(question);
}

}  // namespace

void answer(char type, std::string_view name, Question question) {
  type == 'f' ? convert<float>(name, question) : convert<double>(name, question);
}
