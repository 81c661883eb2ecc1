#pragma once

#include "builder/builder.h"
#include "cli/command.h"
#include "runner/emulation.h"

// What the commands that start a virtual board have in common.
namespace hinoki::cli {

/// --serial, --vcd and so on.
Options emulation_options();
/// --for.
Options duration_option();

/// Throws UsageError if any of those options was given. `remedy` is what they need.
void refuse_emulation_options(const Arguments& arguments, std::string_view remedy);

/// The virtual board, with the ties that the options ask for.
runner::Emulation emulation_for(const Arguments& arguments, const project::Board& board,
                                const project::Settings& settings);

/// Whether the parts' memories come from the last run, and are saved for the next.
enum class Memories : std::uint8_t { kept, fresh };

/// Adds the parts of the selected app's hinoki.toml.
void wire_parts(runner::Emulation& emulation, const project::Selection& selection,
                const project::Board& board, Memories memories);

/// Both of those, for an app that has been built.
runner::Emulation emulation_for(const Arguments& arguments, const builder::Result& built,
                                Memories memories = Memories::kept);

}  // namespace hinoki::cli
