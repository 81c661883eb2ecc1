#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "size/sizes.h"
#include "support/json.h"
#include "support/text.h"

namespace hinoki::size {
namespace {

using Table = std::map<std::string, Bytes>;

struct Row {
  std::string name;
  Bytes now;
  Bytes change;
};

std::int64_t weight(const Bytes& bytes) { return std::abs(bytes.flash) + std::abs(bytes.ram); }

/// Largest first; in a comparison, largest change first, and with what has gone.
std::vector<Row> rows_of(Table now, const Table* earlier) {
  Table before = earlier != nullptr ? *earlier : Table{};
  for (const auto& entry : before) now.try_emplace(entry.first);
  std::vector<Row> rows;
  for (const auto& [name, bytes] : now) {
    rows.push_back({name, bytes, {bytes.flash - before[name].flash, bytes.ram - before[name].ram}});
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Row& a, const Row& b) { return weight(a.change) > weight(b.change); });
  return rows;
}

std::int64_t used_before(const Sizes& earlier, const std::string& region) {
  const auto found = earlier.regions.find(region);
  return found == earlier.regions.end() ? 0 : found->second.used;
}

std::string change_column(std::int64_t change, bool compared) {
  if (!compared) return "";
  return change == 0 ? std::string(8, ' ') : fmt::format(" {:>+7}", change);
}

std::string table_text(std::string_view title, const std::vector<Row>& rows, bool compared) {
  const std::string gap = change_column(0, compared);
  std::string text = fmt::format("\n{:>8}{} {:>8}{}  {}\n", "Flash", gap, "RAM", gap, title);
  for (const Row& row : rows) {
    text += fmt::format("{:>8}{} {:>8}{}  {}\n", row.now.flash,
                        change_column(row.change.flash, compared), row.now.ram,
                        change_column(row.change.ram, compared), row.name);
  }
  return text;
}

std::string table_json(std::string_view type, const Table& now, const Table* earlier) {
  std::string text;
  for (const Row& row : rows_of(now, earlier)) {
    Json record{{"type", type}, {"name", row.name}, {"flash", row.now.flash}, {"ram", row.now.ram}};
    if (earlier != nullptr) {
      record["flash_change"] = row.change.flash;
      record["ram_change"] = row.change.ram;
    }
    text += json_text(record) + '\n';
  }
  return text;
}

void read_line(Sizes& sizes, const std::string& line) {
  for (const auto& record : parse_json_records("[" + line + "]")) {
    const auto number = [&](const char* key) { return std::stoll(record.at(key)); };
    const std::string& type = record.at("type");
    if (type == "region") sizes.regions[record.at("name")] = {number("used"), number("size")};
    if (type == "component" || type == "symbol") {
      (type == "symbol" ? sizes.symbols : sizes.components)[record.at("name")] = {number("flash"),
                                                                                  number("ram")};
    }
  }
}

}  // namespace

std::string to_json(const Sizes& sizes, const Sizes* earlier) {
  std::string text;
  for (const auto& [name, region] : sizes.regions) {
    Json record{{"type", "region"}, {"name", name}, {"used", region.used}, {"size", region.size}};
    if (earlier != nullptr) record["change"] = region.used - used_before(*earlier, name);
    text += json_text(record) + '\n';
  }
  return text +
         table_json("component", sizes.components, earlier ? &earlier->components : nullptr) +
         table_json("symbol", sizes.symbols, earlier ? &earlier->symbols : nullptr);
}

Sizes read_sizes(const fs::path& file) {
  constexpr const char* problem = "this is not what `hinoki size --json` prints";
  std::string text = read_file(file);
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  Sizes sizes;
  int number = 0;
  for (const std::string& line : split(text, '\n')) {
    ++number;
    try {
      read_line(sizes, line);
    } catch (const std::exception&) {
      throw SourceError(fmt::format("{}:{}", display_path(file), number), problem);
    }
  }
  if (sizes.regions.empty()) throw SourceError(display_path(file), problem);
  return sizes;
}

std::string to_text(const Sizes& sizes, const Sizes* earlier, std::size_t symbol_count) {
  const bool compared = earlier != nullptr;
  std::string text =
      fmt::format("{:>8}{} {:>8} {:>6}  Region\n", "Used", change_column(0, compared), "Size", "");
  for (const auto& [name, region] : sizes.regions) {
    const std::int64_t change = compared ? region.used - used_before(*earlier, name) : 0;
    text += fmt::format(
        "{:>8}{} {:>8} {:>5.1f}%  {}\n", region.used, change_column(change, compared), region.size,
        100.0 * static_cast<double>(region.used) / static_cast<double>(region.size), name);
  }
  text += table_text(
      "Component", rows_of(sizes.components, compared ? &earlier->components : nullptr), compared);
  std::vector<Row> symbols = rows_of(sizes.symbols, compared ? &earlier->symbols : nullptr);
  std::erase_if(symbols, [](const Row& row) { return row.change == Bytes{}; });
  symbols.resize(std::min(symbols.size(), symbol_count));
  return symbols.empty() ? text : text + table_text("Symbol", symbols, compared);
}

}  // namespace hinoki::size
