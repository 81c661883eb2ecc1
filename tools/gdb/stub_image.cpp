#include "gdb/stub_image.h"

#include "builder/paths.h"
#include "image/elf_file.h"
#include "support/json.h"
#include "support/process.h"

namespace hinoki::gdb {
namespace {

using builder::operator+;
using project::Words;

std::string stub_settings(const builder::Result& program) {
  project::Settings settings = program.settings;
  for (const project::Table& value : program.board.table.members("debug.stub_settings")) {
    settings.assign(value);
  }
  return fmt::format(
      "#pragma once\n#define HINOKI_BOARD_NAME {}\n#define HINOKI_KERNEL 0\n"
      "#define HINOKI_CXX 0\n{}",
      json_string(program.board.name), settings.macros());
}

/// The board's drivers serve the stub as they do any program.
Words stub_sources(const project::Board& board, const fs::path& stub) {
  Words sources;
  for (const fs::path& folder : {stub, stub / board.arch, board.folder, board.folder / "gdb"}) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
      if (file.extension() == ".cpp" || file.extension() == ".S") sources.push_back(file);
    }
  }
  std::ranges::sort(sources);
  return sources;
}

}  // namespace

image::Image build_stub(const builder::Result& program) {
  const project::Board& board = program.board;
  const fs::path folder = program.own_folder / "stub";
  const fs::path stub = sdk_root() / "sdk/services/gdb";
  const fs::path arch = sdk_root() / "sdk/arch" / board.arch;
  const fs::path libraries = program.toolchain.libraries;
  write_file(folder / "hinoki_settings.h", stub_settings(program));

  Words compiler =
      Words{program.toolchain.prefix + "gcc", "-nostdinc"} + program.toolchain.cpu_flags;
  for (const fs::path& each : {folder, sdk_root() / "sdk/include", board.folder, arch / "include",
                               arch, sdk_root() / "sdk", sdk_root() / "bsp", stub / board.arch}) {
    compiler.push_back("-I" + each.string());
  }
  for (const char* const part : {"c++", "gcc", "c"}) {
    compiler = compiler + Words{"-isystem", libraries / "include" / part};
  }
  const Words preprocess{"-E", "-P", "-x", "assembler-with-cpp", stub / "link.ld", "-o", "link.ld"};
  const Words compile_and_link =
      Words{"-std=gnu++20",
            "-Os",
            "-g",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-fno-exceptions",
            "-fno-rtti",
            "-ffunction-sections",
            "-fdata-sections",
            "-nostdlib",
            "-Tlink.ld",
            "-Wl,--gc-sections,--no-warn-rwx-segments,--no-warn-execstack",
            "-o",
            "stub.elf"} +
      stub_sources(board, stub) + Words{libraries / "lib/libgcc.a"};
  for (const Words& step : {preprocess, compile_and_link}) {
    if (run_process(compiler + step, {.directory = folder, .output = Stream::our_errors}) != 0) {
      throw Error("the GDB stub for {} failed to build", board.name);
    }
  }
  return image::ElfFile(folder / "stub.elf").image();
}

}  // namespace hinoki::gdb
