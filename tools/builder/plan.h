#pragma once

#include "builder/cmake_libraries.h"
#include "builder/inputs.h"
#include "project/app.h"
#include "project/toolchain.h"

namespace hinoki::builder {

/// Writes build.ninja, compile_commands.json and the builder's part of gen/, where they differ.
/// Returns what the build makes, and from where.
Inputs::Scope write_plan(const project::App& app, const project::Toolchain& toolchain,
                         const CmakeLibraries& libraries);

}  // namespace hinoki::builder
