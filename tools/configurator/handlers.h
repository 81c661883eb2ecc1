#pragma once

#include "configurator/source_writer.h"

namespace hinoki::configurator {

/// Declares the functions that DEF_INH and DEF_EXC name, which JSP's users leave to the kernel.
void declare_handlers(const Model& model, SourceWriter& writer);

/// Checks the numbers of interrupts and exceptions, and hands the handlers to the CPU's vectors.h.
void write_handlers(const Model& model, SourceWriter& writer);

}  // namespace hinoki::configurator
