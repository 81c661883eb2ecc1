#include "builder/builder.h"

#include <chrono>
#include <span>

#include "builder/link_check.h"
#include "builder/link_map.h"
#include "builder/memory.h"
#include "builder/ninja.h"
#include "builder/own_copy.h"
#include "builder/plan.h"
#include "builder/sections.h"
#include "builder/settings_header.h"
#include "configurator/other_kernels.h"
#include "image/srecord.h"
#include "support/process.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

constexpr const char* editor_link = "compile_commands.json";

std::vector<std::string> image_formats() { return {"srec", "hex", "bin"}; }

// After a failure, nothing may be left that could be flashed in the belief that it is current.
void remove_images(const fs::path& folder) {
  for (const char* const name : {"app.elf", "app.elf.ld.d", "app.elf.as.d"})
    fs::remove(folder / name);
  for (const std::string& format : image_formats()) fs::remove(folder / ("app." + format));
}

void write_image(const Result& result, const image::ElfFile& elf, const std::string& format) {
  const fs::path file = result.folder / ("app." + format);
  if (fs::exists(file) && fs::last_write_time(file) >= fs::last_write_time(result.elf)) return;
  const image::Image content = elf.image();
  if (format == "srec") {
    write_file(file, image::format_srecords(content));
    return;
  }
  // A binary fills the gaps between regions, which may be half the address space.
  constexpr std::uint64_t widest_binary = 64 << 20;
  if (format == "bin" && !content.segments.empty() &&
      content.segments.back().end() - content.segments.front().address > widest_binary) {
    fs::remove(file);
    return;
  }
  const fs::path draft = result.folder / "gen/image.tmp";
  if (run_process({result.toolchain.prefix + "objcopy", "-O", format == "hex" ? "ihex" : "binary",
                   result.elf, draft}) != 0) {
    throw Error("cannot write {}", display_path(file));
  }
  fs::rename(draft, file);
}

// A step that fails for lack of room may blame something else, or say nothing.
std::string lack_of_room(const fs::path& folder, const NinjaOutcome& outcome) {
  constexpr std::uintmax_t little = 1 << 20;
  std::error_code unknown;
  for (const fs::path& place : {folder, fs::temp_directory_path(unknown)}) {
    if (fs::space(place, unknown).available >= little) continue;
    return fmt::format("the disk that holds {} is full", display_path(place));
  }
  const bool said = outcome.messages.find("No space left on device") != std::string::npos;
  return said ? "a disk is full" : "";
}

[[noreturn]] void explain_failure(const Result& result, const NinjaOutcome& outcome) {
  std::string cause = lack_of_room(result.folder, outcome);
  if (cause.empty()) cause = configurator::explain_missing_name(outcome.messages);
  std::string overflow;
  if (outcome.link_failed && cause.empty()) {
    const fs::path forced = result.folder / "gen/forced.elf";
    fs::remove(forced);
    const Captured link = ask_ninja(result.folder, {"gen/forced.elf"});
    if (fs::exists(forced) && image::is_elf(forced)) {
      overflow = describe_overflow(image::ElfFile(forced), result.board,
                                   {link.output, read_file(result.folder / "gen/forced.map")});
    }
  }
  // An overflow drags many lesser complaints after it.
  if (overflow.empty() || verbosity() == Verbosity::verbose) {
    fmt::print(stderr, "{}", outcome.link_messages);
  }
  if (!overflow.empty()) throw Error("{}", overflow);
  throw Error("the {} failed{}{}", outcome.link_failed ? "link" : "build",
              cause.empty() ? "" : ": ", cause);
}

// Returns whether there was anything to do.
bool make_elf(const Result& result, long jobs) {
  const NinjaOutcome outcome = run_ninja(result.folder, "app.elf", jobs);
  if (!outcome.succeeded) explain_failure(result, outcome);
  return outcome.did_work;
}

