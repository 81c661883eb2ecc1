#include "configurator/other_kernels.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "configurator/lexer.h"
#include "support/text.h"

namespace hinoki::configurator {
namespace {

struct ForeignNames {
  const char* patterns;  // for fnmatch, with its extensions
  std::string_view explanation;
};

constexpr auto foreign_names = std::to_array<ForeignNames>({
    {"@(?(a)cre|del)_@(tsk|sem|flg|dtq|mbx|mtx|mbf|por|mpf|mpl|cyc|alm|isr)|def_@(tex|inh|exc)|"
     "T_C@(TSK|SEM|FLG|DTQ|MBX|MTX|MBF|POR|MPF|MPL|CYC|ALM|ISR)|T_D@(TEX|INH|EXC)",
     "is for kernels that create objects at run time, such as TOPPERS/FI4. Here, as in "
     "TOPPERS/JSP, there is no cre_tsk or its like: create each object in the .cfg file, with a "
     "statement such as CRE_TSK"},
    {"@(?(t)cal|?([pt])acp|fwd|ref)_por|@(rpl|ref)_rdv|@(def|cal)_svc|@(def|sta|stp|ref)_ovr|"
     "RDV@(NO|PTN)|OVRTIM|*[fF][iI]4*.@(h|cfg)",
     "belongs to TOPPERS/FI4, which has the full uITRON 4.0 set. This kernel follows TOPPERS/JSP"},
    {"HRTCNT|EXINF|fch_hrt|adj_tim|@(ras|dis|ena|sns)_ter|TNFY_*|*tecsgen.@(h|cfg)",
     "belongs to TOPPERS/ASP3. This kernel follows TOPPERS/JSP"},
    {"?(u)int_t|?(u)long_t|bool_t|ext_ker|sns_ker|get_inf|?(v)get_utm|T_RPDQ|"
     "?([ipt]|ip)@(snd|rcv)_pdq|ini_@(sem|flg|dtq|pdq|mbx|mtx|mpf)|t_stdlib.h|kernel_cfg.h|"
     "syssvc/@(syslog|serial|logtask|banner).h|target_@(test|syssvc|kernel|stddef|timer).h",
     "belongs to TOPPERS/ASP and ASP3. This kernel follows TOPPERS/JSP"},
});

std::string without_colours(std::string_view text) {
  std::string plain(take_part(text, '\033'));
  while (!text.empty()) {
    const std::string_view piece = take_part(text, '\033');
    plain += piece.substr(piece.find_first_of("mK") + 1);
  }
  return plain;
}

}  // namespace

std::string missing_name(std::string_view coloured_line) {
  const std::string line = without_colours(coloured_line);
  if (const std::size_t end = line.find(": No such file"); end != std::string::npos) {
    const std::size_t start = line.rfind(' ', end) + 1;
    return line.substr(start, end - start);
  }
  const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
  if (!std::ranges::any_of(std::array{"undefined reference", "unknown type name", "undeclared",
                                      "not declared", "not been declared", "not name a type"},
                           says)) {
    return "";
  }
  // It stands first in quotes, of whichever kind the locale has.
  const std::string message = replace_all(line.substr(line.rfind(": ") + 1), "\u2018", "'");
  const std::size_t quote = message.find_first_of("'`");
  if (quote == std::string::npos) return "";
  const char* const name = &message[quote + 1];
  return {name, std::strcspn(name, "'(\xe2")};
}

void report_asp_include(const Place& place, Diagnostics& diagnostics) {
  diagnostics.error(
      place, "INCLUDE of a .cfg file is the way of TOPPERS/ASP and ASP3; here it names a C header",
      "read a .cfg file with #include, and name each header with INCLUDE");
}

void report_foreign_statement(const Place& place, std::string_view keyword,
                              const ForeignStatement& statement, Diagnostics& diagnostics) {
  diagnostics.error(place,
                    fmt::format("{} is a statement of {}, which this kernel does not have", keyword,
                                statement.kernel),
                    statement.advice);
}

void report_other_kernel(const SourceFile& file, Diagnostics& diagnostics) {
  const std::vector<Lexeme> lexemes = lex(file.text).lexemes;
  for (std::size_t i = 0; i + 2 < lexemes.size(); ++i) {
    if (lexemes[i + 1].text != "(") continue;
    const Lexeme& word = lexemes[i];
    const Place place{&file, word.line, word.column};
    if (word.text == "INCLUDE" && lexemes[i + 2].text.find(".cfg") != std::string_view::npos) {
      return report_asp_include(place, diagnostics);
    }
    if (const ForeignStatement* const foreign = find_foreign_statement(word.text)) {
      return report_foreign_statement(place, word.text, *foreign, diagnostics);
    }
  }
}

std::string explain_missing_name(std::string_view messages) {
  for (const std::string& line : split(messages, '\n')) {
    const std::string name = missing_name(line);
    if (name.empty()) continue;
    for (const ForeignNames& names : foreign_names) {
      if (fnmatch(fmt::format("@({})", names.patterns).c_str(), name.c_str(), FNM_EXTMATCH) == 0) {
        return fmt::format("'{}' {}", name, names.explanation);
      }
    }
  }
  return "";
}

}  // namespace hinoki::configurator
