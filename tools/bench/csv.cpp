#include "bench/csv.h"

#include <charconv>
#include <cmath>
#include <optional>

#include "support/error.h"
#include "support/text.h"

namespace hinoki::bench {
namespace {

std::string_view without(std::string_view characters, std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::vector<std::string> fields_of(std::string_view line) {
  // Where the comma is the decimal point, spreadsheets part the columns with something else.
  const std::size_t other = line.find_first_of(";\t");
  const bool by_comma = other == std::string_view::npos || line.find(",\t") != std::string::npos;
  std::vector<std::string> fields = split(line, by_comma ? ',' : line[other]);
  for (std::string& field : fields)
    field = replace_all(std::string(without(" \t\"", field)), ",", ".");
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::optional<double> number_in(std::string_view field) {
  if (field.starts_with('+')) field.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (error != std::errc() || end != field.data() + field.size()) return std::nullopt;
  return number;
}

bool is_heading(const std::vector<std::string>& fields) {
  return std::none_of(fields.begin(), fields.end(), number_in);
}

}  // namespace

std::vector<simulator::Waveform::Point> parse_csv(std::string_view text, const std::string& name,
                                                  Range values) {
  constexpr double latest_seconds = 1e9;
  if (text.find('\0') != std::string_view::npos) {
    throw SourceError(name, "this is not plain text; save it as CSV in UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  std::vector<simulator::Waveform::Point> points;
  for (unsigned number = 1; !text.empty(); ++number) {
    const std::string_view line = without(" \t\r", take_part(text, line_end));
    const std::vector<std::string> fields = fields_of(line);
    if (fields.empty() || fields[0].starts_with('#')) continue;
    if (points.empty() && is_heading(fields)) continue;
    const auto fail = [&](const std::string& message) {
      return SourceError(fmt::format("{}:{}", name, number), message);
    };
    if (fields.size() != 2) {
      throw fail(
          fmt::format("a row has a time and a value, but this has {} fields", fields.size()));
    }
    const auto checked = [&](const char* what, const std::string& field, Range range) {
      const double value = number_in(field).value_or(NAN);
      if (value >= range.least && value <= range.most) return value;
      throw fail(fmt::format("the {} must be a number from {} to {}, not '{}'", what, range.least,
                             range.most, field.substr(0, 40)));
    };
    const simulator::Duration time{
        std::llround(checked("time", fields[0], {0, latest_seconds}) * 1e9)};
    if (!points.empty() && time < points.back().time) throw fail("the time goes backwards");
    points.push_back({time, checked("value", fields[1], values)});
  }
  if (points.empty()) throw SourceError(name, "it has no row with a time and a value");
  return points;
}

}  // namespace hinoki::bench
