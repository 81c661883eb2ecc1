#include "builder/absent.h"

#include <fnmatch.h>

#include <regex>

#include "project/table.h"

namespace hinoki::builder {
namespace {

// The function, macro, type or header whose absence the line reports, or "".
std::string missing_name(std::string_view line) {
  // std::regex recurses for each character, and none of these messages is long.
  constexpr std::size_t longest = 2000;
  if (line.size() > longest) return "";
  static const std::regex colours_and_quotes("\x1b\\[[0-9;]*[mK]|['`]|‘|’");
  static const std::regex complaint(
      R"(undefined reference to (\w+)$|error: (\S+): No such file|error: #error "<(\S+)> not|)"
      R"(error: (?:unknown type name (\w+)|(\w+) (?:was not declared|undeclared|does not name)))");
  const std::string plain = std::regex_replace(std::string(line), colours_and_quotes, "");
  std::smatch found;
  return std::regex_search(plain, found, complaint) ? found.format("$1$2$3$4$5") : "";
}

}  // namespace

std::string AbsentNames::note_for(std::string_view line) {
  const std::string name = missing_name(line);
  if (name.empty() || !seen_.insert(name).second) return "";
  for (const auto& group : project::Table::read(sdk_root() / "sdk/absent.toml").items("absent")) {
    for (const std::string& pattern : group.list("names")) {
      if (fnmatch(pattern.c_str(), name.c_str(), 0) != 0) continue;
      return fmt::format("hinoki: note: '{}' is absent: {}\n", name, group.text("advice"));
    }
  }
  return "";
}

}  // namespace hinoki::builder
