#include "builder/jsp_names.h"

#include <algorithm>

#include "configurator/lexer.h"
#include "configurator/source.h"
#include "project/sources.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

using configurator::Lexeme;

std::string_view name_after(std::string_view line, std::string_view directive) {
  if (!line.starts_with(directive)) return "";
  line.remove_prefix(directive.size());
  return take_part(line, ' ');
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// A .cfg file also names headers with INCLUDE("\"app.h\"").
Words included_by(const std::string& path) {
  const std::string text = read_file(path);
  Words names = project::included_names(text);
  for (std::size_t at = 0;
       path.ends_with(".cfg") && (at = text.find("INCLUDE", at)) != text.npos;) {
    const std::size_t start = text.find_first_not_of(" \t(\"\\<", at + 7);
    if (start == text.npos) break;
    at = text.find_first_of("\"\\>\n", start);
    names.push_back(text.substr(start, at - start));
  }
  return names;
}

// Whether the name at `at` is a variable, function, member or template, and not a use of JSP's.
bool is_own(const std::vector<Lexeme>& code, std::size_t at) {
  const std::string_view before = code[at - 1].text;
  const std::string_view after = code[at + 1].text;
  if (code[at - 1].kind == configurator::TokenKind::identifier) {
    return !is_among(before, {"return", "case", "else", "do", "sizeof"});
  }
  return before == "." || (before == ">" && code[at - 2].text == "-") ||
         (before == "}" && after == ";") || (after == "=" && code[at + 2].text != "=") ||
         (code[at].text == "bitset" && after != "(");
}

}  // namespace

JspNames::JspNames(const project::App& app) : app_(app) {
  const auto lines_of = [&](const char* name) {
    const fs::path file = app.board.folder / name;
    return fs::exists(file) ? split(configurator::clean_text(read_file(file)), '\n') : Words();
  };
  std::string header = "/* Made from the board's jsp_names.h. */\n#pragma once\n";
  for (const std::string& line : lines_of("jsp_names.h")) {
    const std::string_view name = name_after(line, "#define ");
    if (name.empty()) continue;
    names_.emplace(name);
    header += fmt::format("#ifndef {}\n{}\n#endif\n", name, line);
  }
  write_if_changed(app.build_folder() / "gen/hinoki_jsp_names.h", header);
  for (const std::string& line : lines_of("jsp_helpers.h")) {
    if (line.starts_with("#ifndef ")) names_.emplace(name_after(line, "#ifndef "));
  }
}

Words JspNames::flags_for(const fs::path& file) {
  if (names_.empty()) return {};
  std::set<std::string> reached{file};
  bool includes_names = false;
  for (Words pending{file}; !pending.empty();) {
    const File& next = follow(pending.back());
    pending.pop_back();
    includes_names |= next.includes_names;
    for (const std::string& path : next.includes) {
      if (reached.insert(path).second) pending.push_back(path);
    }
  }
  if (!includes_names) return {};

  std::set<std::string> declared;
  for (const std::string& path : reached) {
    File& each = files_.at(path);
    if (!std::exchange(each.scanned, true)) scan(path, each);
    declared.insert(each.declared.begin(), each.declared.end());
  }
  for (const std::string& path : reached) {
    for (const std::string& macro : files_.at(path).macros) declared.erase(macro);
  }
  // A macro that stands for itself satisfies the #ifndef, and changes nothing else.
  Words flags;
  for (const std::string& name : declared) flags.push_back(fmt::format("-D{0}={0}", name));
  return flags;
}

JspNames::File& JspNames::follow(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  File& file = entry->second;
  if (!is_new) return file;
  for (const std::string& name : included_by(path)) {
    file.includes_names |= name == "s_services.h";
    const fs::path found = project::find_included(name, path, app_.include_path);
    if (!found.empty()) file.includes.push_back(found);
  }
  return file;
}

void JspNames::scan(const std::string& path, File& file) const {
  const std::string text = configurator::clean_text(read_file(path));
  const std::vector<Lexeme> lexemes = configurator::lex(text).lexemes;
  constexpr std::size_t margin = 2;
  std::vector<Lexeme> code(margin);
  for (std::size_t i = 0; i < lexemes.size(); ++i) {
    if (lexemes[i].text != "#") {
      code.push_back(lexemes[i]);
      continue;
    }
    if (i + 2 < lexemes.size() && lexemes[i + 1].text == "define") {
      file.macros.emplace(lexemes[i + 2].text);
    }
    if (i + 3 < lexemes.size() && lexemes[i + 3].text == "bitset" && lexemes[i + 2].text == "<") {
      file.declared.emplace("bitset");
    }
    while (i + 1 < lexemes.size() && lexemes[i + 1].line == lexemes[i].line) ++i;
  }
  code.resize(code.size() + margin);

  bool after_enum = false;
  for (std::size_t i = margin; i + margin < code.size(); ++i) {
    const std::string_view word = code[i].text;
    after_enum = word == "enum" || (after_enum && !is_among(word, {";", "}", ")"}));
    if (code[i].kind != configurator::TokenKind::identifier || !names_.contains(word)) continue;
    if (is_own(code, i) || (after_enum && is_among(code[i - 1].text, {"{", ","}))) {
      file.declared.emplace(word);
    }
  }
}

}  // namespace hinoki::builder
