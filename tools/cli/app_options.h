#pragma once

#include "builder/builder.h"
#include "cli/command.h"

// What the commands that work on an app have in common.
namespace hinoki::cli {

Option board_option();

/// DIR, --board, --profile, --define, --set, --build-dir and --jobs.
Options app_options();

project::Selection selected_app(const Arguments& arguments);

/// Whether a build heeds the setting require_stack_bounds.
enum class StackVerdict : std::uint8_t { as_set, skip };

/// Builds the selected app. `assignments` are KEY=VALUE, and override the user's.
builder::Result build_app(const Arguments& arguments, const project::Words& assignments = {},
                          StackVerdict verdict = StackVerdict::as_set,
                          builder::Extra extra = builder::Extra::none);

}  // namespace hinoki::cli
