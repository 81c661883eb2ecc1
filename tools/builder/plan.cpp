#include "builder/plan.h"

#include <algorithm>

#include "builder/flags.h"
#include "builder/jsp_names.h"
#include "builder/ninja_syntax.h"
#include "builder/sections.h"
#include "builder/stamps.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

using project::Language;

Words compiler_launcher() {
  const char* program = std::getenv("HINOKI_COMPILER_LAUNCHER");
  return program == nullptr || *program == '\0' ? Words{} : Words{program};
}

bool assembles_at_link(const Words& flags) {
  return std::ranges::any_of(flags,
                             [](const std::string& flag) { return flag.starts_with("-flto"); });
}

class Plan {
 public:
  Plan(const project::App& app, const project::Toolchain& toolchain, EditorCommands& editors)
      : app_(app),
        toolchain_(toolchain),
        editors_(editors),
        folder_(app.build_folder()),
        paths_(folder_),
        flags_(app, toolchain, paths_),
        jsp_names_(app) {}

  Inputs::Scope write() {
    write_stamps(app_, toolchain_);
    add_configuration();
    add_linker_script();
    // Ninja starts steps in the order written, and the app's C++ tends to take longest.
    for (const project::Part& part : app_.parts) add_part(part);
    add_tables();
    for (const SdkUnit& unit : sdk_units(app_)) add_sdk_unit(unit);
    for (const fs::path& file : app_.prebuilt) archives_.push_back(paths_(file));
    write_ninja_file();
    return {folder_,
            outputs_ + Words{"app.elf", "gen/forced.elf", "gen/relocated.elf"},
            {search_path_.begin(), search_path_.end()},
            folder_,
            toolchain_.libraries};
  }

 private:
  struct Step {
    std::string rule;
    Words outputs;
    std::string input;
    Words also_after;
    std::string title;
    Words flags;
    std::map<std::string, std::string> variables{};
  };

  void note_searched_folders(const Words& flags) {
    for (const std::string& folder : searched_folders(flags, folder_)) {
      if (!folder.starts_with(toolchain_.libraries.native()) &&
          folder != (folder_ / "gen").native()) {
        search_path_.insert(folder);
      }
    }
  }

  void add(const Step& step) {
    // The configurator leaves unchanged headers alone. Nothing is compiled from its last output.
    outputs_.push_back(step.outputs.back());
    note_searched_folders(step.flags);
    const bool after_ids = !app_.cfg.empty() && step.rule != "configure";
    builds_ += fmt::format("build {}: {} {} | gen/tools.stamp {}{}\n  title = {}\n  flags = {}\n",
                           ninja_paths(step.outputs), step.rule, ninja_paths({step.input}),
                           ninja_paths(step.also_after), after_ids ? " || gen/kernel_id.h" : "",
                           ninja_text(step.title), ninja_words(step.flags));
    for (const auto& [name, value] : step.variables) {
      builds_ += fmt::format("  {} = {}\n", name, value);
    }
  }

  // Returns the object's name.
  std::string compile(const std::string& rule, const std::string& source, const std::string& name,
                      Words flags, const Words& also_after = {}) {
    const Language language = project::language_of(source);
    // GCC writes no dependency file unless it preprocesses, and JSP's .s files expect it to.
    if (language == Language::assembly) flags = flags + Words{"-x", "assembler-with-cpp"};
    std::string object = "obj/" + name;
    for (char& letter : object) {
      if (std::string_view("\"&'*;<>?\\^`|$#:, \t").find(letter) != std::string_view::npos)
        letter = '_';
    }
    while (!object_names_.insert(object).second) object += "_";
    object += ".o";
    add({rule,
         {object},
         source,
         also_after,
         name,
         flags,
         {{"compiler", language == Language::cxx ? "$cxx" : "$cc"},
          {"assembler_inputs",
           assembles_at_link(flags) ? "" : ninja_words({"-Wa,--MD," + object + ".as.d"})}}});
    editors_.add(folder_, source, flags);
    return object;
  }