std::string read_map(const Result& result) {
  const fs::path file = result.folder / "app.map";
  std::string map = read_file(file);
  if (!is_whole_map(map))
    throw Error("cannot write all of {}: is the disk full?", display_path(file));
  return map;
}

// The list of named sections is made anew for each new image, as it is in a clean build.
bool make_elf_with_named_sections(const Result& result, long jobs) {
  const fs::path list = result.folder / named_sections_file;
  if (!fs::is_empty(list)) {
    if (ask_ninja(result.folder, {"-n"}).output.starts_with("ninja: no work")) return false;
    write_file(list, "");
  }
  const bool did_work = make_elf(result, jobs);
  const std::string sections = list_named_sections(image::ElfFile(result.elf), read_map(result));
  if (sections.empty()) return did_work;
  write_file(list, sections);
  // Within one tick of the file system's clock, Ninja would take the script to be current.
  fs::remove(result.folder / "gen/link.ld");
  fs::remove(result.elf);
  return make_elf(result, jobs);
}

void check_and_convert(const Result& result, const image::ElfFile& elf) {
  const std::string overflow = describe_overflow(elf, result.board);
  if (!overflow.empty()) throw Error("{}", overflow);
  const std::string map = read_map(result);
  check_link(elf, map);
  check_sections(elf, map, result.board);
  write_image(result, elf, "srec");
  for (const project::Table& format : result.board.table.items("images")) {
    write_image(result, elf, format.one_of(image_formats()));
  }
}

project::Toolchain tools_for(const project::App& app) {
  project::Toolchain toolchain = project::require_toolchain(app.board);
  if (app.uses_network) toolchain.lwip = project::require_sources("lwip") / "src";
  return toolchain;
}

// A library's C++ needs the runtime as the app's does, so the settings wait for what CMake finds.
CmakeLibraries prepare_libraries(project::App& app, const project::Toolchain& toolchain) {
  write_cmake_toolchain(app, toolchain);
  CmakeLibraries libraries(app);
  app.uses_cxx |= libraries.have_cxx();
  write_settings_header(app);
  return libraries;
}

// Returns whether there was anything to do.
bool make_all(project::App app, const Result& result, long jobs, Extra extra) {
  const CmakeLibraries libraries = prepare_libraries(app, result.toolchain);
  libraries.build(result.toolchain, jobs);
  libraries.pass_on_to(app);
  Inputs inputs(write_plan(app, result.toolchain, libraries));
  bool did_work = false;
  try {
    did_work = make_elf_with_named_sections(result, jobs);
    if (extra == Extra::relocations) {
      const Captured link = ask_ninja(result.folder, {"gen/relocated.elf"});
      if (link.status != 0) throw Error("the link failed:\n{}", link.output);
    }
  } catch (const Error& error) {
    // What did compile need not be compiled again. A failure here must not hide the first.
    try {
      inputs.record();
    } catch (const Error&) {
      throw error;
    }
    throw;
  }
  if (did_work || extra == Extra::relocations) inputs.record();
  return did_work;
}

void keep_own_copy(Result& result, Extra extra) {
  const auto copy = std::make_shared<const OwnCopy>(result.folder);
  result.keeper = copy;
  result.own_folder = copy->path();
  result.elf = copy->take("app.elf");
  if (extra == Extra::relocations) {
    result.relocated_elf = copy->take("gen/relocated.elf");
  }
  for (const char* const name : {"app.map", "gen/hinoki_config.h", "gen/objects.json"}) {
    if (fs::exists(result.folder / name)) copy->take(name);
  }
}

// Editors look for build/compile_commands.json.
void point_editors_at(const project::App& app) {
  const fs::path link = app.build_root / editor_link;
  const fs::path target = fs::path(app.board.name) / editor_link;
  std::error_code raced_or_unsupported;
  if (fs::is_symlink(link) && fs::read_symlink(link, raced_or_unsupported) != target)
    fs::remove(link);
  fs::create_symlink(target, link, raced_or_unsupported);
}

