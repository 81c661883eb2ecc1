#pragma once

#include "project/board.h"

namespace hinoki::project {

/// "hinoki" if that finds this SDK, else the launcher's path.
std::string launcher_command();

std::vector<std::string> template_names();

/// The board that a template's own manifest names, or else the default one.
std::string usual_board_of(const std::string& template_name);

/// Copies a template to `folder`, with a manifest and files for Git and VS Code. If one of the
/// template's files is already there, fails before it writes anything.
void create_app(const fs::path& folder, const std::string& template_name, const std::string& board);

}  // namespace hinoki::project
