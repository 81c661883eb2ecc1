#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/error.h"
#include "support/files.h"

namespace hinoki::project {

/// A TOML value that knows where it was written. Keys may be dotted paths. A missing key with no
/// fallback, or a value of the wrong type, is a SourceError.
class Table {
 public:
  /// Also refuses a file whose `format` is newer than this release.
  static Table read(const fs::path& file);
  /// KEY=VALUE from the command line, where text needs no quotes.
  static Table from_assignment(const std::string& key, const std::string& value);

  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  [[nodiscard]] const Table* find(std::string_view key) const;
  [[nodiscard]] const Table& at(std::string_view key) const;

  [[nodiscard]] std::string text(std::string_view key,
                                 const std::optional<std::string>& fallback = {}) const;
  [[nodiscard]] std::int64_t integer(std::string_view key,
                                     std::optional<std::int64_t> fallback = {}) const;
  [[nodiscard]] bool flag(std::string_view key, std::optional<bool> fallback = {}) const;
  /// An array of strings, or one string; empty if the key is missing.
  [[nodiscard]] std::vector<std::string> list(std::string_view key) const;
  /// The elements of an array, or the value alone; empty if the key is missing.
  [[nodiscard]] std::vector<Table> items(std::string_view key) const;
  /// The members of a table, in the order written; empty if the key is missing.
  [[nodiscard]] std::vector<Table> members(std::string_view key = "") const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_table() const { return kind_ == Kind::table; }
  [[nodiscard]] std::string as_text() const;
  [[nodiscard]] std::int64_t as_integer() const;
  /// A whole number or one with a fraction, which must lie in the range.
  [[nodiscard]] double as_number(double least, double most) const;
  [[nodiscard]] bool as_flag() const;
  /// The text, which must be among `choices`.
  [[nodiscard]] std::string one_of(const std::vector<std::string>& choices) const;

  /// Fails, with the nearest match, on a member that is not among `keys`.
  void allow_only(const std::vector<std::string>& keys) const;
  /// Reports a mistake at this value.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  friend struct TableReader;
  enum class Kind : std::uint8_t { table, array, text, integer, real, flag, other };

  void expect(Kind kind, std::string_view description) const;

  Kind kind_ = Kind::table;
  std::string name_;
  std::string where_;  // empty for the command line
  std::string text_;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::vector<Table> children_;
};

}  // namespace hinoki::project
