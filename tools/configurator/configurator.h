// Turns an application's .cfg file into the kernel's constant tables.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hinoki::configurator {

struct Request {
  std::filesystem::path cfg;
  std::filesystem::path output_folder;
  std::filesystem::path stock_folder;     // holds timer.cfg and the other stock files
  std::filesystem::path depfile;          // its target is kernel_id.h; not written if empty
  std::vector<std::string> preprocessor;  // the target's C compiler with its -I and -D flags
  std::string encoding;  // as for -finput-charset, such as CP932; empty if files are taken as bytes
};

/// Writes kernel_id.h, hinoki_config.h, kernel_cfg.c, kernel_cfg_cxx.cpp and objects.json, each
/// only if it changes. Returns false, having printed them to standard error, if there are mistakes.
[[nodiscard]] bool run(const Request& request);

/// Returns false, having printed it to standard error, if in a file that the compiler's `depfile`
/// names a Shift-JIS comment swallows the next line. For sources compiled with no encoding.
/// Paths that start with `skipped` are not read.
[[nodiscard]] bool check_comments(const std::filesystem::path& depfile, const std::string& skipped);

}  // namespace hinoki::configurator
