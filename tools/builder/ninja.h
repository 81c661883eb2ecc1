#pragma once

#include <string>

#include "support/process.h"

namespace hinoki::builder {

struct NinjaOutcome {
  bool succeeded = false;
  bool did_work = false;
  bool link_failed = false;
  std::string messages;       ///< all that the steps printed
  std::string link_messages;  ///< of a failed link; held back, for the caller to explain or print
};

/// Builds `target`, passing the compiler's messages on to standard error.
NinjaOutcome run_ninja(const fs::path& folder, const std::string& target, long jobs);

/// Runs Ninja in the same way, but prints nothing.
Captured ask_ninja(const fs::path& folder, const std::vector<std::string>& arguments);

}  // namespace hinoki::builder