  void add_configuration() {
    const Words outputs{"gen/kernel_id.h", "gen/hinoki_config.h", "gen/kernel_cfg.c",
                        "gen/kernel_cfg_cxx.cpp", "gen/objects.json"};
    if (app_.cfg.empty()) {
      for (const std::string& output : outputs) fs::remove(folder_ / output);
      return;
    }
    Words options{"--stock", paths_(sdk_root() / "sdk/services")};
    const std::string& encoding = app_.parts.front().encoding;
    if (!encoding.empty()) options = options + Words{"--encoding", encoding};
    add({"configure",
         outputs,
         paths_(app_.cfg),
         {"gen/configurator.stamp", "gen/app.stamp"},
         app_.cfg.filename(),
         flags_.for_configurator(),
         {{"options", ninja_words(options)}}});
  }

  void add_linker_script() {
    std::string includes;
    for (const fs::path& fragment : app_.linker_fragments) {
      includes += fmt::format("#include \"{}\"\n", from_gen(fragment));
    }
    write_if_changed(folder_ / "gen/hinoki_fragments.ld", includes);
    if (!fs::exists(folder_ / named_sections_file)) write_file(folder_ / named_sections_file, "");
    for (const std::string name : {"link.ld", "forced.ld"}) {
      const Words purpose{fmt::format("-DHINOKI_MEASURING_OVERFLOW={:d}", name == "forced.ld")};
      add({"preprocess_script",
           {"gen/" + name},
           paths_(app_.board.folder / "link.ld"),
           {"gen/app.stamp"},
           "link.ld",
           flags_.for_linker_script() + purpose});
    }
  }

  void add_part(const project::Part& part) {
    const std::string label = &part == &app_.parts.front() ? "app" : part.folder.filename();
    for (const fs::path& source : part.sources) {
      const Language language = project::language_of(source);
      if (language == Language::binary) {
        archives_.push_back(paths_(source));
        continue;
      }
      Words flags = flags_.for_part(part, language);
      if (language != Language::assembly) flags = flags + jsp_names_.flags_for(source);
      const std::string name = replace_all(source.lexically_relative(part.folder), "../", "up/");
      // Ninja would take an #include of "../x.h" from a linked folder to lead beside the link.
      const fs::path real = fs::canonical(source.parent_path()) / source.filename();
      app_objects_.push_back(compile(part.encoding.empty() ? "compile_and_check" : "compile",
                                     paths_(real), label + "/" + name, flags, {"gen/app.stamp"}));
    }
  }

  void add_tables() {
    if (app_.cfg.empty()) return;
    const Words own_names = jsp_names_.flags_for(app_.cfg);
    for (const std::string name : {"gen/kernel_cfg.c", "gen/kernel_cfg_cxx.cpp"}) {
      const Language language = project::language_of(name);
      if (language == Language::cxx && !app_.uses_cxx) continue;
      app_objects_.push_back(
          compile(app_.parts.front().encoding.empty() ? "compile_and_check" : "compile", name, name,
                  flags_.for_tables(language) + own_names, {"gen/app.stamp"}));
    }
  }

  void add_sdk_unit(const SdkUnit& unit) {
    const Words cxx_flags = flags_.for_sdk(unit, Language::cxx);
    std::string includes;
    for (const fs::path& folder : unit.folders) {
      for (const fs::path& file : list_folder(folder)) {
        const Language language = project::language_of(file);
        if (language == Language::c || language == Language::assembly) add_sdk_file(unit, file);
        if (language != Language::cxx) continue;
        includes += fmt::format("#include \"{}\"\n", from_gen(file));
        editors_.add(folder_, paths_(file), cxx_flags);
      }
    }
    for (const fs::path& folder : unit.assembly_only) {
      for (const fs::path& file : list_folder(folder)) {
        if (project::language_of(file) == Language::assembly) add_sdk_file(unit, file);
      }
    }
    if (unit.is_network) add_lwip(unit);
    if (includes.empty()) return;
    const std::string source = fmt::format("gen/unit_{}.cpp", unit.name);
    write_if_changed(folder_ / source, includes);
    sdk_objects_.push_back(compile("compile", source, "sdk/" + unit.name, cxx_flags));
  }

