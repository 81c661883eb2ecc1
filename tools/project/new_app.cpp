#include "project/new_app.h"

#include <algorithm>
#include <map>

#include "project/layers.h"
#include "project/sources.h"
#include "support/json.h"
#include "support/process.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

using FileContents = std::map<fs::path, std::string>;

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

std::string manifest_for(const std::string& board, const std::string& template_manifest) {
  std::string manifest = fmt::format("format = 1\nboard = {}\n", json_string(board));
  const std::string heading = "[settings]\n";
  for (const std::string& line : split(template_manifest, '\n')) {
    if (!line.starts_with("format =") && !line.starts_with("board =")) manifest += line + "\n";
  }
  if (manifest.find(heading) == std::string::npos) manifest += "\n" + heading;
  return replace_all(
      manifest, heading,
      heading + "# Without this, the H8's double has only 32 bits.\ndouble_bits = 64\n");
}

FileContents template_files(const std::string& name) {
  const std::vector<std::string> names = template_names();
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw UsageError("{}", unknown_name("template", name, names));
  }
  const fs::path source = sdk_root() / "templates" / name;
  FileContents files;
  for (const fs::path& file : files_under(
           source, {source / "build", source / "__pycache__", source / "bench/__pycache__"})) {
    const bool tests_the_template =
        file.parent_path() == source &&
        (file.extension() == ".py" || file.filename() == "expected.txt");
    if (!tests_the_template) files[file.lexically_relative(source)] = read_file(file);
  }
  return files;
}

FileContents editor_files(const Board& board, const std::string& board_choice) {
  const std::map<std::string, std::string> values{
      {"HINOKI", launcher_command()}, {"BOARD", board.name}, {"BOARD_CHOICE", board_choice}};
  FileContents files{{".gitignore", "/build/\n"}};
  for (const fs::path& file : list_folder(sdk_root() / "tools/project/vscode")) {
    std::string text = read_file(file);
    for (const auto& [name, value] : values) {
      const std::string quoted = json_string(value);
      text = replace_all(text, "@" + name + "@", quoted.substr(1, quoted.size() - 2));
    }
    files[".vscode" / file.filename()] = text;
  }
  return files;
}

}  // namespace

std::string launcher_command() {
  const fs::path launcher = sdk_root() / "tools/hinoki";
  const auto on_path = find_program("hinoki");
  return on_path && fs::equivalent(*on_path, launcher) ? "hinoki" : launcher.string();
}

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const fs::path& entry : list_folder(sdk_root() / "templates")) {
    if (fs::is_directory(entry) && entry.filename() != "__pycache__")
      names.push_back(entry.filename());
  }
  return names;
}

std::string usual_board_of(const std::string& template_name) {
  return read_manifest(sdk_root() / "templates" / template_name).text("board", default_board);
}

void create_app(const fs::path& folder, const std::string& template_name,
                const std::string& board) {
  if (folder.empty() || (is_taken(folder) && !fs::is_directory(folder))) {
    throw Error("{} is not a folder", display_path(folder));
  }
  const Board found = find_board(board, folder);
  FileContents files = template_files(template_name);
  const fs::path relative = "." / fs::relative(found.folder, fs::absolute(folder));
  const std::string choice = board.find('/') == std::string::npos ? board : relative.string();
  files["hinoki.toml"] = manifest_for(choice, files["hinoki.toml"]);

  std::vector<std::string> taken;
  for (const auto& [name, text] : files) {
    if (is_taken(folder / name)) taken.push_back(name);
  }
  if (!taken.empty()) {
    throw Error("{} already has {}; nothing was written", display_path(folder), join(taken, ", "));
  }
  for (const auto& [name, text] : files) write_file(folder / name, text);
  for (const auto& [name, text] : editor_files(found, choice)) {
    if (is_taken(folder / name)) {
      status("Kept", display_path(folder / name));
    } else {
      write_file(folder / name, text);
    }
  }
}

}  // namespace hinoki::project
