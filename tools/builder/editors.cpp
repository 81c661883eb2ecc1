#include "builder/editors.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cpu/cpu.h"
#include "project/sources.h"
#include "support/json.h"
#include "support/process.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

constexpr const char* macros_file = "gen/editor/gcc_macros.h";

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return word.starts_with(start); });
}

bool is_gcc_only(const std::string& flag) {
  // Clang knows Arm's, and GCC's driver derives others from them before it reads a specs file.
  if (starts_with_any(flag, {"-mcpu=", "-march=", "-mthumb", "-mfloat-abi=", "-mfpu="}))
    return false;
  return starts_with_any(flag, {"-m", "-fno-ipa-", "-fno-crossjumping", "-fno-tree-",
                                "-gno-statement-", "-finput-charset=", "-fexec-charset="});
}

// Clang must keep its own word on the language, the compiler and floating point.
bool describes_the_cpu(std::string_view macro) {
  return !starts_with_any(
      macro, {"__STDC", "__GNUC", "__VERSION", "__NO_INLINE", "__FLT", "__DBL", "__LDBL", "__DEC"});
}

}  // namespace

EditorCommands::EditorCommands(const project::App& app, const project::Toolchain& toolchain)
    : toolchain_(toolchain), folder_(app.build_folder()) {
  for (const std::string_view flag : cpu::named(app.board.arch).clang_flags) {
    clang_only_.emplace_back(flag);
  }
  if (app.settings.integer("double_bits") == 32) {
    clang_only_ = clang_only_ + Words{"-Xclang", "-mdouble=32"};
  }
}

void EditorCommands::add(const fs::path& directory, const std::string& source, const Words& flags) {
  Words gcc_only;
  Words shared;
  for (const std::string& flag : flags) (is_gcc_only(flag) ? gcc_only : shared).push_back(flag);
  const bool is_cxx = project::language_of(source) == project::Language::cxx;
  const Words command =
      Words{toolchain_.prefix + (is_cxx ? "g++" : "gcc"), specs_for(gcc_only), "-include",
            folder_ / macros_file} +
      clang_only_ +
      (is_cxx ? Words{"-fsized-deallocation"} : Words{"-isystem", sdk_root() / "sdk/editor"});
  entries_.push_back({directory, fs::weakly_canonical(directory / source),
                      command + shared + Words{"-c", source}});
}

const std::string& EditorCommands::specs_for(const Words& gcc_only) {
  std::string& option = specs_[gcc_only];
  if (!option.empty()) return option;
  std::string spec;
  for (const std::string& flag : clang_only_) spec += " %<" + flag.substr(1);
  for (const std::string& flag : gcc_only) spec += " " + replace_all(flag, "%", "%%");
  const fs::path file = folder_ / fmt::format("gen/editor/{}.specs", specs_.size());
  write_if_changed(file, fmt::format("*self_spec:\n+{}\n\n", spec));
  return option = "--specs=" + file.native();
}

void EditorCommands::write_macros() const {
  const Words command = Words{toolchain_.prefix + "gcc"} + toolchain_.cpu_flags +
                        Words{"-dM", "-E", "-xc", "/dev/null"};
  const fs::path file = folder_ / macros_file;
  std::string text = fmt::format("/* For Clang, what GCC defines: {:x} */\n",
                                 std::hash<std::string>()(join(command, " ")));
  if (fs::exists(file) && read_file(file).starts_with(text)) return;
  text += read_file(sdk_root() / "sdk/editor/prologue.h") + "#ifdef __clang__\n";
  const Captured macros = capture(command);
  if (macros.status != 0) throw Error("the compiler does not start:\n{}", macros.errors);
  for (const std::string& line : split(macros.output, '\n')) {
    const std::size_t start = line.find(' ') + 1;
    const std::string name = line.substr(start, line.find_first_of(" (", start) - start);
    if (describes_the_cpu(name)) text += fmt::format("#undef {}\n{}\n", name, line);
  }
  write_file(file, text + "#endif\n");
}

void EditorCommands::write() const {
  write_macros();
  Json all = Json::array();
  for (const Entry& entry : entries_) {
    all.push_back(
        {{"directory", entry.directory}, {"file", entry.file}, {"arguments", entry.arguments}});
  }
  write_if_changed(folder_ / "compile_commands.json", json_text(all) + "\n");
}

}  // namespace hinoki::builder
