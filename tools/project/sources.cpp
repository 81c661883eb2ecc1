#include "project/sources.h"

#include <fnmatch.h>
#include <glob.h>

#include <algorithm>
#include <map>

#include "support/text.h"

namespace hinoki::project {
namespace {

bool stands_apart(const fs::path& folder) {
  // A copy of JSP, or of its services, which ours replace.
  if (folder.filename() == "systask") return true;
  const auto marks = {"systask/timer.cfg", "hinoki.toml",    "board.toml",
                      "build.ninja",       "build.ninja.in", "CMakeCache.txt"};
  return std::any_of(marks.begin(), marks.end(), [&](const char* mark) {
    std::error_code unreadable;
    return fs::exists(folder / mark, unreadable);
  });
}

// What JSP's makefiles generate beside an application's own sources.
bool left_by_jsp_build(const fs::path& file) {
  const fs::path stem = file.stem();
  return stem == "kernel_cfg" || stem == "kernel_chk" || stem == "makeoffset";
}

// A pattern that matches a folder matches all that is in it.
bool matches(const std::string& pattern, const fs::path& relative) {
  std::string plain = fs::path(pattern).lexically_normal();
  if (plain.ends_with('/')) plain.pop_back();
  return fnmatch(plain.c_str(), relative.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

std::vector<fs::path> expand(const fs::path& folder, const std::string& pattern) {
  if (fs::exists(folder / pattern)) return {folder / pattern};
  std::string literal;
  for (const char letter : folder.string()) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) literal += '\\';
    literal += letter;
  }
  glob_t found{};
  glob((fs::path(literal) / pattern).c_str(), 0, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

void add_compilable(const std::vector<fs::path>& files, std::vector<fs::path>& sources) {
  for (const fs::path& file : files) {
    const Language language = language_of(file);
    if (language == Language::none || language == Language::binary) continue;
    if (!left_by_jsp_build(file)) sources.push_back(file);
  }
}

void add_named(const fs::path& folder, const Table& pattern, std::vector<fs::path>& sources) {
  const std::size_t before = sources.size();
  for (const fs::path& found : expand(folder, pattern.as_text())) {
    const fs::path path = fs::weakly_canonical(found.parent_path()) / found.filename();
    if (fs::is_directory(path)) {
      add_compilable(files_under(fs::canonical(path), {}), sources);
    } else if (language_of(path) != Language::none && !left_by_jsp_build(path)) {
      sources.push_back(path);
    }
  }
  if (sources.size() == before) {
    pattern.fail(fmt::format("'{}' matches no source file", pattern.as_text()));
  }
}

class Walk {
 public:
  Walk(const fs::path& root, const std::set<fs::path>& skipped)
      : root_(root), real_root_(fs::canonical(root)), skipped_(skipped) {}

  // Links come last, so that a folder which is also there in its own right keeps its own name.
  std::vector<fs::path> run() {
    visited_.insert(real_root_);
    descend(root_, real_root_);
    while (!links_.empty()) {
      const fs::path link = links_.extract(links_.begin()).value();
      const fs::path real = fs::canonical(link);
      const bool holds_root = *real_root_.lexically_relative(real).begin() != "..";
      if (!holds_root && enters(real)) descend(link, real);
    }
    std::sort(files_.begin(), files_.end());
    return files_;
  }

 private:
  bool enters(const fs::path& real) {
    return !skipped_.contains(real) && !stands_apart(real) && visited_.insert(real).second;
  }

  // NOLINTNEXTLINE(misc-no-recursion): a path's length bounds the depth
  void descend(const fs::path& folder, const fs::path& real) {
    constexpr std::size_t most_entries = 50'000;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
      if (++entries_ > most_entries) {
        throw Error("{} holds more than {} files; is it really an app's folder?",
                    display_path(root_), most_entries);
      }
      const fs::path& path = entry.path();
      if (path.filename().native().starts_with('.') || skipped_.contains(path)) continue;
      std::error_code broken_link;
      if (entry.is_regular_file(broken_link)) {
        files_.push_back(path);
      } else if (!entry.is_directory(broken_link)) {
        continue;
      } else if (entry.is_symlink()) {
        if (!stands_apart(path)) links_.insert(path);
      } else if (enters(real / path.filename())) {
        descend(path, real / path.filename());
      }
    }
  }

  fs::path root_;
  fs::path real_root_;
  const std::set<fs::path>& skipped_;
  std::set<fs::path> visited_;
  std::set<fs::path> links_;
  std::vector<fs::path> files_;
  std::size_t entries_ = 0;
};

}  // namespace

std::vector<std::string> included_names(const std::string& text) {
  std::vector<std::string> names;
  for (std::size_t hash = 0; (hash = text.find('#', hash)) != std::string::npos; ++hash) {
    const std::size_t word = text.find_first_not_of(" \t", hash + 1);
    if (word == std::string::npos || text.compare(word, 7, "include") != 0) continue;
    const std::size_t line = text.rfind('\n', hash) + 1;
    const std::size_t open = text.find_first_of("\"<\n", word);
    if (text.find_first_not_of(" \t\xef\xbb\xbf", line) != hash || open == std::string::npos ||
        text[open] == '\n') {
      continue;
    }
    names.push_back(text.substr(open + 1, text.find_first_of("\">\n", open + 1) - open - 1));
  }
  return names;
}

fs::path find_included(const std::string& name, const fs::path& includer,
                       const std::vector<fs::path>& include_path) {
  std::error_code absent;
  const fs::path beside = includer.parent_path() / name;
  if (fs::is_regular_file(beside, absent)) return fs::canonical(beside);
  for (const fs::path& folder : include_path) {
    if (fs::is_regular_file(folder / name, absent)) return fs::canonical(folder / name);
  }
  return {};
}

Language language_of(const fs::path& file) {
  static const std::map<std::string, Language> by_extension{
      {".c", Language::c},      {".cpp", Language::cxx},    {".cc", Language::cxx},
      {".cxx", Language::cxx},  {".c++", Language::cxx},    {".C", Language::cxx},
      {".CPP", Language::cxx},  {".S", Language::assembly}, {".s", Language::assembly},
      {".a", Language::binary}, {".o", Language::binary}};
  const auto found = by_extension.find(file.extension());
  return found == by_extension.end() ? Language::none : found->second;
}

bool is_header(const fs::path& file) {
  static const std::set<fs::path> extensions{".h", ".hh",  ".hpp", ".hxx",
                                             ".H", ".inc", ".inl", ".cfg"};
  return extensions.contains(file.extension());
}

std::vector<fs::path> files_under(const fs::path& folder, const std::set<fs::path>& skipped) {
  return Walk(folder, skipped).run();
}

std::vector<fs::path> choose_sources(const fs::path& folder, const std::vector<fs::path>& files,
                                     const std::vector<Table>& patterns,
                                     const std::vector<Table>& excluded) {
  std::vector<fs::path> sources;
  if (patterns.empty()) add_compilable(files, sources);
  for (const Table& pattern : patterns) add_named(folder, pattern, sources);
  std::set<fs::path> seen;
  std::erase_if(sources, [&](const fs::path& source) {
    return !seen.insert(source).second ||
           std::any_of(excluded.begin(), excluded.end(), [&](const Table& pattern) {
             return matches(pattern.as_text(), source.lexically_relative(folder));
           });
  });
  return sources;
}

fs::path find_configuration(const fs::path& folder) {
  std::vector<std::string> candidates;
  std::set<fs::path> included;
  for (const fs::path& file : list_folder(folder)) {
    const std::string name = file.filename();
    if (file.extension() != ".cfg" || name.starts_with("openocd")) continue;
    candidates.push_back(name);
    for (const std::string& other : included_names(read_file(file))) {
      included.insert(fs::path(other).lexically_normal());
    }
  }
  if (candidates.empty()) return {};
  std::vector<std::string> roots = candidates;
  std::erase_if(roots, [&](const std::string& name) { return included.contains(name); });
  if (roots.empty()) roots = candidates;
  if (roots.size() == 1) return folder / roots.front();
  throw Error("{} has several .cfg files ({}); choose one in hinoki.toml, as in: config = \"{}\"",
              display_path(folder), join(roots, ", "), roots.front());
}

ConfiguredParts configured_parts(const fs::path& cfg, const std::vector<fs::path>& include_path) {
  ConfiguredParts parts;
  std::set<fs::path> seen{cfg};
  for (std::vector<fs::path> pending{cfg}; !pending.empty();) {
    const fs::path file = pending.back();
    pending.pop_back();
    const std::string text = read_file(file);
    for (const char* statement :
         {"INCLUDE", "TSK", "CYC", "ALM", "INH", "TEX", "INI", "TER", "THREADS"}) {
      parts.cxx |= text.find(std::string("CXX_") + statement) != std::string::npos;
    }
    for (const std::string& name : included_names(text)) {
      parts.cxx |= fs::path(name).filename() == "cxxrt.cfg";
      parts.network |= name == "hinoki/network.cfg";
      const fs::path found = find_included(name, file, include_path);
      if (!found.empty() && seen.insert(found).second) pending.push_back(found);
    }
  }
  return parts;
}

std::set<std::string> drivers_named_in(const std::set<fs::path>& files) {
  constexpr std::string_view folder = "hinoki/drivers/";
  std::set<std::string> names;
  for (const fs::path& file : files) {
    const Language language = language_of(file);
    const bool is_code = language == Language::c || language == Language::cxx || is_header(file);
    if (!is_code && file.extension() != ".cfg") continue;
    const std::string text = read_file(file);
    for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at)) {
      at += folder.size();
      names.insert(text.substr(
          at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", at) - at));
    }
  }
  return names;
}

}  // namespace hinoki::project
