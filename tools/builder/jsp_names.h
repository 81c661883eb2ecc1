// JSP gives drivers hundreds of short names through <s_services.h>, such as CCR and bitset. An app
// may have its own of any of them.
#pragma once

#include <map>
#include <set>

#include "builder/paths.h"

namespace hinoki::builder {

class JspNames {
 public:
  /// Writes gen/hinoki_jsp_names.h: the board's jsp_names.h, with each name under an #ifndef.
  explicit JspNames(const project::App& app);

  /// Flags that hold back the names which `file`, or what it includes, declares for itself.
  Words flags_for(const fs::path& file);

 private:
  struct File {
    std::vector<std::string> includes;
    bool includes_names = false;
    bool scanned = false;
    std::set<std::string> declared;
    std::set<std::string> macros;
  };

  File& follow(const std::string& path);
  void scan(const std::string& path, File& file) const;

  const project::App& app_;
  std::set<std::string, std::less<>> names_;
  std::map<std::string, File> files_;
};

}  // namespace hinoki::builder
