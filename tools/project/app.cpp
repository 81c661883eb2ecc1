#include "project/app.h"

#include <algorithm>
#include <map>

#include "project/old_cxx.h"
#include "project/sources.h"
#include "project/toolchain_variants.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

Words library_keys() {
  return {"sources",    "exclude",      "include",    "defines",   "flags",
          "c_flags",    "cxx_flags",    "link_flags", "libraries", "linker_fragments",
          "c_standard", "cxx_standard", "encoding",   "stack",     "cmake"};
}

Words app_keys() {
  Words keys = library_keys();
  keys.insert(keys.end(), {"config", "profile", "settings", "port", "adapter", "part"});
  return keys;
}

fs::path existing_path(const fs::path& folder, const Table& item, fs::file_type type) {
  const fs::path path = folder / item.as_text();
  if (fs::status(path).type() != type) {
    item.fail(fmt::format("there is no {} {}", type == fs::file_type::directory ? "folder" : "file",
                          display_path(path)));
  }
  return fs::canonical(path);
}

Words standards(std::string_view c_or_cxx, const Words& years) {
  Words names;
  for (const std::string& year : years) {
    names.push_back(fmt::format("gnu{}{}", c_or_cxx.substr(1), year));
    names.push_back(fmt::format("{}{}", c_or_cxx, year));
  }
  return names;
}

bool needs_old_cxx(const Part& part) {
  const auto is_cxx = [](const fs::path& file) { return language_of(file) == Language::cxx; };
  if (std::none_of(part.sources.begin(), part.sources.end(), is_cxx)) return false;
  std::vector<fs::path> files = part.sources;
  for (const fs::path& file : part.files) {
    if (is_header(file)) files.push_back(file);
  }
  return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
    return (is_cxx(file) || is_header(file)) &&
           has_dynamic_exception_specification(read_file(file));
  });
}

CmakeLibrary read_cmake_library(const fs::path& folder, const Table& entry) {
  entry.allow_only({"path", "targets", "options"});
  CmakeLibrary library{
      existing_path(folder, entry.at("path"), fs::file_type::directory), {}, entry};
  if (!fs::exists(library.folder / "CMakeLists.txt")) {
    entry.at("path").fail(
        fmt::format("{} has no CMakeLists.txt; list a plain folder in `libraries`",
                    display_path(library.folder)));
  }
  for (const Table& item : entry.items("options")) {
    std::string option = item.as_text();
    if (option.starts_with("-D")) option.erase(0, 2);
    const std::size_t equals = option.find('=');
    if (equals == 0 || equals == std::string::npos) item.fail("an option has the form NAME=VALUE");
    // NAME:TYPE=VALUE is how CMake's command line may have it.
    library.options.emplace_back(option.substr(0, option.find_first_of(":=")),
                                 option.substr(equals + 1));
  }
  return library;
}

// Adds a folder's code to the app. `part` arrives with what it inherits.
void add_part(App& app, Part part, const Layers& layers, std::vector<fs::path>& libraries) {
  const fs::path& folder = part.folder;
  std::set<fs::path> skipped{app.build_root, folder / "build", folder / "test", folder / "tests",
                             folder / "examples"};
  for (const Table& item : layers.items("libraries")) {
    const fs::path library = existing_path(folder, item, fs::file_type::directory);
    skipped.insert(library);
    if (std::find(libraries.begin(), libraries.end(), library) == libraries.end()) {
      libraries.push_back(library);
    }
  }
  for (const Table& entry : layers.items("cmake")) {
    skipped.insert(app.cmake_libraries.emplace_back(read_cmake_library(folder, entry)).folder);
  }
  // What a link leads to may be of any size.
  for (const Table& item : layers.items("exclude")) {
    const fs::path path = (folder / item.as_text() / "").lexically_normal().parent_path();
    if (fs::is_symlink(path) && fs::is_directory(path)) skipped.insert(path);
  }
  part.files = files_under(folder, skipped);
  part.sources =
      choose_sources(folder, part.files, layers.items("sources"), layers.items("exclude"));

  app.include_path.push_back(folder);
  if (fs::is_directory(folder / "include")) app.include_path.push_back(folder / "include");
  for (const Table& item : layers.items("include")) {
    app.include_path.push_back(existing_path(folder, item, fs::file_type::directory));
  }
  for (const Table& item : layers.items("linker_fragments")) {
    app.linker_fragments.push_back(existing_path(folder, item, fs::file_type::regular));
  }
  layers.append("defines", app.defines);
  layers.append("link_flags", app.link_flags);
  layers.append("flags", part.flags);
  layers.append("c_flags", part.c_flags);
  layers.append("cxx_flags", part.cxx_flags);

  part.c_standard =
      layers.choice("c_standard", standards("c", {"89", "99", "11", "17", "2x"}), part.c_standard);
  part.cxx_standard = layers.choice(
      "cxx_standard", standards("c++", {"98", "11", "14", "17", "20", "23"}), part.cxx_standard);
  if (part.cxx_standard.empty() && needs_old_cxx(part)) part.cxx_standard = "gnu++14";
  if (const Table* encoding = layers.last("encoding")) {
    // iconv's own SHIFT_JIS would turn each backslash into a yen sign.
    const std::map<std::string, std::string> iconv_names{
        {"utf-8", ""}, {"shift-jis", "CP932"}, {"euc-jp", "EUC-JP-MS"}};
    part.encoding = iconv_names.at(encoding->one_of({"utf-8", "shift-jis", "euc-jp"}));
  }
  app.parts.push_back(part);
}

