#pragma once

#include "builder/editors.h"

namespace hinoki::builder {

/// Writes toolchain.cmake, with which CMake compiles for the app's board, profile and settings.
void write_cmake_toolchain(const project::App& app, const project::Toolchain& toolchain);

/// The app's [[cmake]] libraries. They become subdirectories of one CMake project, in which a
/// stand-in for the app links their targets; CMake then tells what the stand-in inherits.
class CmakeLibraries {
 public:
  /// Configures them, if anything has changed.
  explicit CmakeLibraries(const project::App& app);

  [[nodiscard]] bool have_cxx() const;
  void build(const project::Toolchain& toolchain, long jobs) const;

  /// Gives the app their include paths, definitions and options, and what was built of them.
  void pass_on_to(project::App& app) const;
  void describe(EditorCommands& commands) const;

 private:
  struct Compilation {
    std::string source;
    std::string object;
    Words flags;
  };

  void configure(const project::App& app) const;
  void check_targets(const project::App& app) const;
  void read_compilations();
  [[nodiscard]] Words lines_of(const std::string& name) const;

  fs::path folder_;  // where CMake builds; empty if the app has no such library
  std::vector<Compilation> compilations_;
};

}  // namespace hinoki::builder
