// Lists of inputs in Make's syntax, as GCC writes them and Ninja reads them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hinoki::configurator {

std::string depfile_text(const std::string& target, const std::vector<std::string>& inputs);

/// Every path in it. A target keeps its colon.
std::vector<std::string> depfile_paths(const std::string& text);

}  // namespace hinoki::configurator
