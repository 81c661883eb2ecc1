#include "project/table.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "support/text.h"

namespace hinoki::project {

struct TableReader {
  static std::string place(const std::string& file, const toml::source_position& position) {
    if (file.empty()) return "";
    return fmt::format("{}:{}:{}", file, position.line, position.column);
  }

  // NOLINTNEXTLINE(misc-no-recursion): toml++ bounds the depth
  static Table convert(const toml::node& node, std::string_view name, const std::string& file,
                       const toml::source_position& position) {
    Table value;
    value.name_ = name;
    value.where_ = place(file, position);
    if (const auto* table = node.as_table()) {
      std::multimap<toml::source_position, Table> in_order;
      for (const auto& [key, member] : *table) {
        in_order.emplace(key.source().begin, convert(member, key.str(), file, key.source().begin));
      }
      for (auto& entry : in_order) value.children_.push_back(std::move(entry.second));
    } else if (const auto* array = node.as_array()) {
      value.kind_ = Table::Kind::array;
      for (const toml::node& item : *array) {
        value.children_.push_back(convert(item, name, file, item.source().begin));
      }
    } else if (const auto* text = node.as_string()) {
      value.kind_ = Table::Kind::text;
      value.text_ = text->get();
    } else if (const auto* integer = node.as_integer()) {
      value.kind_ = Table::Kind::integer;
      value.integer_ = integer->get();
    } else if (const auto* real = node.as_floating_point()) {
      value.kind_ = Table::Kind::real;
      value.real_ = real->get();
    } else if (const auto* flag = node.as_boolean()) {
      value.kind_ = Table::Kind::flag;
      value.integer_ = flag->get() ? 1 : 0;
    } else {
      value.kind_ = Table::Kind::other;
    }
    return value;
  }
};

Table Table::read(const fs::path& file) {
  const std::string shown = display_path(file);
  const std::string text = read_file(file);
  if (text.size() > 1 << 20) throw SourceError(shown, "the file is larger than 1 MiB");
  Table table;
  try {
    table = TableReader::convert(toml::parse(text), "", shown, {1, 1});
  } catch (const toml::parse_error& error) {
    std::string message(error.description());
    if (message.find("utf-8") != std::string::npos) message += "; save the file as UTF-8";
    throw SourceError(TableReader::place(shown, error.source().begin), message);
  }
  if (const std::int64_t format = table.integer("format", 1); format != 1) {
    table.at("format").fail(
        fmt::format("this release of Hinoki reads format 1, not format {}", format));
  }
  return table;
}

Table Table::from_assignment(const std::string& key, const std::string& value) {
  toml::table parsed;
  try {
    parsed = toml::parse("value = " + value);
  } catch (const toml::parse_error&) {
    parsed.insert("value", value);
  }
  Table table;
  table.children_.push_back(TableReader::convert(parsed.at("value"), key, "", {}));
  return table;
}

const Table* Table::find(std::string_view key) const {
  const Table* value = this;
  for (const std::string& part : split(key, '.')) {
    value->expect(Kind::table, "a table");
    const auto found = std::find_if(value->children_.begin(), value->children_.end(),
                                    [&](const Table& member) { return member.name_ == part; });
    if (found == value->children_.end()) return nullptr;
    value = &*found;
  }
  return value;
}

const Table& Table::at(std::string_view key) const {
  const Table* value = find(key);
  if (value == nullptr) fail(fmt::format("'{}' is missing", key));
  return *value;
}

std::string Table::text(std::string_view key, const std::optional<std::string>& fallback) const {
  return fallback && !has(key) ? *fallback : at(key).as_text();
}

std::int64_t Table::integer(std::string_view key, std::optional<std::int64_t> fallback) const {
  return fallback && !has(key) ? *fallback : at(key).as_integer();
}

bool Table::flag(std::string_view key, std::optional<bool> fallback) const {
  return fallback && !has(key) ? *fallback : at(key).as_flag();
}

std::vector<std::string> Table::list(std::string_view key) const {
  std::vector<std::string> texts;
  for (const Table& item : items(key)) texts.push_back(item.as_text());
  return texts;
}

std::vector<Table> Table::items(std::string_view key) const {
  const Table* value = find(key);
  if (value == nullptr) return {};
  return value->kind_ == Kind::array ? value->children_ : std::vector{*value};
}

std::vector<Table> Table::members(std::string_view key) const {
  const Table* value = find(key);
  if (value == nullptr) return {};
  value->expect(Kind::table, "a table");
  return value->children_;
}

std::string Table::as_text() const {
  expect(Kind::text, "text in quotes");
  return text_;
}

std::int64_t Table::as_integer() const {
  expect(Kind::integer, "a whole number");
  return integer_;
}

double Table::as_number(double least, double most) const {
  if (kind_ != Kind::integer) expect(Kind::real, "a number");
  const double number = kind_ == Kind::real ? real_ : static_cast<double>(integer_);
  if (number >= least && number <= most) return number;
  fail(fmt::format("'{}' must be from {} to {}", name_, least, most));
}

bool Table::as_flag() const {
  expect(Kind::flag, "true or false");
  return integer_ != 0;
}

std::string Table::one_of(const std::vector<std::string>& choices) const {
  if (std::find(choices.begin(), choices.end(), as_text()) == choices.end()) {
    fail(unknown_name(name_, text_, choices));
  }
  return text_;
}

void Table::allow_only(const std::vector<std::string>& keys) const {
  for (const Table& member : members()) {
    if (std::find(keys.begin(), keys.end(), member.name_) != keys.end()) continue;
    member.fail(unknown_name("key", member.name_, keys));
  }
}

void Table::fail(const std::string& message) const {
  if (where_.empty()) throw UsageError("{}", message);
  throw SourceError(where_, message);
}

void Table::expect(Kind kind, std::string_view description) const {
  if (kind_ != kind) fail(fmt::format("'{}' must be {}", name_, description));
}

}  // namespace hinoki::project
