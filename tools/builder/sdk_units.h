#pragma once

#include "project/app.h"

namespace hinoki::builder {

/// A folder of the SDK, or several whose C++ is compiled as one unit.
struct SdkUnit {
  std::string name;
  std::vector<fs::path> folders;
  std::vector<fs::path> assembly_only{};
  bool optimised_at_link = true;
  bool supports_cxx = false;    ///< has run-time type information and may throw
  bool builds_quickly = false;  ///< is large, and in the debug profile trades speed for build time
  bool is_network = false;      ///< sees the app's lwipopts.h
};

/// The parts of the SDK that this app is linked with.
std::vector<SdkUnit> sdk_units(const project::App& app);

/// The lines of hinoki_settings.h that say which drivers the app has.
std::string driver_macros(const project::App& app);

}  // namespace hinoki::builder
