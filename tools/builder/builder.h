#pragma once

#include <memory>

#include "project/app.h"
#include "project/toolchain.h"

namespace hinoki::builder {

struct Result {
  project::Board board;
  project::Toolchain toolchain;
  project::Settings settings;
  fs::path app_folder;
  std::vector<project::Part> parts{};       ///< the app's, then each library's
  std::vector<fs::path> library_folders{};  ///< plain ones and CMake's
  /// Holds app.elf, the flash images and gen/, which another build may replace at any time.
  fs::path folder{};

  /// These stay as this build made them, while any copy of the Result lives. The folder also has
  /// app.map and, with the kernel, gen/hinoki_config.h and gen/objects.json.
  fs::path own_folder{};
  fs::path elf{};
  fs::path relocated_elf{};  ///< with Extra::relocations or the setting require_stack_bounds
  std::shared_ptr<const void> keeper{};
};

/// `relocations` also links the image with its relocations kept, which tell what refers to what.
enum class Extra : std::uint8_t { none, relocations };

/// Brings the app's image up to date, after its toolchain if need be. `jobs` is 0 for one per core.
/// Messages go to standard error.
Result build(const project::Selection& selection, long jobs = 0, Extra extra = Extra::none);

/// Writes only the generated sources and compile_commands.json.
void generate(const project::Selection& selection);

/// Removes what builds have written, for one board or, if `selection` names none, for all.
void clean(const project::Selection& selection);

}  // namespace hinoki::builder
