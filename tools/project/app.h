#pragma once

#include <set>

#include "project/selection.h"
#include "project/settings.h"

namespace hinoki::project {

/// The app's own code, or a library's.
struct Part {
  fs::path folder;
  Table manifest;
  std::vector<fs::path> files;  ///< all that is in the folder, headers and data too
  std::vector<fs::path> sources;
  Words flags;
  Words c_flags;
  Words cxx_flags;
  std::string c_standard;    ///< empty for the lenient default
  std::string cxx_standard;  ///< empty for the default
  std::string encoding;      ///< iconv's name; empty if files are taken as bytes
};

/// A folder that its own CMakeLists.txt builds.
struct CmakeLibrary {
  fs::path folder;
  std::vector<std::pair<std::string, std::string>> options;
  Table entry;  ///< has its `targets`
};

struct App {
  fs::path folder;
  fs::path build_root;
  Board board;
  std::string profile;
  Settings settings;
  fs::path cfg;  ///< empty for an app without the kernel
  bool uses_cxx = false;
  /// The names in hinoki/drivers/ that its files mention. With none, no driver is built.
  std::set<std::string> drivers;
  bool uses_network = false;
  std::vector<Part> parts;  ///< the app first
  std::vector<CmakeLibrary> cmake_libraries;
  std::vector<fs::path> prebuilt;  ///< what they made, in the order for the linker
  std::vector<fs::path> include_path;
  std::vector<fs::path> linker_fragments;
  Words defines;
  Words link_flags;
  Table manifest;

  [[nodiscard]] fs::path build_folder() const { return build_root / board.name; }
};

App load_app(const Selection& selection);

}  // namespace hinoki::project
