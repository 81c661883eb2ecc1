#include "bench/plan.h"

#include <arpa/inet.h>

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

ForwardPlan ForwardPlan::parse(const std::string& text) {
  std::vector<std::string> fields = split(text, ':');
  ForwardPlan plan{};
  plan.is_udp = text.starts_with("udp:");
  if (plan.is_udp || text.starts_with("tcp:")) fields.erase(fields.begin());
  in_addr address{};
  const bool has_form =
      fields.size() == 2 ||
      (fields.size() == 3 && inet_pton(AF_INET, fields[1].c_str(), &address) == 1);
  plan.address = ntohl(address.s_addr);
  if (has_form && read_number(fields.front(), plan.host_port) &&
      read_number(fields.back(), plan.board_port) && plan.board_port != 0) {
    return plan;
  }
  throw UsageError(
      "--forward takes HOST_PORT:PORT or HOST_PORT:ADDRESS:PORT, perhaps after udp:, not '{}'",
      text);
}

}  // namespace hinoki::bench
