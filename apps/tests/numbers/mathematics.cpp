// Answers with a function's result, any second result, and errno.
#include <math.h>

#include <cerrno>

#include "questions.h"

namespace {

template <class Real>
void call(Real (*function)(Real), Question question) {
  print_real(function(take_real<Real>(question)));
}

template <class Real, class Integer>
requires std::is_integral_v<Integer>
void call(Integer (*function)(Real), Question question) {
  print_bits(function(take_real<Real>(question)));
}

template <class Real>
void call(Real (*function)(Real, Real), Question question) {
  const Real x = take_real<Real>(question);
  print_real(function(x, take_real<Real>(question)));
}

template <class Real>
void call(Real (*function)(Real, Real, Real), Question question) {
  const Real x = take_real<Real>(question);
  const Real y = take_real<Real>(question);
  print_real(function(x, y, take_real<Real>(question)));
}

template <class Real, class Integer>
requires std::is_integral_v<Integer>
void call(Real (*function)(Real, Integer), Question question) {
  const Real x = take_real<Real>(question);
  print_real(function(x, question.integer()));
}

template <class Real>
void call(Real (*function)(Real, int*), Question question) {
  int second = 0;
  print_real(function(take_real<Real>(question), &second));
  print_bits(second);
}

template <class Real>
void call(Real (*function)(Real, Real*), Question question) {
  Real second = 0;
  print_real(function(take_real<Real>(question), &second));
  print_real(second);
}

template <class Real>
void call(Real (*function)(Real, Real, int*), Question question) {
  const Real x = take_real<Real>(question);
  int quotient = 0;
  print_real(function(x, take_real<Real>(question), &quotient));
  // Only three bits are promised.
  print_bits(quotient % 8);
}

// The float form has no overloads, and shows which of the others is the C function.
template <class Real, class Type>
using Widened = std::conditional_t<std::is_same_v<Type, float>, Real,
                                   std::conditional_t<std::is_same_v<Type, float*>, Real*, Type>>;

template <class Real, class Result, class... Arguments>
auto widen(Result (*)(Arguments...)) -> Widened<Real, Result> (*)(Widened<Real, Arguments>...);

// The host's long double is wider than any board's, so it is asked about double instead.
#if __SIZEOF_LONG_DOUBLE__ == __SIZEOF_DOUBLE__
#define CALL_LONG(function) call(function##l, question)
#else
#define CALL_LONG(function) std::abort()
#endif

#define FUNCTION(function)                                                              \
  if (name == #function) {                                                              \
    if (type == 'f') return call(function##f, question);                                \
    if (type == 'l') return CALL_LONG(function);                                        \
    return call(static_cast<decltype(widen<double>(function##f))>(function), question); \
  }

template <class Real>
void arithmetic(Question question, char operation) {
  const Real x = take_real<Real>(question);
  const Real y = take_real<Real>(question);
  print_real(operation == '+'   ? x + y
             : operation == '-' ? x - y
             : operation == '*' ? x * y
                                : x / y);
}

void call_by_name(char type, std::string_view name, Question question) {
  // clang-format off
  FUNCTION(acos) FUNCTION(acosh) FUNCTION(asin) FUNCTION(asinh) FUNCTION(atan) FUNCTION(atan2)
  FUNCTION(atanh) FUNCTION(cbrt) FUNCTION(ceil) FUNCTION(copysign) FUNCTION(cos) FUNCTION(cosh)
  FUNCTION(erf) FUNCTION(erfc) FUNCTION(exp) FUNCTION(exp2) FUNCTION(expm1) FUNCTION(fabs)
  FUNCTION(fdim) FUNCTION(floor) FUNCTION(fma) FUNCTION(fmax) FUNCTION(fmin) FUNCTION(fmod)
  FUNCTION(frexp) FUNCTION(hypot) FUNCTION(ilogb) FUNCTION(ldexp) FUNCTION(lgamma) FUNCTION(llrint)
  FUNCTION(llround) FUNCTION(log) FUNCTION(log10) FUNCTION(log1p) FUNCTION(log2) FUNCTION(logb)
  FUNCTION(lrint) FUNCTION(lround) FUNCTION(modf) FUNCTION(nearbyint) FUNCTION(nextafter)
  FUNCTION(pow) FUNCTION(remainder) FUNCTION(remquo) FUNCTION(rint) FUNCTION(round)
  FUNCTION(scalbln) FUNCTION(scalbn) FUNCTION(sin) FUNCTION(sinh) FUNCTION(sqrt) FUNCTION(tan)
  FUNCTION(tanh) FUNCTION(tgamma) FUNCTION(trunc)
          // clang-format on
          type == 'f'
      ? arithmetic<float>(question, name[0])
      : arithmetic<double>(question, name[0]);
}

}  // namespace

void answer(char type, std::string_view name, Question question) {
  errno = 0;
  call_by_name(type, name, question);
  std::fputs(errno == EDOM ? "EDOM" : errno == ERANGE ? "ERANGE" : "-", stdout);
}