void create_build_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder / "gen", failure);
  if (!failure) return;
  throw Error("cannot create {}: {}. Choose another place with --build-dir", display_path(folder),
              failure.message());
}

// Leaves whatever else the user keeps there.
void clean_root(const fs::path& root, const std::string& only_board) {
  for (const fs::path& folder : list_folder(root)) {
    const bool ours =
        fs::is_directory(folder) && fs::exists(folder / ".lock") && fs::exists(folder / "gen");
    if (!ours || (!only_board.empty() && folder.filename() != only_board)) continue;
    const FileLock lock(folder / ".lock", "a build in " + display_path(folder));
    fs::remove_all(folder);
    status("Removed", display_path(folder));
  }
  if (fs::is_symlink(root / editor_link) &&
      !fs::exists((root / fs::read_symlink(root / editor_link)).parent_path())) {
    fs::remove(root / editor_link);
    fs::remove(root / project::remembered_board_file);
  }
}

void remove_if_empty(const fs::path& folder) {
  if (fs::is_directory(fs::symlink_status(folder)) && fs::is_empty(folder)) fs::remove(folder);
}

}  // namespace

Result build(const project::Selection& selection, long jobs, Extra extra) {
  const project::App app = project::load_app(selection);
  const fs::path folder = app.build_folder();
  create_build_folder(folder);
  Result result{app.board, tools_for(app), app.settings, app.folder};
  result.parts = app.parts;
  for (const project::Part& part : std::span(app.parts).subspan(1))
    result.library_folders.push_back(part.folder);
  for (const project::CmakeLibrary& library : app.cmake_libraries)
    result.library_folders.push_back(library.folder);
  result.folder = folder;
  result.elf = folder / "app.elf";
  if (app.settings.flag("require_stack_bounds")) extra = Extra::relocations;

  const FileLock lock(folder / ".lock", "another build in " + display_path(folder));
  const auto started = std::chrono::steady_clock::now();
  project::remember_board(selection, app.board);
  point_editors_at(app);
  try {
    const bool did_work = make_all(app, result, jobs, extra);
    const image::ElfFile elf(result.elf);
    check_and_convert(result, elf);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    if (did_work) {
      status("Built", fmt::format("{} in {:.1f} s", display_path(result.elf), took.count()));
      print_memory_summary(elf, app.board);
    } else {
      status("Current", display_path(result.elf) + " is up to date");
    }
  } catch (...) {
    remove_images(folder);
    throw;
  }
  keep_own_copy(result, extra);
  return result;
}

void generate(const project::Selection& selection) {
  project::App app = project::load_app(selection);
  const fs::path folder = app.build_folder();
  create_build_folder(folder);
  const FileLock lock(folder / ".lock", "another build in " + display_path(folder));
  const project::Toolchain toolchain = tools_for(app);
  point_editors_at(app);
  const CmakeLibraries libraries = prepare_libraries(app, toolchain);
  libraries.pass_on_to(app);
  Inputs inputs(write_plan(app, toolchain, libraries));
  if (!app.cfg.empty() && !run_ninja(folder, "gen/kernel_id.h", 1).succeeded) {
    throw Error("the configuration failed");
  }
  inputs.record();
}

void clean(const project::Selection& selection) {
  const fs::path root = project::build_root(selection);
  const std::string only = selection.board.empty() ? "" : project::chosen_board(selection).name;
  // Commands such as debug keep their own builds one level down.
  for (const fs::path& folder : list_folder(root)) {
    if (!fs::exists(folder / project::remembered_board_file)) continue;
    clean_root(folder, only);
    remove_if_empty(folder);
  }
  clean_root(root, only);
  if (selection.build_root.empty()) remove_if_empty(project::app_folder(selection) / "build");
}

}  // namespace hinoki::builder
