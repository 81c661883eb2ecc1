#include "builder/paths.h"

namespace hinoki::builder {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string Paths::operator()(const fs::path& path) {
  const std::string text = path;
  const std::size_t trouble = text.find_last_of("\"&'*;<>?\\^`|\t\n\r");
  if (trouble == std::string::npos || build_folder_.empty()) return text;

  const std::string target = text.substr(0, text.find('/', trouble));
  const std::string link =
      fmt::format("links/{:08x}{}", static_cast<std::uint32_t>(std::hash<std::string>()(target)),
                  fs::is_directory(target) ? "" : path.extension().string());
  if (links_.emplace(link, target).second && !fs::is_symlink(build_folder_ / link)) {
    fs::create_directories(build_folder_ / "links");
    fs::create_symlink(target, build_folder_ / link);
  }
  return link + text.substr(target.size());
}

Words Paths::debug_flags() const {
  Words flags;
  for (const auto& [link, target] : links_) {
    flags.push_back(fmt::format("-fdebug-prefix-map={}={}", link, target.string()));
  }
  return flags;
}

}  // namespace hinoki::builder