  void add_lwip(const SdkUnit& network) {
    Words flags = flags_.for_sdk(network, Language::c);
    // With the app's options, its warnings are not ours to foresee.
    std::erase(flags, "-Werror");
    std::erase(flags, "-Wextra");
    for (const std::string& name :
         split(read_file(sdk_root() / "sdk/net/lwip-sources.txt"), '\n')) {
      sdk_objects_.push_back(
          compile("compile", paths_(toolchain_.lwip / name), "lwip/" + name, flags));
    }
  }

  void add_sdk_file(const SdkUnit& unit, const fs::path& file) {
    const std::string object = compile(
        "compile", paths_(file), fmt::format("sdk/{}/{}", unit.name, file.filename().string()),
        flags_.for_sdk(unit, project::language_of(file)));
    (file == app_.board.folder / "start.S" ? start_objects_ : sdk_objects_).push_back(object);
  }

  void write_ninja_file() {
    const auto library_files = [&](const Words& names) {
      Words files;
      for (const std::string& name : names) files.push_back(paths_(library_file(name)));
      return files;
    };
    const Words objects = start_objects_ + library_files({"crti.o", "crtbegin.o"}) + app_objects_ +
                          sdk_objects_ + archives_;
    const Words libraries = library_files({"libstdc++.a", "libm.a", "libc.a", "libgcc.a"});
    const Words search_path{"-L" + paths_(toolchain_.libraries / "lib"),
                            "-L" + paths_(app_.folder)};
    const Words link_flags = flags_.for_link() + search_path;
    note_searched_folders(link_flags + app_.link_flags);
    write_if_changed(
        folder_ / "build.ninja",
        fill_in(
            read_file(sdk_root() / "build.ninja.in"),
            {{"HINOKI", ninja_words({paths_(own_program())})},
             {"CC", ninja_words({toolchain_.prefix + "gcc"})},
             {"CXX", ninja_words({toolchain_.prefix + "g++"})},
             {"LAUNCHER", ninja_words(compiler_launcher())},
             {"LINK_FLAGS", ninja_words(link_flags)},
             {"LINK_ASSEMBLER_INPUTS", assembles_at_link(link_flags) ? "-Wa,--MD,$out.as.d" : ""},
             {"LIBRARY_FOLDER", ninja_words({paths_(toolchain_.libraries)})},
             {"USER_LINK_FLAGS", ninja_words(app_.link_flags + flags_.after_users_link())},
             {"LIBRARIES", ninja_words(libraries)},
             {"END_FILES", ninja_words(library_files({"crtend.o", "crtn.o"}))},
             {"OBJECTS", ninja_paths(objects)},
             {"BUILDS", builds_}}));
  }

  [[nodiscard]] fs::path library_file(const std::string& name) const {
    return toolchain_.libraries / "lib" / name;
  }

  // How a file in gen/ names `path` in an #include.
  std::string from_gen(const fs::path& path) { return fs::path("..") / paths_(path); }

  const project::App& app_;
  const project::Toolchain& toolchain_;
  EditorCommands& editors_;
  fs::path folder_;
  Paths paths_;
  Flags flags_;
  JspNames jsp_names_;
  Words outputs_;
  std::set<std::string> search_path_;
  std::string builds_;
  std::set<std::string> object_names_;
  Words start_objects_;
  Words app_objects_;
  Words sdk_objects_;
  Words archives_;
};

}  // namespace

Inputs::Scope write_plan(const project::App& app, const project::Toolchain& toolchain,
                         const CmakeLibraries& libraries) {
  EditorCommands editors(app, toolchain);
  Inputs::Scope scope = Plan(app, toolchain, editors).write();
  libraries.describe(editors);
  editors.write();
  return scope;
}

}  // namespace hinoki::builder
