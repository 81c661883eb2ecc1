#include "configurator/checks.h"

#include <fmt/core.h>

#include <array>

#include "configurator/pattern.h"
#include "support/text.h"

namespace hinoki::configurator {
namespace {

// Applies to each statement that has the parameter. Unsigned arithmetic tests both ends of a range
// while naming the argument once, so that an error within it is reported once.
struct Rule {
  std::string_view parameter;
  std::string_view mistake;
  std::string_view message;
};

// The C compiler would print an apostrophe in a message with a backslash.
constexpr auto rules = std::to_array<Rule>({
    {"atr", "($atr & ~(ATR)($allowed)) != 0",
     "$subject has an attribute that it cannot take; choose from $allowed"},
    {"itskpri", "(UD)$itskpri - TMIN_TPRI > TMAX_TPRI - TMIN_TPRI",
     "$subject has priority $itskpri; choose from 1 (highest) to 16"},
    {"stksz", "(UD)$stksz - HINOKI_MIN_STACK_SIZE > HINOKI_LARGEST_AREA - HINOKI_MIN_STACK_SIZE",
     "$subject has a stack of $stksz bytes; give it at least the minimum for this CPU, "
     "\" HINOKI_TEXT(HINOKI_MIN_STACK_SIZE) \" bytes, and at most 256 MiB"},
    {"maxsem", "(UD)$maxsem - 1 >= 0xffffffffu",
     "$subject has a maximum of $maxsem; choose from 1 to 4294967295"},
    {"isemcnt", "(D)$isemcnt < 0", "$subject starts at $isemcnt; give it a count of 0 or more"},
    {"isemcnt", "(D)$maxsem > 0 && (D)$isemcnt > (D)$maxsem",
     "$subject starts at $isemcnt, above its maximum of $maxsem; lower the initial count or raise "
     "the maximum"},
    {"iflgptn", "(UD)$iflgptn + 0x80000000u > 0x17fffffffu",
     "$subject starts with a pattern of more than 32 bits; drop the upper bits"},
    {"dtqcnt", "(UD)$dtqcnt > HINOKI_LARGEST_AREA / sizeof(VP_INT)",
     "$subject has room for $dtqcnt items; choose from 0 to 67108864"},
    {"maxmpri", "(UD)$maxmpri - TMIN_MPRI > TMAX_MPRI - TMIN_MPRI",
     "$subject has a lowest message priority of $maxmpri; choose from 1 to 16, and 1 without "
     "TA_MPRI"},
    {"blkcnt", "(D)$blkcnt < 1", "$subject has $blkcnt blocks; give it at least 1"},
    {"blksz", "(D)$blksz < 1", "$subject has blocks of $blksz bytes; make them at least 1 byte"},
    {"blksz",
     "(D)$blkcnt > 0 && (D)$blksz > HINOKI_LARGEST_AREA / ((D)$blkcnt > 0 ? (D)$blkcnt : 1)",
     "$subject is larger than 256 MiB; use fewer or smaller blocks"},
    {"ceilpri", "$atr == TA_CEILING && (UD)$ceilpri - TMIN_TPRI > TMAX_TPRI - TMIN_TPRI",
     "$subject has a ceiling of $ceilpri; give the highest priority, 1 to 16, of the tasks that "
     "lock it"},
    {"maxmsz", "(UD)$maxmsz - 1 >= HINOKI_LARGEST_AREA",
     "$subject takes messages of up to $maxmsz bytes; choose from 1 byte to 256 MiB"},
    {"mbfsz", "(UD)$mbfsz > HINOKI_LARGEST_AREA",
     "$subject has a size of $mbfsz bytes; write TSZ_MBF(count, size) for up to 256 MiB, or 0"},
    {"mplsz", "(UD)$mplsz - TSZ_MPL(1, 1) > HINOKI_LARGEST_AREA - TSZ_MPL(1, 1)",
     "$subject has a size of $mplsz bytes; write TSZ_MPL(count, size), for one block or more and "
     "up to 256 MiB"},
    {"cyctim", "(UD)$cyctim - 1 >= 0x7fffffff",
     "$subject has a period of $cyctim; choose from 1 to 2147483647 ms"},
    {"cycphs", "(UD)$cycphs > 0x7fffffff",
     "$subject has a phase of $cycphs; choose from 0 to 2147483647 ms"},
});

// The tables' casts would drop a fraction. A whole number such as 1e3 is fine.
constexpr std::string_view has_fraction =
    "__builtin_classify_type$value == __builtin_classify_type(0.0) && "
    "(double)$value != (double)(D)$value";

// An undeclared function fails this too, which tells the user about INCLUDE.
void write_function_check(const Statement& statement, const Expression& function,
                          SourceWriter& writer) {
  constexpr std::string_view is_pointer =
      "__builtin_classify_type$entry == __builtin_classify_type((FP)0)";
  const std::string key = fill(is_pointer, statement, Fill::code);
  if (writer.constant_for(key) != nullptr) return;
  writer.require(
      function.place(),
      writer.define(key, function.place(), fill(is_pointer, statement, Fill::placed_code)),
      fill("$subject needs $entry to be a C function; declare it in a header and name "
           "that header with INCLUDE",
           statement, Fill::message));
}

// Returns the name of a constant that is true if the mistake is made.
std::string write_check(const Statement& statement, const Expression& argument,
                        std::string_view mistake, std::string_view message, std::string_view excuse,
                        SourceWriter& writer) {
  const std::string key = fill(mistake, statement, Fill::code);
  if (const std::string* const known = writer.constant_for(key)) return *known;
  const Place& place = argument.place();
  std::string constant = writer.define(key, place, fill(mistake, statement, Fill::placed_code));
  writer.require(place, fmt::format("!({} && !{})", constant, excuse),
                 fill(message, statement, Fill::message));
  return constant;
}

}  // namespace

std::string write_checks(const Statement& statement, SourceWriter& writer) {
  if (const Expression* const function = statement.find(Role::function)) {
    write_function_check(statement, *function, writer);
  }
  std::string wrong = "(0";
  for (std::size_t i = 0; i < statement.arguments.size(); ++i) {
    const Parameter& parameter = statement.syntax->parameters[i];
    const Expression& argument = statement.arguments[i];
    // One message is enough for an argument such as 0.5.
    std::string excuse = "0";
    if (parameter.role == Role::value && parameter.name != "exinf" && !argument.integer()) {
      const std::string value = fmt::format("${}", parameter.name);
      excuse = write_check(
          statement, argument, replace_all(std::string(has_fraction), "$value", value),
          fmt::format("$subject has {} for {}; give a whole number", value, parameter.name), excuse,
          writer);
      wrong += " || " + excuse;
    }
    for (const Rule& rule : rules) {
      if (rule.parameter != parameter.name) continue;
      wrong +=
          " || " + write_check(statement, argument, rule.mistake, rule.message, excuse, writer);
    }
  }
  return wrong + ')';
}

void write_name_check(const Statement& object, SourceWriter& writer) {
  const std::string_view name = object.arguments[0].identifier();
  if (name.empty()) return;
  writer.require(
      object.arguments[0].place(), fmt::format("({}) == {}", name, object.id),
      fmt::format("a header gives {} another value; #include it in the .cfg file too", name));
}

}  // namespace hinoki::configurator
