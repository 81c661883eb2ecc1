#pragma once

#include "project/app.h"

namespace hinoki::builder {

/// Writes gen/hinoki_settings.h, if it differs.
void write_settings_header(const project::App& app);

}  // namespace hinoki::builder
