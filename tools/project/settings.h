#pragma once

#include "project/board.h"

namespace hinoki::project {

inline std::vector<std::string> profile_names() { return {"debug", "release", "size"}; }

/// The compile-time settings that sdk/settings.toml and the board declare.
class Settings {
 public:
  Settings() = default;
  Settings(const Board& board, const std::string& profile);

  /// Takes a `name = value` member of a TOML table.
  void assign(const Table& value);

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::int64_t integer(std::string_view name) const { return get(name).number; }
  [[nodiscard]] bool flag(std::string_view name) const { return get(name).number != 0; }
  [[nodiscard]] std::string choice(std::string_view name) const;

  /// A #define line for each setting.
  [[nodiscard]] std::string macros() const;

 private:
  struct Setting {
    std::string name;
    std::string type;
    std::vector<std::string> choices{};
    std::int64_t least = 0;
    std::int64_t most = INT32_MAX;
    std::int64_t number = 0;  // for a choice, its index
  };

  void declare(const Table& declaration, const std::string& profile);
  Setting& named_by(const Table& member);
  static void store(Setting& setting, const Table& value);
  [[nodiscard]] const Setting& get(std::string_view name) const;

  std::vector<Setting> settings_;
};

/// "HINOKI_" and the name in capitals, with underscores for anything but letters and digits.
std::string macro_name(std::string_view name);

}  // namespace hinoki::project
