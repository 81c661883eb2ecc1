#include "configurator/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "configurator/encoding_traps.h"
#include "configurator/other_kernels.h"
#include "support/text.h"

namespace hinoki::configurator {
namespace {

constexpr std::size_t deepest_brackets = 256;

// Abandons a statement whose mistake has been reported.
struct Abandon : std::exception {};

bool is_include(std::string_view word) { return word == "INCLUDE" || word == "CXX_INCLUDE"; }

bool has_token(const Expression& expression, char punctuation) {
  return std::any_of(expression.tokens.begin(), expression.tokens.end(),
                     [&](const Token& token) { return token.is(punctuation); });
}

// The commas of `blink<1, 2>()` stand outside any brackets, so they split a CALL at first.
void rejoin_template_arguments(Statement& statement) {
  const std::vector<Parameter>& parameters = statement.syntax->parameters;
  std::vector<Expression>& arguments = statement.arguments;
  const auto call = std::find_if(parameters.begin(), parameters.end(),
                                 [](const Parameter& one) { return one.role == Role::call; });
  if (call == parameters.end() || arguments.size() <= parameters.size()) return;
  const auto first = arguments.begin() + (call - parameters.begin());
  const auto last = arguments.end() - (parameters.end() - call);
  if (!has_token(*first, '<') || !has_token(*last, '>')) return;
  first->tokens = {first->tokens.data(), last->tokens.data() + last->tokens.size()};
  arguments.erase(first + 1, last + 1);
}

// TOPPERS/ASP gives some statements of the same name another parameter.
bool is_in_asp_form(const Statement& statement) {
  const std::string_view keyword = statement.syntax->keyword;
  return (keyword == "CRE_MPF" || keyword == "ATT_ISR") &&
         statement.arguments.size() == statement.syntax->parameters.size() + 1;
}

// TOPPERS/ASP3 describes what a time event does in braces of its own.
bool has_asp_notification(const Statement& statement) {
  return (statement.syntax->keyword == "CRE_CYC" || statement.syntax->keyword == "CRE_ALM") &&
         statement.arguments.size() > 2 && statement.arguments[2].tokens[0].is('{');
}

class Parser {
 public:
  Parser(const TokenStream& stream, Diagnostics& diagnostics)
      : stream_(stream), at_(stream.tokens.data()), diagnostics_(diagnostics) {}

  Model run() {
    model_.start = stream_.tokens.back().place;
    for (const std::vector<Token>& pragma : stream_.pragmas) read_pragma(pragma);
    while (at_->kind != TokenKind::end && !diagnostics_.full()) {
      // A header may leave its C declarations outside `#ifndef _MACRO_ONLY`.
      if (at_->is(';') || (at_->place.file->is_header() && !looks_like_statement())) {
        ++at_;
        continue;
      }
      const Token* const first = at_;
      try {
        read_statement();
      } catch (const Abandon&) {
        if (at_ == first) ++at_;
        while (at_->kind != TokenKind::end && !at_statement()) ++at_;
      }
    }
    return std::move(model_);
  }

 private:
  [[nodiscard]] bool at_call() const {
    return at_->kind == TokenKind::identifier && at_[1].is('(');
  }

  [[nodiscard]] bool at_own_statement() const {
    return at_call() && (is_include(at_->text) || find_syntax(at_->text) != nullptr);
  }

  [[nodiscard]] bool at_statement() const {
    return at_own_statement() || (at_call() && find_foreign_statement(at_->text) != nullptr);
  }

  [[nodiscard]] bool looks_like_statement() const {
    const std::string_view word = at_->text;
    return at_statement() || (at_call() && (word.starts_with("CRE_") || word.starts_with("DEF_") ||
                                            word.starts_with("ATT_") || word.starts_with("CXX_")));
  }

  [[noreturn]] void fail(const Place& place, std::string_view problem, std::string_view fix) {
    diagnostics_.error(place, problem, fix);
    throw Abandon();
  }

  void refuse_non_ascii(const Token& token) {
    if (token.kind != TokenKind::non_ascii) return;
    report_non_ascii(token.place, token.text, diagnostics_);
    throw Abandon();
  }

  // Something that is missing at the end of a line is shown there, not on the next one.
  [[noreturn]] void fail_expected(std::string_view what) {
    refuse_non_ascii(*at_);
    const Token& previous = at_[-1];
    Place place = at_->place;
    if (at_->kind == TokenKind::end || place.file != previous.place.file ||
        place.line != previous.place.line) {
      place = previous.place;
      place.column +=
          static_cast<int>((previous.macro.empty() ? previous.text : previous.macro).size());
    }
    fail(place, fmt::format("expected {}", what), fmt::format("the form is {}", form()));
  }

