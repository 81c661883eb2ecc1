#include "questions.h"

#include <cstring>

std::string_view Question::word() {
  const std::string_view found(rest, std::strcspn(rest, " "));
  rest += found.size() + (rest[found.size()] == ' ' ? 1 : 0);
  return found;
}

std::uint64_t Question::bits() {
  std::uint64_t value = 0;
  for (const char digit : word())
    value = value << 4 | (digit <= '9' ? digit - '0' : digit - 'a' + 10);
  return value;
}

void print_bits(std::uint64_t bits) { std::printf("%llx ", static_cast<unsigned long long>(bits)); }

void answer_questions() {
  static char line[1300];
  while (std::fgets(line, sizeof line, stdin) != nullptr && line[0] != '\n') {
    line[std::strlen(line) - 1] = '\0';
    Question question{line};
    const char type = question.word().front();
    const std::string_view name = question.word();
    std::putchar('=');
    answer(type, name, question);
    std::putchar('\n');
  }
  std::exit(0);
}
