#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/app_options.h"
#include "project/toolchain_variants.h"
#include "support/process.h"
#include "support/text.h"

namespace hinoki::cli::doctor_command {
namespace {

class Examination {
 public:
  void found(const std::string& piece, const std::string& text) { print("ok", piece, text); }

  void missing(const std::string& piece, bool required, const std::string& advice) {
    print(required ? "MISSING" : "absent", piece, advice);
    healthy_ &= !required;
  }

  /// Runs the program, since one that is there may still lack a library.
  void program(const std::string& piece, const std::optional<fs::path>& path, bool required,
               const std::string& fix) {
    Captured version{.status = 1, .output = "", .errors = ""};
    if (path && access(path->c_str(), X_OK) == 0) {
      version = capture({*path, "--version"}, {.errors = Stream::same_as_output});
    }
    if (version.status == 0) {
      found(piece, version.output.substr(0, version.output.find('\n')));
    } else {
      missing(piece, required, "run: " + fix);
    }
  }

  void package(const std::string& piece, const std::string& name, bool required,
               const std::string& debian_package) {
    program(piece, find_program(name), required, "sudo apt-get install " + debian_package);
  }

  [[nodiscard]] bool healthy() const { return healthy_; }

 private:
  void print(std::string_view verdict, const std::string& piece, const std::string& text) {
    if (pieces_.insert(piece).second) fmt::print("{:<8} {:<24} {}\n", verdict, piece, text);
  }

  std::set<std::string> pieces_;
  bool healthy_ = true;
};

void examine_qemu(Examination& examination, const project::Board& board, bool required) {
  const project::Words command = board.table.list("run.qemu");
  if (command.empty()) return;
  const std::string piece = board.name + " QEMU";
  const auto path = find_program(command.front());
  const auto option = std::ranges::find_if(
      command, [](const std::string& word) { return word == "-M" || word == "-machine"; });
  if (path && command.end() - option > 1) {
    const std::string machine = option[1].substr(0, option[1].find(','));
    const Captured known = capture({*path, "-M", "help"});
    if (known.status == 0 && known.output.find('\n' + machine + ' ') == std::string::npos) {
      examination.missing(piece, required,
                          fmt::format("{} has no machine '{}'", path->string(), machine));
      return;
    }
  }
  const std::string package = board.table.text("run.package", "");
  if (!path && package.empty()) {
    examination.missing(piece, required, command.front() + " is not on the PATH");
  } else {
    examination.program(piece, path, required, "sudo apt-get install " + package);
  }
}

void examine_board(Examination& examination, const project::Board& board, bool required) {
  const std::string build = "hinoki toolchain build --board " + shell_word(board.name);
  std::optional<fs::path> compiler;
  std::vector<std::string> unbuilt;
  for (const project::Board& variant : project::with_each_variant({board})) {
    const project::Toolchain toolchain = project::locate_toolchain(variant);
    if (toolchain.built) {
      compiler = toolchain.prefix + "g++";
    } else {
      unbuilt.push_back(project::toolchain_name(variant));
    }
  }
  examination.program(board.name + " compiler", compiler, required, build);
  if (compiler && !unbuilt.empty()) {
    examination.missing(
        board.name + " libraries", false,
        fmt::format("those of {} are built on first use; or run: {}", join(unbuilt, ", "), build));
  }
  examination.program(board.name + " GDB", project::locate_gdb(board), false, build + " --gdb");
  examine_qemu(examination, board, required && !board.table.has("run.simulator"));
}

void examine_serial_ports(Examination& examination) {
  bool any = false;
  for (const fs::path& device : list_folder("/dev")) {
    const std::string name = device.filename();
    if (!name.starts_with("ttyUSB") && !name.starts_with("ttyACM")) continue;
    any = true;
    if (access(device.c_str(), R_OK | W_OK) == 0) {
      examination.found(device, "readable and writable");
    } else {
      examination.missing(device, false,
                          "no permission; run: sudo adduser $USER dialout, then log in again");
    }
  }
  if (!any)
    examination.missing("USB serial port", false,
                        "none is plugged in; only a real board needs one");
}

int run(const Arguments& arguments) {
  const project::Board chosen = project::chosen_board(selected_app(arguments));
  Examination examination;
  examination.found("Hinoki", fmt::format("{} in {}", version(), sdk_root().string()));
  examination.package("Ninja", "ninja", true, "ninja-build");
  examine_board(examination, chosen, true);
  if (!arguments.has("--board")) {
    for (const project::Board& board : project::all_boards()) {
      if (board.name != chosen.name) examine_board(examination, board, false);
    }
  }
  examination.package("OpenOCD", "openocd", false, "openocd");
  examine_serial_ports(examination);
  return examination.healthy() ? 0 : 1;
}

Command describe() {
  return {.name = "doctor",
          .summary = "Check the tools that a board needs, and change nothing",
          .example = "hinoki doctor --board aki-h8-3069f",
          .options = {{"DIR", "", "The app whose board must work (default: the current folder)"},
                      board_option()},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::doctor_command