  [[nodiscard]] std::string form() const {
    if (is_include(keyword_)) return fmt::format(R"({}("\"app.h\"");)", keyword_);
    return find_syntax(keyword_)->form();
  }

  bool accept(char punctuation) {
    if (!at_->is(punctuation)) return false;
    ++at_;
    return true;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) fail_expected(fmt::format("'{}'", punctuation));
  }

  void read_pragma(std::span<const Token> pragma) {
    if (pragma.size() < 3 || pragma[2].text != "assign_id") return;
    const long long id =
        pragma.size() > 4 ? Expression{pragma.subspan(4)}.integer().value_or(0) : 0;
    if (id < 1 || id > most_objects || pragma[3].kind != TokenKind::identifier) {
      diagnostics_.error(
          pragma[2].place,
          fmt::format("assign_id takes a name and a number from 1 to {}", most_objects),
          "the form is #pragma assign_id NAME 3");
      return;
    }
    model_.pins.push_back({pragma[3].text, static_cast<int>(id), pragma[3].place});
  }

  void read_statement() {
    refuse_non_ascii(*at_);
    keyword_ = at_->text;
    if (is_include(keyword_)) {
      read_include();
      return;
    }
    Statement statement{find_syntax(keyword_), at_->place, {}};
    if (statement.syntax == nullptr) refuse_unknown_statement();
    ++at_;
    expect('(');
    for (std::size_t i = 0; i < statement.syntax->before_braces; ++i) {
      if (at_->is('{')) fail_expected(statement.syntax->parameters[i].name);
      statement.arguments.push_back(read_expression());
      expect(',');
    }
    expect('{');
    while (!at_->is('}')) {
      statement.arguments.push_back(read_expression());
      if (!accept(',')) break;
    }
    expect('}');
    expect(')');
    expect(';');
    rejoin_template_arguments(statement);
    check_count(statement);
    check_arguments(statement);
    statement.index = model_.statements.size();
    model_.statements.push_back(std::move(statement));
  }

  [[noreturn]] void refuse_unknown_statement() {
    refuse_non_ascii(at_[1]);
    const Place& place = at_->place;
    if (const ForeignStatement* const foreign = find_foreign_statement(keyword_)) {
      report_foreign_statement(place, keyword_, *foreign, diagnostics_);
      throw Abandon();
    }
    constexpr std::size_t longest_shown = 40;
    const std::string_view word =
        at_->kind == TokenKind::literal ? "a string" : keyword_.substr(0, longest_shown);
    if (!at_call()) {
      fail(place, fmt::format("expected a statement such as CRE_TSK, not '{}'", word),
           "C declarations belong in a header that INCLUDE names");
    }
    std::vector<std::string> keywords = {"INCLUDE", "CXX_INCLUDE"};
    for (const Syntax& syntax : all_syntax()) keywords.emplace_back(syntax.keyword);
    const std::string nearest = nearest_match(word, keywords);
    fail(place, fmt::format("unknown statement '{}'", word),
         nearest.empty() ? "the statements are " + join(keywords, ", ")
                         : fmt::format("did you mean '{}'?", nearest));
  }

  void read_include() {
    const bool cxx = keyword_ != "INCLUDE";
    ++at_;
    expect('(');
    const Place place = at_->place;
    std::string header;
    for (; at_->text.starts_with('"'); ++at_) header += unquote(at_->text);
    if (header.empty()) fail_expected("a header's name in a string");
    if (header.find_first_of("\"<>") == std::string::npos) header = '"' + header + '"';
    const bool enclosed = header.size() > 2 && (header[0] == '"' || header[0] == '<') &&
                          header.find_first_of("\">\n", 1) == header.size() - 1 &&
                          header.back() == (header[0] == '"' ? '"' : '>');
    if (!enclosed) {
      fail(place, "this is not a header's name", fmt::format("the form is {}", form()));
    }
    if (header.substr(0, header.size() - 1).ends_with(".cfg")) {
      report_asp_include(place, diagnostics_);
      throw Abandon();
    }
    expect(')');
    expect(';');
    model_.includes.push_back({std::move(header), place, cxx});
  }

