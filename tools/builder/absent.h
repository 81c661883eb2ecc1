#pragma once

#include <set>
#include <string>
#include <string_view>

namespace hinoki::builder {

/// Says what to do about the standard and POSIX names that sdk/absent.toml lists.
class AbsentNames {
 public:
  /// A note to follow this line of the compiler's or the linker's, or "". Each name gets one.
  std::string note_for(std::string_view line);

 private:
  std::set<std::string> seen_;
};

}  // namespace hinoki::builder
