#include "builder/inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <set>

#include "configurator/depfile.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

bool is_there(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool changed_since(const std::string& path, const timespec& time) {
  struct stat file {};
  return stat(path.c_str(), &file) == 0 && std::pair(file.st_ctim.tv_sec, file.st_ctim.tv_nsec) >=
                                               std::pair(time.tv_sec, time.tv_nsec);
}

Words probed_names(const std::string& text) {
  constexpr std::string_view probe = "__has_include";
  Words names;
  for (const char* at = text.c_str(); (at = std::strstr(at, probe.data())) != nullptr;) {
    at += std::strcspn(at, "\"<\n");
    if (*at == '"' || *at == '<') names.emplace_back(at + 1, std::strcspn(at + 1, "\">\n"));
  }
  return names;
}

// No list says how an #include spelled a file, or where it looked in vain. So any ending of the
// file's path, in any folder that may be searched, counts.
class Namesakes {
 public:
  explicit Namesakes(const std::set<std::string>& folders) {
    for (const std::string& folder : folders) {
      folders_with_[".."].push_back(folder);
      std::error_code unreadable;
      for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
        folders_with_[entry.path().filename()].push_back(folder);
      }
    }
  }

  [[nodiscard]] std::string of(std::string_view path) const {
    std::string found;
    while (!path.empty()) {
      const std::string_view ending = path;
      const auto folders = folders_with_.find(std::string(take_part(path, '/')));
      if (folders == folders_with_.end()) continue;
      for (const std::string& folder : folders->second) {
        const std::string candidate = folder + '/' + std::string(ending);
        if (is_there(candidate)) found += candidate + '\n';
      }
    }
    return found;
  }

 private:
  std::unordered_map<std::string, Words> folders_with_;
};

}  // namespace

std::string identity_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return "";
  return fmt::format("{} {} {}.{} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec,
                     file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

Words searched_folders(const Words& flags, const fs::path& base) {
  Words folders;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    for (const std::string_view option : {"-I", "-L", "-iquote", "-isystem", "-idirafter"}) {
      if (!flags[i].starts_with(option)) continue;
      const bool apart = flags[i] == option && i + 1 < flags.size();
      folders.push_back(base / (apart ? flags[i + 1] : flags[i].substr(option.size())));
    }
  }
  return folders;
}

Inputs::Inputs(Scope scope) : scope_(std::move(scope)) {
  const fs::path file = scope_.folder / scope_.record;
  const Words lines = fs::exists(file) ? split(read_file(file), '\n') : Words();
  const std::set<std::string> recorded(lines.begin(), lines.end());
  for (const auto& [output, fingerprint] : fingerprints()) {
    if (!recorded.contains(fingerprint)) fs::remove(scope_.folder / output);
  }
  clock_gettime(CLOCK_REALTIME, &ninja_started_.emplace());
}

void Inputs::record() {
  std::string lines;
  for (const auto& [output, fingerprint] : fingerprints()) lines += fingerprint + '\n';
  write_if_changed(scope_.folder / scope_.record, lines);
}

// A fingerprint covers the output too, which an interrupted build may have replaced unrecorded.
std::map<std::string, std::string> Inputs::fingerprints() {
  std::map<std::string, Words> inputs_of;
  std::unordered_map<std::string, std::size_t> hashes;
  std::set<std::string> folders(scope_.search_path.begin(), scope_.search_path.end());
  for (const std::string& output : scope_.outputs) {
    if (!is_there(scope_.folder / output)) continue;
    for (const std::string& path : inputs_of[output] = listed_for(output)) {
      if (hashes.emplace(path, 0).second && !examine(path).identity.empty()) {
        folders.insert(path.substr(0, path.rfind('/')));
      }
    }
  }
  const Namesakes namesakes(folders);
  for (auto& [path, hash] : hashes) {
    const File& file = examine(path);
    std::string state = file.identity + namesakes.of(path);
    for (const std::string& name : file.probed) state += namesakes.of(name);
    hash = std::hash<std::string>()(state);
  }

  std::map<std::string, std::string> result;
  for (const auto& [output, inputs] : inputs_of) {
    std::size_t sum = std::hash<std::string>()(identity_of(scope_.folder / output));
    for (const std::string& path : inputs) sum = sum * 1'000'003 + hashes.at(path);
    result[output] = fmt::format("{:016x} {}", sum, output);
  }
  return result;
}

Words Inputs::listed_for(const std::string& output) const {
  const std::string stem = scope_.folder / output;
  Words listed;
  for (const char* const suffix : {".d", ".as.d"}) {
    if (!is_there(stem + suffix)) continue;
    for (std::string& word : configurator::depfile_paths(read_file(stem + suffix))) {
      if (!word.ends_with(':')) listed.push_back(std::move(word));
    }
  }
  // The linker escapes nothing, but repeats each input on a line of its own.
  if (is_there(stem + ".ld.d")) {
    for (const std::string& line : split(read_file(stem + ".ld.d"), '\n')) {
      if (line.ends_with(':')) listed.push_back(line.substr(0, line.size() - 1));
    }
  }
  for (std::string& path : listed) {
    if (!path.starts_with('/')) path = scope_.folder.native() + '/' + path;
  }
  return listed;
}

const Inputs::File& Inputs::examine(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  File& file = entry->second;
  if (!is_new || path.starts_with(scope_.toolchain.native())) return file;
  if (path.starts_with(scope_.build_folder.native())) {
    const fs::path within =
        fs::path(path).lexically_normal().lexically_relative(scope_.build_folder);
    if (*within.begin() != ".." && *within.begin() != "links") return file;
  }
  file.identity = identity_of(path);
  // The compiler may have read it before or after that change.
  if (ninja_started_ && changed_since(path, *ninja_started_)) file.identity = "unsettled";
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && access(path.c_str(), R_OK) == 0) {
    file.probed = probed_names(read_file(path));
  }
  return file;
}

}  // namespace hinoki::builder
