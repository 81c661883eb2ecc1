#pragma once

#include <set>

#include "project/table.h"

// Finds the files of an app or library.
namespace hinoki::project {

enum class Language : std::uint8_t { none, c, cxx, assembly, binary };

Language language_of(const fs::path& file);
bool is_header(const fs::path& file);

/// Every file under `folder`, sorted. Leaves out hidden files, build output, the `skipped` folders
/// and folders that are an app, a library, a board or a copy of the SDK. Follows links to folders,
/// but takes each folder once, and none that holds `folder` itself.
std::vector<fs::path> files_under(const fs::path& folder, const std::set<fs::path>& skipped);

/// The sources that `patterns` name or, with no pattern, those among `files`; less `excluded`.
std::vector<fs::path> choose_sources(const fs::path& folder, const std::vector<fs::path>& files,
                                     const std::vector<Table>& patterns,
                                     const std::vector<Table>& excluded);

/// The top-level .cfg file that no other includes; empty if there is none.
fs::path find_configuration(const fs::path& folder);

/// What the #include lines of `text` name, whatever #if they stand under.
std::vector<std::string> included_names(const std::string& text);

/// The real path of what `includer` means by `name`; empty if it is not beside it or on the path.
fs::path find_included(const std::string& name, const fs::path& includer,
                       const std::vector<fs::path>& include_path);

struct ConfiguredParts {
  bool cxx = false;      ///< it includes cxxrt.cfg, or has a CXX_ statement
  bool network = false;  ///< it includes <hinoki/network.cfg>
};

/// What a .cfg file and those that it includes ask for. `#if` is not obeyed.
ConfiguredParts configured_parts(const fs::path& cfg, const std::vector<fs::path>& include_path);

/// NAME for each mention of hinoki/drivers/NAME in the sources, headers and .cfg files among these.
std::set<std::string> drivers_named_in(const std::set<fs::path>& files);

}  // namespace hinoki::project
