#include "configurator/handlers.h"

#include <fmt/core.h>

#include "configurator/pattern.h"

namespace hinoki::configurator {
namespace {

struct Handler {
  const Statement* statement;
  std::string number;  // these two name constants
  std::string valid;

  [[nodiscard]] Kind kind() const { return statement->kind(); }
  [[nodiscard]] bool is_exception() const { return kind() == Kind::cpu_exception; }
  [[nodiscard]] const Expression& argument() const { return *statement->find(Role::number); }

  [[nodiscard]] std::string subject() const {
    const Expression number_argument = argument().bare();
    const std::string_view macro = number_argument.tokens[0].macro;
    const bool is_macro = !macro.empty() && macro == number_argument.tokens.back().macro;
    return fmt::format("{} {}", is_exception() ? "CPU exception" : "interrupt",
                       escape(is_macro ? macro : number_argument.text()));
  }
};

Handler check_number(const Statement& statement, SourceWriter& writer) {
  Handler handler{&statement, "", ""};
  const Place& place = handler.argument().place();
  const auto define = [&](std::string_view what, std::string_view value) {
    return writer.define(fmt::format("{} {}", what, statement.index), place, value);
  };
  const std::string compiles =
      define("compiles", "1 + 0 * (int)" + SourceWriter::placed(handler.argument()));
  handler.number = define("number", fmt::format("(int)({})", handler.argument().text()));
  handler.valid = define(
      "valid", fmt::format("{} && (int){} == ({}) && HINOKI_VALID_{}({})", compiles, handler.number,
                           handler.argument().text(),
                           handler.is_exception() ? "CPU_EXCEPTION" : "INTERRUPT", handler.number));
  writer.require(
      place, fmt::format("{} || !{}", handler.valid, compiles),
      fmt::format("the board \" HINOKI_BOARD_NAME \" has no {}; choose a number from its "
                  "page in the manual",
                  handler.subject()));
  return handler;
}

void check_distinct(const Handler& earlier, const Handler& later, SourceWriter& writer) {
  if (earlier.is_exception() != later.is_exception()) return;
  if (earlier.kind() == Kind::service_routine && later.kind() == Kind::service_routine) return;
  const bool later_is_stock = later.statement->place.file->stock;
  const Handler& mine = later_is_stock ? earlier : later;
  const Handler& theirs = later_is_stock ? later : earlier;
  const bool can_share = !mine.is_exception() && !theirs.statement->place.file->stock;
  writer.require(mine.argument().place(),
                 fmt::format("!{} || (int){} != (int){}", mine.valid, mine.number, theirs.number),
                 fmt::format("{} also has a handler at {}; remove one{}", mine.subject(),
                             escape(theirs.statement->place.brief()),
                             can_share ? ", or attach both with ATT_ISR" : ""));
}

// Numbers that are spelled differently may be equal, so the compiler picks each one's routines.
void write_service_routine_runner(const std::vector<Handler>& handlers, SourceWriter& writer) {
  writer.own("static inline __attribute__((always_inline)) void hinoki_serve(int hinoki_number) {");
  for (const Handler& handler : handlers) {
    if (handler.kind() != Kind::service_routine) continue;
    writer.at(handler.statement->place,
              fmt::format("if (hinoki_number == {}) {}", handler.number,
                          fill("((void (*)(VP_INT))$entry)((VP_INT)$exinf);", *handler.statement,
                               Fill::placed_code)));
  }
  writer.own("}");
}

// Returns the name of the function for the vector, which it defines if the statement names none.
std::string vector_function(const Handler& handler, SourceWriter& writer) {
  const Statement& statement = *handler.statement;
  if (statement.syntax->is_cxx()) return call_name(statement);
  const std::string name = fmt::format("hinoki_handler_{}", statement.index);
  if (handler.kind() == Kind::service_routine) {
    writer.at(statement.place,
              fmt::format("static void {}(void) {{ hinoki_serve({}); }}", name, handler.number));
    return name;
  }
  const Token* const function = statement.find(Role::function)->without_casts();
  if (function != nullptr && function->kind == TokenKind::identifier) {
    return std::string(function->text);
  }
  const std::string_view rest = handler.is_exception()
                                    ? "(VP hinoki_frame) { ((void (*)(VP))$entry)(hinoki_frame); }"
                                    : "(void) { ((void (*)(void))$entry)(); }";
  writer.at(statement.place, "static void " + name + fill(rest, statement, Fill::code));
  return name;
}

}  // namespace

// With no list of parameters, the declaration agrees with any that a header has made.
void declare_handlers(const Model& model, SourceWriter& writer) {
  for (const Statement& statement : model.statements) {
    const std::string_view keyword = statement.syntax->keyword;
    if (keyword != "DEF_INH" && keyword != "DEF_EXC") continue;
    const Expression& function = *statement.find(Role::function);
    if (function.identifier().empty()) continue;
    writer.own(fmt::format("#ifndef {}", function.identifier()));
    writer.at(function.place(), fmt::format("extern void {}();", function.identifier()));
    writer.own("#endif");
  }
}

void write_handlers(const Model& model, SourceWriter& writer) {
  // As in JSP, its names for interrupts need no INCLUDE.
  writer.own("#if __has_include(<hinoki_jsp_names.h>)\n#include <hinoki_jsp_names.h>\n#endif");
  std::vector<Handler> handlers;
  for (const Statement& statement : model.statements) {
    if (!is_handler(statement.kind())) continue;
    const Handler handler = check_number(statement, writer);
    for (const Handler& earlier : handlers) check_distinct(earlier, handler, writer);
    handlers.push_back(handler);
  }
  if (!model.all(Kind::service_routine).empty()) write_service_routine_runner(handlers, writer);

  std::string interrupts = "#define HINOKI_INTERRUPTS(X)";
  std::string direct_interrupts = "#define HINOKI_DIRECT_INTERRUPTS(X)";
  std::string exceptions = "#define HINOKI_CPU_EXCEPTIONS(X)";
  for (std::size_t i = 0; i < handlers.size(); ++i) {
    const Handler& handler = handlers[i];
    std::string* list = handler.kind() == Kind::direct_interrupt ? &direct_interrupts : &interrupts;
    if (handler.is_exception()) list = &exceptions;
    // An invalid number has been reported, and would overrun a table as well.
    *list += fmt::format(" \\\n  X({}, ({} ? (int){} : 0), {})", i, handler.valid, handler.number,
                         vector_function(handler, writer));
  }
  writer.own(
      fmt::format("{}\n{}\n{}\n#include <vectors.h>", interrupts, direct_interrupts, exceptions));
}

}  // namespace hinoki::configurator