void add_parts(App& app, const Layers& layers) {
  std::vector<fs::path> folders{app.folder};
  Part own;
  own.folder = app.folder;
  own.manifest = app.manifest;
  add_part(app, own, layers, folders);
  for (std::size_t next = 1; next < folders.size(); ++next) {
    const Table manifest = read_manifest(folders[next]);
    Words keys = library_keys();
    keys.insert(keys.end(), {"format", "boards"});
    manifest.allow_only(keys);
    Part library = app.parts.front();
    library.folder = folders[next];
    library.manifest = manifest;
    add_part(app, library, Layers(manifest, app.board, library_keys()), folders);
  }
}

// Adds the assignments to manifest keys as layers, and returns those to settings.
std::vector<Table> apply_assignments(const Words& assignments, Layers& layers) {
  const Words keys = app_keys();
  std::vector<Table> settings;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos)
      throw UsageError("--set takes KEY=VALUE, not '{}'", assignment);
    const std::string key = replace_all(assignment.substr(0, equals), "settings.", "");
    const Table table = Table::from_assignment(key, assignment.substr(equals + 1));
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) {
      layers.add(table);
    } else {
      settings.push_back(table.members().front());
    }
  }
  return settings;
}

void check_manifest_keys(const App& app) {
  const Words settings = Settings(app.board, "debug").names();
  Words keys = app_keys();
  keys.insert(keys.end(), {"format", "board", "boards"});
  for (const Table& member : app.manifest.members()) {
    if (!nearest_match(member.name(), keys).empty()) continue;
    const std::string setting = nearest_match(member.name(), settings);
    if (setting.empty()) continue;
    member.fail(fmt::format("unknown key '{}'; did you mean '{}', under [settings]?", member.name(),
                            setting));
  }
  app.manifest.allow_only(keys);

  // A section may be for an outside board that is not at hand, so only near misses are refused.
  if (!app.manifest.has("boards")) return;
  Words boards{app.board.name};
  for (const Board& board : all_boards(app.folder)) boards.push_back(board.name);
  for (const Table& section : app.manifest.members("boards")) {
    const std::string nearest = nearest_match(section.name(), boards);
    if (nearest.empty() || nearest == section.name()) continue;
    if (fs::path(app.manifest.text("board", "")).filename() == section.name()) continue;
    section.fail(unknown_name("board", section.name(), boards));
  }
}

void require_an_app(const App& app) {
  if (!app.cfg.empty() || fs::exists(app.folder / "hinoki.toml")) return;
  for (const fs::path& file : list_folder(app.folder)) {
    if (language_of(file) != Language::none) return;
  }
  throw Error(
      "{} is not an app: it has no .cfg file, hinoki.toml or source. 'hinoki new DIR' makes one",
      app.folder.string());
}

}  // namespace

App load_app(const Selection& selection) {
  App app;
  app.folder = app_folder(selection);
  app.build_root = build_root(selection);
  app.manifest = read_manifest(app.folder);
  app.board = chosen_board(selection);
  check_manifest_keys(app);

  Layers layers(app.manifest, app.board, app_keys());
  const std::vector<Table> assigned_settings = apply_assignments(selection.assignments, layers);
  app.profile = layers.choice("profile", profile_names(), "debug");
  app.settings = Settings(app.board, app.profile);
  for (const Table& layer : layers.tables()) {
    for (const Table& setting : layer.members("settings")) app.settings.assign(setting);
  }
  for (const Table& setting : assigned_settings) app.settings.assign(setting);
  app.board = with_double_bits(app.board, static_cast<int>(app.settings.integer("double_bits")));

  const Table* config = layers.last("config");
  app.cfg = config != nullptr ? existing_path(app.folder, *config, fs::file_type::regular)
                              : find_configuration(app.folder);
  require_an_app(app);
  add_parts(app, layers);
  app.defines.insert(app.defines.end(), selection.defines.begin(), selection.defines.end());

  const ConfiguredParts configured =
      app.cfg.empty() ? ConfiguredParts() : configured_parts(app.cfg, app.include_path);
  app.uses_cxx = configured.cxx;
  // On any other board, the .cfg file says why it cannot be.
  app.uses_network = configured.network && app.board.table.has("ethernet");
  for (const Part& part : app.parts) {
    for (const fs::path& source : part.sources)
      app.uses_cxx |= language_of(source) == Language::cxx;
    if (app.cfg.empty()) continue;
    std::set<fs::path> files(part.files.begin(), part.files.end());
    files.insert(part.sources.begin(), part.sources.end());
    app.drivers.merge(drivers_named_in(files));
  }
  return app;
}

}  // namespace hinoki::project
