#include "builder/sdk_units.h"

namespace hinoki::builder {
namespace {

bool has_drivers(const project::App& app) {
  return !app.drivers.empty() && fs::exists(app.board.folder / "sys_drivers.h");
}

}  // namespace

std::string driver_macros(const project::App& app) {
  if (!has_drivers(app)) return "";
  std::string macros = "#define HINOKI_DRIVERS 1\n";
  // Only these change what is built elsewhere. Any other would rebuild the app for nothing.
  for (const std::string name : {"serial", "storage"}) {
    if (!app.drivers.contains(name)) continue;
    macros += fmt::format("#define {} 1\n", project::macro_name("driver_" + name));
  }
  return macros;
}

std::vector<SdkUnit> sdk_units(const project::App& app) {
  const fs::path sdk = sdk_root() / "sdk";
  const fs::path arch = sdk / "arch" / app.board.arch;
  if (!fs::is_directory(arch)) {
    app.board.table.at("arch").fail(fmt::format("the SDK has no port to '{}'", app.board.arch));
  }
  const SdkUnit board{"bsp", {app.board.folder}};
  if (app.cfg.empty()) {
    return {board,
            {.name = "bare",
             .folders = {sdk / "runtime/bare"},
             .assembly_only = {arch},
             .optimised_at_link = false}};
  }
  // The C library calls the runtime, and is linked too late for link-time optimisation to see it.
  std::vector<SdkUnit> units{board,
                             {"kernel", {sdk / "kernel", arch}},
                             {"services", {sdk / "services"}},
                             {.name = "runtime",
                              .folders = {sdk / "runtime"},
                              .optimised_at_link = false,
                              .builds_quickly = true}};
  if (has_drivers(app))
    units.push_back({"drivers", {sdk / "drivers", app.board.folder / "drivers"}});
  if (app.uses_network) {
    units.push_back({.name = "net",
                     .folders = {sdk / "net", app.board.folder / "net"},
                     .assembly_only = {sdk / "net" / app.board.arch},
                     .optimised_at_link = false,
                     .is_network = true});
  }
  if (app.uses_cxx) {
    units.push_back({.name = "runtime_cxx",
                     .folders = {sdk / "runtime/cxx"},
                     .optimised_at_link = false,
                     .supports_cxx = true,
                     .builds_quickly = true});
  }
  return units;
}

}  // namespace hinoki::builder
