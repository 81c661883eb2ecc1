#include "builder/cmake_libraries.h"

#include <wordexp.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "builder/flags.h"
#include "builder/inputs.h"
#include "builder/ninja.h"
#include "support/json.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

using project::Language;

constexpr const char* toolchain_file = "toolchain.cmake";

std::string cmake_text(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (std::string_view("\\\"$").find(letter) != std::string_view::npos) quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

Words shell_words(const std::string& text) {
  wordexp_t found{};
  if (wordexp(text.c_str(), &found, WRDE_NOCMD) != 0) {
    throw Error("a CMake library has flags that are no plain words: {}", text);
  }
  Words words(found.we_wordv, found.we_wordv + found.we_wordc);
  wordfree(&found);
  return words;
}

std::string list_of_libraries(const project::App& app) {
  std::string text;
  for (const project::CmakeLibrary& library : app.cmake_libraries) {
    for (const auto& [name, value] : library.options) {
      text +=
          fmt::format("set({} {} CACHE STRING \"\" FORCE)\n", cmake_text(name), cmake_text(value));
    }
    text += "hinoki_library(" + cmake_text(library.folder);
    for (const project::Table& target : library.entry.items("targets")) {
      text += " " + cmake_text(target.as_text());
    }
    text += ")\n";
  }
  return text;
}

// Lists the files that CMake read as a linker would, so that Inputs sees any change to them.
void record_cmake_inputs(const fs::path& folder) {
  std::string list;
  for (const std::string& line :
       split(ask_ninja(folder, {"-t", "query", "build.ninja"}).output, '\n')) {
    if (line.starts_with("    | ")) list += line.substr(6) + ":\n";
  }
  write_file(folder / "build.ninja.ld.d", list);
}

}  // namespace

void write_cmake_toolchain(const project::App& app, const project::Toolchain& toolchain) {
  project::App with_cxx = app;
  with_cxx.uses_cxx = true;
  Paths paths;
  const auto flags_of = [&](const project::App& which, Language language) {
    return cmake_text(shell_command(Flags(which, toolchain, paths).for_cmake(language)));
  };
  write_if_changed(
      app.build_folder() / toolchain_file,
      fmt::format(R"(# Made by `hinoki build`, for one app's board, profile and settings.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR {})
set(CMAKE_C_COMPILER {})
set(CMAKE_CXX_COMPILER {})
set(CMAKE_ASM_COMPILER {})
# These can index objects that are optimised at the link.
set(CMAKE_AR {} CACHE FILEPATH "")
set(CMAKE_RANLIB {} CACHE FILEPATH "")
set(CMAKE_C_FLAGS_INIT {})
set(CMAKE_CXX_FLAGS_INIT {})
set(CMAKE_ASM_FLAGS_INIT {})
# A program links only with an app's kernel and runtime.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# The host's headers and libraries are of no use on the board.
set(CMAKE_FIND_ROOT_PATH {} ${{CMAKE_PREFIX_PATH}})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
)",
                  cmake_text(app.board.arch), cmake_text(toolchain.prefix + "gcc"),
                  cmake_text(toolchain.prefix + "g++"), cmake_text(toolchain.prefix + "gcc"),
                  cmake_text(toolchain.prefix + "gcc-ar"),
                  cmake_text(toolchain.prefix + "gcc-ranlib"), flags_of(app, Language::c),
                  flags_of(with_cxx, Language::cxx), flags_of(app, Language::assembly),
                  cmake_text(toolchain.libraries)));
}

CmakeLibraries::CmakeLibraries(const project::App& app) {
  if (app.cmake_libraries.empty()) return;
  folder_ = app.build_folder() / "cmake";
  configure(app);
  check_targets(app);
  read_compilations();
}

void CmakeLibraries::configure(const project::App& app) const {
  const fs::path toolchain = app.build_folder() / toolchain_file;
  const std::string list = list_of_libraries(app);
  // CMake's cache would keep old flags, and options that are no longer given.
  const std::string choices = read_file(toolchain) + list + sdk_root().native();
  const fs::path stamp = folder_ / "hinoki-choices.txt";
  if (!fs::exists(stamp) || read_file(stamp) != choices) fs::remove_all(folder_);
  write_if_changed(folder_ / "hinoki-libraries.cmake", list);

  const Inputs::Scope scope{folder_,       {"build.ninja"},       {}, app.build_folder(),
                            "/usr/share/", "configuration.record"};
  Inputs inputs(scope);
  if (!fs::exists(folder_ / "build.ninja")) {
    if (!find_program("cmake")) install_packages({"cmake"});
    progress("Configuring", "the CMake libraries");
    const Captured cmake = capture(
        Words{"cmake", "-S", sdk_root() / "sdk/cmake", "-B", folder_, "-G", "Ninja", "-Wno-dev",
              "-Wno-deprecated", "--toolchain", toolchain},
        {.environment = {"CFLAGS=", "CXXFLAGS=", "ASMFLAGS=", "LDFLAGS=", "CMAKE_BUILD_TYPE="}});
    end_progress();
    detail(cmake.output);
    if (cmake.status != 0) {
      fs::remove(stamp);
      throw Error("CMake could not configure a library:\n{}", cmake.errors);
    }
    record_cmake_inputs(folder_);
    write_file(stamp, choices);
  }
  // A library may also ask to be configured again, as when a pattern finds a new source.
  const Captured again = ask_ninja(folder_, {"build.ninja"});
  if (again.status != 0) throw Error("CMake could not configure a library:\n{}", again.output);
  inputs.record();
}

