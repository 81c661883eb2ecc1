// The program answers each line of its input with one line. test_numbers.py puts the same questions
// to it on the host. Numbers travel as their bits, in hexadecimal.
#pragma once

#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <type_traits>

/// Ends the program at an empty line.
[[noreturn]] void answer_questions();

/// The rest of a line, from which words are taken.
struct Question {
  char* rest;

  std::string_view word();
  int integer() { return std::atoi(word().data()); }
  std::uint64_t bits();
};

void print_bits(std::uint64_t bits);

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Real>
Real take_real(Question& question) {
  return std::bit_cast<Real>(static_cast<BitsOf<Real>>(question.bits()));
}

template <class Real>
void print_real(Real value) {
  print_bits(std::bit_cast<BitsOf<Real>>(value));
}

/// `type` is f, d or l. All parts together would not fit the smallest board.
void answer(char type, std::string_view name, Question question);
