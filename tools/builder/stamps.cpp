#include "builder/stamps.h"

#include "builder/inputs.h"
#include "project/sources.h"

namespace hinoki::builder {
namespace {

std::string size_and_date(const fs::path& file) {
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count());
}

std::string option_files(const project::App& app) {
  Words flags = app.link_flags;
  for (const project::Part& part : app.parts) {
    flags = flags + part.flags + part.c_flags + part.cxx_flags;
  }
  std::string identities;
  for (const std::string& flag : flags) {
    for (const std::string_view option : {"@", "-Wl,@", "-specs=", "--specs="}) {
      if (!flag.starts_with(option)) continue;
      identities += identity_of(app.build_folder() / flag.substr(option.size())) + '\n';
    }
  }
  return identities;
}

}  // namespace

void write_stamps(const project::App& app, const project::Toolchain& toolchain) {
  const fs::path folder = app.build_folder();
  write_if_changed(folder / "gen/tools.stamp",
                   size_and_date(toolchain.prefix + "gcc") +
                       size_and_date(toolchain.libraries / "lib/libc.a") +
                       size_and_date(toolchain.libraries / "lib/libstdc++.a") + option_files(app));
  write_if_changed(folder / "gen/configurator.stamp", size_and_date("/proc/self/exe"));

  // The configurator, or a macro that hides __has_include, may look for a header and list nothing.
  std::string headers;
  for (const project::Part& part : app.parts) {
    for (const fs::path& file : part.files) {
      if (project::is_header(file)) headers += file.string() + "\n";
    }
  }
  write_if_changed(folder / "gen/app.stamp", headers);
}

}  // namespace hinoki::builder