void CmakeLibraries::check_targets(const project::App& app) const {
  for (std::size_t index = 0; index < app.cmake_libraries.size(); ++index) {
    const project::Table& entry = app.cmake_libraries[index].entry;
    const Words known = lines_of(fmt::format("targets-{}", index));
    if (entry.items("targets").empty()) {
      entry.fail(fmt::format("say which of the library's targets the app uses; it has {}",
                             known.empty() ? "none" : join(known, ", ")));
    }
    for (const project::Table& target : entry.items("targets")) {
      if (std::ranges::find(known, target.as_text()) != known.end()) continue;
      target.fail(unknown_name("CMake target", target.as_text(), known));
    }
  }
}

void CmakeLibraries::read_compilations() {
  for (const Json& entry : Json::parse(read_file(folder_ / "compile_commands.json"))) {
    // The command ends in "-o OBJECT -c SOURCE", and CMake does not quote the object's spaces.
    const std::string command = entry.at("command");
    const std::size_t output = command.rfind(" -o ");
    const std::size_t object = output + 4;
    const Words words = shell_words(command.substr(0, output));
    compilations_.push_back({entry.at("file"),
                             command.substr(object, command.find(" -c ", object) - object),
                             {words.begin() + 1, words.end()}});
  }
}

bool CmakeLibraries::have_cxx() const {
  return std::ranges::any_of(compilations_, [](const Compilation& each) {
    return project::language_of(each.source) == Language::cxx;
  });
}

void CmakeLibraries::build(const project::Toolchain& toolchain, long jobs) const {
  if (folder_.empty()) return;
  Inputs::Scope scope{folder_, {}, {}, folder_.parent_path(), toolchain.libraries};
  for (const Compilation& each : compilations_) {
    scope.outputs.push_back(each.object);
    for (const std::string& searched : searched_folders(each.flags, folder_)) {
      if (!searched.starts_with(toolchain.libraries.native()) &&
          !searched.starts_with(folder_.parent_path().native())) {
        scope.search_path.push_back(searched);
      }
    }
  }
  Inputs inputs(scope);
  const NinjaOutcome outcome = run_ninja(folder_, "hinoki_app", jobs);
  inputs.record();
  if (!outcome.succeeded) throw Error("the build of a CMake library failed");
}

void CmakeLibraries::pass_on_to(project::App& app) const {
  if (folder_.empty()) return;
  for (const std::string language : {"C", "CXX"}) {
    Words flags;
    for (const fs::path include : lines_of("includes-" + language)) {
      if (std::ranges::find(app.include_path, include) == app.include_path.end()) {
        app.include_path.push_back(include);
      }
    }
    for (const std::string& name : lines_of("defines-" + language)) flags.push_back("-D" + name);
    for (const std::string& option : lines_of("options-" + language)) {
      flags =
          flags + (option.starts_with("SHELL:") ? shell_words(option.substr(6)) : Words{option});
    }
    for (project::Part& part : app.parts) {
      Words& own = language == "C" ? part.c_flags : part.cxx_flags;
      own = flags + own;
    }
  }
  for (const std::string& word : lines_of("link")) {
    if (!word.starts_with('-') && fs::is_regular_file(folder_ / word)) {
      app.prebuilt.push_back(folder_ / word);
    } else {
      app.link_flags.push_back(word);
    }
  }
}

void CmakeLibraries::describe(EditorCommands& commands) const {
  for (const Compilation& each : compilations_) commands.add(folder_, each.source, each.flags);
}

Words CmakeLibraries::lines_of(const std::string& name) const {
  const fs::path file = folder_ / fmt::format("hinoki-{}.txt", name);
  Words lines = fs::exists(file) ? split(read_file(file), '\n') : Words();
  std::erase(lines, "");
  return lines;
}

}  // namespace hinoki::builder
