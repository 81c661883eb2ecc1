#include "bench/plan.h"

#include <charconv>

#include "support/text.h"

namespace hinoki::bench {
namespace {

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

SerialPlan SerialPlan::parse(const std::string& text) {
  std::string_view rest = text;
  SerialPlan plan{};
  const bool has_port = read_number(take_part(rest, '='), plan.port);
  const std::string_view kind = take_part(rest, ':');
  plan.kind = kind == "pty" ? Kind::pty : kind == "tcp" ? Kind::tcp : Kind::file;
  plan.path = rest;
  const bool has_end = plan.kind == Kind::tcp ? read_number(rest, plan.tcp_port)
                                              : !rest.empty() && (kind == "pty" || kind == "file");
  if (has_port && has_end) return plan;
  throw UsageError("--serial takes PORT=pty:PATH, PORT=tcp:NUMBER or PORT=file:PATH, not '{}'",
                   text);
}

}  // namespace hinoki::bench
