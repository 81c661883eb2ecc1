#include "project/settings.h"

#include <algorithm>
#include <cctype>

#include "project/toolchain_variants.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

// The size profile is a kind of release.
const Table* default_for(const std::string& profile, const Table& defaults) {
  if (defaults.has(profile)) return defaults.find(profile);
  return defaults.find(profile == "size" && defaults.has("release") ? "release" : "default");
}

}  // namespace

Settings::Settings(const Board& board, const std::string& profile) {
  for (const Table& declaration : Table::read(sdk_root() / "sdk/settings.toml").members()) {
    if (declaration.is_table()) declare(declaration, profile);
  }
  for (Setting& setting : settings_) {
    if (setting.name == "double_bits") setting.least = setting.number = own_double_bits(board);
  }
  for (const std::string use : {"code", "data", "stack"}) {
    const std::vector<std::string> regions = board.table.list("regions." + use);
    if (!regions.empty()) settings_.push_back({use + "_region", "choice", regions});
  }
  for (const Table& member : board.table.members("settings")) {
    if (!member.is_table()) {
      assign(member);
    } else if (member.has("type")) {
      declare(member, profile);
    } else {
      member.allow_only({"default", "release", "size"});
      Setting& setting = named_by(member);
      if (const Table* value = default_for(profile, member)) store(setting, *value);
    }
  }
}

void Settings::declare(const Table& declaration, const std::string& profile) {
  declaration.allow_only({"type", "default", "release", "size", "help", "choices", "min", "max"});
  std::erase_if(settings_, [&](const Setting& old) { return old.name == declaration.name(); });
  Setting setting{declaration.name(),
                  declaration.at("type").one_of({"integer", "boolean", "choice"}),
                  declaration.list("choices"), declaration.integer("min", 0),
                  declaration.integer("max", INT32_MAX)};
  const Table* const value = default_for(profile, declaration);
  store(setting, value != nullptr ? *value : declaration.at("default"));
  settings_.push_back(setting);
}

void Settings::store(Setting& setting, const Table& value) {
  if (setting.type == "boolean") {
    setting.number = value.as_flag() ? 1 : 0;
  } else if (setting.type == "choice") {
    const auto& choices = setting.choices;
    setting.number =
        std::find(choices.begin(), choices.end(), value.one_of(choices)) - choices.begin();
  } else {
    setting.number = value.as_integer();
    if (setting.name == "double_bits" && setting.number != setting.least && setting.number != 64) {
      value.fail(fmt::format("'double_bits' must be {} on this board, not {}",
                             setting.least == 64 ? "64" : "32 or 64", setting.number));
    }
    if (setting.number < setting.least || setting.number > setting.most) {
      value.fail(fmt::format("'{}' must be from {} to {}, not {}", setting.name, setting.least,
                             setting.most, setting.number));
    }
  }
}

void Settings::assign(const Table& value) { store(named_by(value), value); }

Settings::Setting& Settings::named_by(const Table& member) {
  for (Setting& setting : settings_) {
    if (setting.name == member.name()) return setting;
  }
  member.fail(unknown_name("setting", member.name(), names()));
}

std::vector<std::string> Settings::names() const {
  std::vector<std::string> names;
  names.reserve(settings_.size());
  for (const Setting& setting : settings_) names.push_back(setting.name);
  return names;
}

std::string Settings::choice(std::string_view name) const {
  const Setting& setting = get(name);
  return setting.choices.at(setting.number);
}

const Settings::Setting& Settings::get(std::string_view name) const {
  for (const Setting& setting : settings_) {
    if (setting.name == name) return setting;
  }
  throw Error("this board has no setting '{}'", name);
}

std::string Settings::macros() const {
  std::string lines;
  for (const Setting& setting : settings_) {
    if (setting.type != "choice") {
      lines += fmt::format("#define {} {}\n", macro_name(setting.name), setting.number);
    }
    for (const std::string& each : setting.choices) {
      lines += fmt::format("#define {} {:d}\n", macro_name(setting.name + "_" + each),
                           each == setting.choices.at(setting.number));
    }
  }
  return lines;
}

std::string macro_name(std::string_view name) {
  std::string macro = "HINOKI_";
  for (const unsigned char letter : name) {
    macro += std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
  }
  return macro;
}

}  // namespace hinoki::project
