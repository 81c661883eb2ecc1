#pragma once

#include "builder/paths.h"
#include "builder/sdk_units.h"
#include "project/sources.h"
#include "project/toolchain.h"

namespace hinoki::builder {

/// The compiler's flags for each kind of file.
class Flags {
 public:
  Flags(const project::App& app, const project::Toolchain& toolchain, Paths& paths);

  [[nodiscard]] Words for_sdk(const SdkUnit& unit, project::Language language) const;
  [[nodiscard]] Words for_part(const project::Part& part, project::Language language) const;
  /// For a build in any folder, whose own headers come before the app's and the SDK's.
  [[nodiscard]] Words for_cmake(project::Language language) const;
  [[nodiscard]] Words for_tables(project::Language language) const;
  [[nodiscard]] Words for_configurator() const;
  [[nodiscard]] Words for_linker_script() const;
  [[nodiscard]] Words for_link() const;
  [[nodiscard]] Words after_users_link() const;

 private:
  [[nodiscard]] Words common(project::Language language) const;
  [[nodiscard]] Words dialect(const project::Part& part, project::Language language) const;
  [[nodiscard]] bool release() const { return app_.profile != "debug"; }
  [[nodiscard]] Words optimised() const;
  [[nodiscard]] bool has_exceptions() const;

  const project::App& app_;
  Words cpu_;
  std::string system_headers_;
  std::string builtins_header_;
  Words defines_;
  Words app_includes_;
  Words public_includes_;
  Words private_includes_;
  Words no_lwip_options_;
  Words prefix_maps_;
  Words hide_stale_ids_;
};

}  // namespace hinoki::builder
