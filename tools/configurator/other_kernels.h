// Tells by name a project that was written for another uITRON kernel.
#pragma once

#include "configurator/source.h"
#include "configurator/syntax.h"

namespace hinoki::configurator {

void report_asp_include(const Place& place, Diagnostics& diagnostics);
void report_foreign_statement(const Place& place, std::string_view keyword,
                              const ForeignStatement& statement, Diagnostics& diagnostics);

/// Reports the first of those two in a file that could not be preprocessed.
void report_other_kernel(const SourceFile& file, Diagnostics& diagnostics);

/// The name or header that a line of the compiler's or linker's says is missing, or "".
std::string missing_name(std::string_view line);

/// Why a build failed, if the compiler's or linker's `messages` miss a call, type or header that
/// another kernel has. Empty otherwise.
std::string explain_missing_name(std::string_view messages);

}  // namespace hinoki::configurator
