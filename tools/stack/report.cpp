#include "stack/report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/text.h"

namespace hinoki::stack {
namespace {

/// Folds the rounds of a recursion.
std::string path_text(const std::vector<Step>& steps) {
  constexpr std::size_t longest_round = 12;
  std::string text;
  for (std::size_t next = 0; next < steps.size();) {
    text += fmt::format("{:8}  {}\n", steps[next].bytes, steps[next].name);
    ++next;
    for (std::size_t round = 1; round <= std::min(next, longest_round); ++round) {
      std::size_t same = 0;
      while (next + same < steps.size() && steps[next + same] == steps[next + same - round]) ++same;
      const std::size_t rounds = same / round;
      if (rounds < 2) continue;
      int bytes = 0;
      for (const std::size_t end = next + rounds * round; next < end;) bytes += steps[next++].bytes;
      text += fmt::format("{:8}  (the last {}, {} more times)\n", bytes,
                          round == 1 ? "line" : fmt::format("{} lines", round), rounds);
      break;
    }
  }
  return text;
}

std::string details(const Verdict& stack) {
  std::string text;
  if (!stack.unknowns.empty()) {
    text = fmt::format("\n{} has no bound, because of\n", stack.name);
    constexpr std::size_t most_reasons = 8;
    for (std::size_t index = 0; index < std::min(stack.unknowns.size(), most_reasons); ++index) {
      text += fmt::format("  {}\n", stack.unknowns[index]);
    }
    if (stack.unknowns.size() > most_reasons) {
      text +=
          fmt::format("  and {} more, which --json lists\n", stack.unknowns.size() - most_reasons);
    }
    return text;
  }
  return fmt::format("\nThe deepest path of {}\n{}", stack.name, path_text(stack.deepest));
}

std::string judgement(const Verdict& stack) {
  if (!stack.unknowns.empty()) return "";
  return stack.is_short() ? fmt::format("  {} SHORT", stack.bytes() - stack.size)
                          : fmt::format("  {} spare", stack.size - stack.bytes());
}

}  // namespace

std::string to_text(const Analysis& analysis, bool every_path) {
  std::size_t width = 8;
  for (const Verdict& stack : analysis.stacks) width = std::max(width, stack.name.size());
  const bool was_run = analysis.stacks.front().used.has_value();
  std::string text = fmt::format("{:{}}{} {:>8} {:>8}\n", "Stack", width,
                                 was_run ? "     Used" : "", "Bound", "Size");
  for (const Verdict& stack : analysis.stacks) {
    text += fmt::format("{:{}}{} {:>8} {:>8}{}\n", stack.name, width,
                        stack.used ? fmt::format(" {:>8}", *stack.used) : "",
                        stack.unknowns.empty() ? std::to_string(stack.bytes()) : "unknown",
                        stack.size, judgement(stack));
  }
  for (const Verdict& stack : analysis.stacks) {
    if (every_path || !stack.fits()) text += details(stack);
  }
  return text;
}

std::string to_json(const Analysis& analysis) {
  const auto or_null = [](std::optional<int> bytes) { return bytes ? Json(*bytes) : Json(); };
  std::string text;
  const auto add_line = [&](const Json& line) { text += json_text(line) + "\n"; };
  for (const Verdict& stack : analysis.stacks) {
    const bool is_known = stack.unknowns.empty();
    Json path = Json::array();
    for (const Step& step : is_known ? stack.deepest : std::vector<Step>{}) {
      path.push_back({{"name", step.name}, {"bytes", step.bytes}});
    }
    add_line({{"type", "stack"},
              {"name", stack.name},
              {"address", stack.bottom},
              {"size", stack.size},
              {"bound", is_known ? Json(stack.bytes()) : Json()},
              {"used", or_null(stack.used)},
              {"path", path},
              {"unknown", stack.unknowns}});
  }
  for (const FunctionBound& function : analysis.functions) {
    add_line({{"type", "function"},
              {"name", function.name},
              {"address", function.address},
              {"frame", function.frame},
              {"bound", or_null(function.bound)},
              {"calls", function.calls},
              {"unknown", function.unknowns}});
  }
  add_line({{"type", "callbacks"}, {"functions", analysis.callbacks}});
  return text;
}

void require_fit(const Analysis& analysis) {
  const auto fits = [](const Verdict& stack) { return stack.fits(); };
  if (std::all_of(analysis.stacks.begin(), analysis.stacks.end(), fits)) return;
  std::string table = to_text(analysis, false);
  table.pop_back();
  throw Error("require_stack_bounds is set, and a stack is too small or has no bound\n{}", table);
}

}  // namespace hinoki::stack
