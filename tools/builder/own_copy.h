#pragma once

#include "support/files.h"

namespace hinoki::builder {

/// A folder for one command's copy of what it built, which later builds leave alone. It goes when
/// this object does or, if the command is killed, at the next build.
class OwnCopy {
 public:
  /// Call with the build folder locked.
  explicit OwnCopy(const fs::path& build_folder);

  /// Copies a file of the build folder, under the same relative name. Returns the copy's path.
  fs::path take(const std::string& name) const;
  [[nodiscard]] const fs::path& path() const { return folder_.path(); }

 private:
  fs::path build_folder_;
  TemporaryFolder folder_;
  FileLock lock_;
};

}  // namespace hinoki::builder
