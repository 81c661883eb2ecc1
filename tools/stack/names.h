// The names by which rules speak of functions and variables.
#pragma once

#include <string>
#include <vector>

namespace hinoki::stack {

/// Demangled, without parameters, return type or the compiler's suffixes: "Sensor::read".
std::string plain_name(const std::string& name);

/// Whether `pattern`, in which * is anything, is the name or what follows one of its "::".
bool name_matches(const std::string& pattern, const std::string& name);
bool any_matches(const std::vector<std::string>& patterns, const std::string& name);

}  // namespace hinoki::stack
