// Answers with the two parts of a complex function's result.
#include <complex>

#include "questions.h"

namespace {

#define FUNCTION(function) \
  if (name == #function) return std::function(z);

template <class Real>
std::complex<Real> call(std::string_view name, std::complex<Real> z) {
  // clang-format off
  FUNCTION(acos) FUNCTION(acosh) FUNCTION(asin) FUNCTION(asinh) FUNCTION(atan) FUNCTION(atanh)
  FUNCTION(cos) FUNCTION(cosh) FUNCTION(exp) FUNCTION(log) FUNCTION(sin) FUNCTION(sinh)
  FUNCTION(sqrt) FUNCTION(tan) FUNCTION(tanh)
  std::abort();
  // clang-format on
}

template <class Real>
void answer_for(std::string_view name, Question question) {
  const Real x = take_real<Real>(question);
  const std::complex<Real> result = call<Real>(name, {x, take_real<Real>(question)});
  print_real(result.real());
  print_real(result.imag());
}

}  // namespace

void answer(char type, std::string_view name, Question question) {
  type == 'f' ? answer_for<float>(name, question) : answer_for<double>(name, question);
}
