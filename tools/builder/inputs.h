#pragma once

#include <ctime>
#include <map>
#include <unordered_map>

#include "builder/paths.h"

namespace hinoki::builder {

/// Ninja sees only an input that is newer than its output. This sees any other change to a file
/// that the compiler, assembler or linker listed: an older file, a link or folder that now leads
/// elsewhere, and a new file that a search would find first.
class Inputs {
 public:
  struct Scope {
    fs::path folder;        ///< where Ninja runs
    Words outputs;          ///< from there; OUTPUT.d, .as.d and .ld.d list what each was made of
    Words search_path;      ///< absolute
    fs::path build_folder;  ///< the files in it are left to Ninja
    fs::path toolchain;     ///< the files in it are left to tools.stamp
    std::string record = "inputs.record";  ///< in `folder`
  };

  /// Removes each output whose inputs are not the ones recorded for it.
  explicit Inputs(Scope scope);

  /// Call after Ninja has run, even if it failed.
  void record();

 private:
  struct File {
    std::string identity;
    Words probed;  // what it asks __has_include about
  };

  std::map<std::string, std::string> fingerprints();
  [[nodiscard]] Words listed_for(const std::string& output) const;
  const File& examine(const std::string& path);

  Scope scope_;
  std::optional<timespec> ninja_started_;
  std::unordered_map<std::string, File> files_;  // as they were when first seen
};

/// A text that changes whenever the file is written, or the path comes to name another.
std::string identity_of(const std::string& path);

/// The folders that -I, -isystem, -L and their like name. Relative ones start at `base`.
Words searched_folders(const Words& flags, const fs::path& base);

}  // namespace hinoki::builder
