#pragma once

#include <map>

#include "builder/paths.h"
#include "project/toolchain.h"

namespace hinoki::builder {

/// compile_commands.json. GCC can run each command, and clangd can read it too: Clang has no SH or
/// H8 target, so the command names one with the same sizes and byte order. A specs file, which
/// Clang ignores, takes that away again for GCC, and gives it the flags that Clang would refuse.
class EditorCommands {
 public:
  EditorCommands(const project::App& app, const project::Toolchain& toolchain);

  /// `source` and the paths in `flags` start at `directory`.
  void add(const fs::path& directory, const std::string& source, const Words& flags);
  void write() const;

 private:
  struct Entry {
    std::string directory;
    std::string file;
    Words arguments;
  };

  void write_macros() const;
  const std::string& specs_for(const Words& gcc_only);

  const project::Toolchain& toolchain_;
  fs::path folder_;
  Words clang_only_;
  std::map<Words, std::string> specs_;
  std::vector<Entry> entries_;
};

}  // namespace hinoki::builder
