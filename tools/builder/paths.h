#pragma once

#include <map>

#include "project/app.h"

namespace hinoki::builder {

using project::Words;

Words operator+(Words first, const Words& second);

/// Names files for the commands that run in the build folder. Ninja cannot follow a dependency
/// whose path has a character such as ' or &, so such a path goes through a symbolic link.
class Paths {
 public:
  /// Names each file as it is, for commands that run elsewhere.
  Paths() = default;
  explicit Paths(fs::path build_folder) : build_folder_(std::move(build_folder)) {}

  std::string operator()(const fs::path& path);

  /// Flags that put the real paths in the debug information.
  [[nodiscard]] Words debug_flags() const;

 private:
  fs::path build_folder_;
  std::map<std::string, fs::path> links_;
};

}  // namespace hinoki::builder