  // Reads up to a comma or closing bracket that is not nested.
  Expression read_expression() {
    constexpr std::string_view openers = "({[";
    constexpr std::string_view closers = ")}]";
    const Token* const first = at_;
    std::string open;
    for (; at_->kind != TokenKind::end && !at_own_statement(); ++at_) {
      refuse_non_ascii(*at_);
      if (at_->kind == TokenKind::literal) check_closed(*at_);
      if (at_->kind != TokenKind::punctuation) continue;
      const char c = at_->text[0];
      if (const std::size_t bracket = openers.find(c); bracket != std::string_view::npos) {
        open += closers[bracket];
        if (open.size() > deepest_brackets) {
          fail(at_->place, fmt::format("brackets nest more than {} deep", deepest_brackets),
               "simplify the expression");
        }
      } else if (open.ends_with(c)) {
        open.pop_back();
      } else if (ends_expression(c, open)) {
        break;
      }
    }
    if (!open.empty()) fail_expected(fmt::format("'{}'", open.back()));
    if (at_ == first) fail_expected("a parameter");
    return {{first, at_}};
  }

  // A `;` may stand in the body of a lambda.
  static bool ends_expression(char c, std::string_view open) {
    if (c == ',') return open.empty();
    if (c == ';') return open.find('}') == std::string_view::npos;
    return c == ')' || c == '}' || c == ']' || c == '#' || c == '\\';
  }

  void check_closed(const Token& literal) {
    if (literal.text.size() > 1 && literal.text.back() == literal.text.front()) return;
    fail(literal.place, "this quotation is not closed",
         "close it; if it holds Shift-JIS text, set encoding = \"shift-jis\" in hinoki.toml");
  }

  void check_count(const Statement& statement) {
    const Syntax& syntax = *statement.syntax;
    const std::string fix = "the form is " + syntax.form();
    if (is_in_asp_form(statement) || has_asp_notification(statement)) {
      fail(statement.place,
           fmt::format("this {} has the parameters of TOPPERS/{}", keyword_,
                       is_in_asp_form(statement) ? "ASP and ASP3" : "ASP3"),
           fix);
    }
    const std::size_t given = statement.arguments.size();
    const std::size_t wanted = syntax.parameters.size();
    if (given == wanted) return;
    // The statement has been read, so its closing brace is the third token back.
    fail(given > wanted ? statement.arguments[wanted].place() : at_[-3].place,
         fmt::format("{} takes {} parameters in its braces, not {}", keyword_,
                     wanted - syntax.before_braces, given - syntax.before_braces),
         fix);
  }

  void check_arguments(const Statement& statement) {
    if (const Expression* const id = statement.find(Role::id)) check_id(*id);
    const Expression* const memory = statement.find(Role::memory);
    if (memory != nullptr && !is_null(*memory)) {
      fail(memory->place(),
           fmt::format("{} cannot be given memory of its own", statement.subject()),
           "write NULL; the kernel sets the memory aside");
    }
    const Expression* const function = statement.find(Role::function);
    if (function != nullptr && is_null(*function)) {
      fail(function->place(), fmt::format("{} has no function", statement.subject()),
           "name one here; the form is " + form());
    }
    if (statement.kind() == Kind::thread_pool) {
      const long long count = statement.arguments[0].integer().value_or(0);
      if (count < 1 || count > most_threads) {
        fail(statement.arguments[0].place(),
             fmt::format("the count of threads must be a plain number from 1 to {}", most_threads),
             "write the number, or a macro that this file defines or #includes");
      }
    }
  }

  static bool is_null(const Expression& expression) {
    const Token* const token = expression.without_casts();
    return token != nullptr && (token->text == "NULL" || token->text == "nullptr" ||
                                Expression{{token, 1}}.integer() == 0);
  }

  void check_id(const Expression& id) {
    if (!id.identifier().empty()) return;
    const std::optional<long long> number = id.integer();
    const std::string_view macro = id.tokens[0].macro;
    const std::string fix =
        macro.empty() ? "write a name, and it is given a free ID"
                      : fmt::format("{} is a macro; change it, or choose another name", macro);
    if (!number) fail(id.place(), "an ID must be one name or one integer", fix);
    if (*number < 1 || *number > most_objects) {
      fail(id.place(), fmt::format("ID {} is outside 1 to {}", id.bare().text(), most_objects),
           fix);
    }
  }

  const TokenStream& stream_;
  const Token* at_;
  Diagnostics& diagnostics_;
  std::string_view keyword_;  // of the statement being read
  Model model_;
};

}  // namespace

Model parse(const TokenStream& stream, Diagnostics& diagnostics) {
  return Parser(stream, diagnostics).run();
}

}  // namespace hinoki::configurator
