#pragma once

#include "project/app.h"
#include "project/toolchain.h"

namespace hinoki::builder {

/// Updates the files in gen/ that stand for what no dependency file lists: tools.stamp for the
/// toolchain and the files of options that flags name, configurator.stamp for this program, and
/// app.stamp for the app's set of headers.
void write_stamps(const project::App& app, const project::Toolchain& toolchain);

}  // namespace hinoki::builder
