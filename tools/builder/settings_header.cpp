#include "builder/settings_header.h"

#include "builder/sdk_units.h"
#include "support/json.h"

namespace hinoki::builder {

void write_settings_header(const project::App& app) {
  std::string memory;
  for (const project::Region& region : app.board.regions) {
    memory += fmt::format("#define {0}_START {1:#x}\n#define {0}_SIZE {2:#x}\n",
                          project::macro_name("memory_" + region.name), region.start, region.size);
  }
  write_if_changed(
      app.build_folder() / "gen/hinoki_settings.h",
      fmt::format("/* Made from hinoki.toml, board.toml and the SDK's settings.toml. */\n"
                  "#ifndef HINOKI_SETTINGS_H\n#define HINOKI_SETTINGS_H\n"
                  "#define HINOKI_BOARD_NAME {}\n#define {} 1\n"
                  "#define HINOKI_KERNEL {:d}\n#define HINOKI_CXX {:d}\n{}#endif\n",
                  json_string(app.board.name), project::macro_name("board_" + app.board.name),
                  !app.cfg.empty(), app.uses_cxx,
                  app.settings.macros() + memory + driver_macros(app) +
                      (app.uses_network ? "#define HINOKI_NETWORK 1\n" : "")));
}

}  // namespace hinoki::builder
