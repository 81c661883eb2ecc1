// No search path can make `#include "../jsp/systask/timer.cfg"` miss a file that is there. So the
// preprocessor reads copies of the .cfg files, in which each #include names the file that we chose
// and a #line directive keeps the original's name.
#include "configurator/preprocessor.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "configurator/lexer.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

namespace hinoki::configurator {
namespace {

struct StockFile {
  std::string_view name;
  std::string_view mark;  // which any copy of JSP's file contains
};

constexpr auto stock_files = std::to_array<StockFile>({
    {"timer.cfg", "timer_handler"},
    {"serial.cfg", "serial_initialize"},
    {"logtask.cfg", "LOGTASK"},
    {"cxxrt.cfg", "_CXXRT_"},
});

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// Whether lexeme `at` is the `#` of that directive, and something follows on its line.
bool is_directive(const std::vector<Lexeme>& lexemes, std::size_t at, std::string_view name) {
  return lexemes[at].text == "#" && at + 2 < lexemes.size() && lexemes[at + 1].text == name &&
         lexemes[at + 2].line == lexemes[at].line &&
         (at == 0 || lexemes[at - 1].line != lexemes[at].line);
}

class Copies {
 public:
  Copies(const Request& request, SourceFiles& files, fs::path folder)
      : request_(request), files_(files), folder_(std::move(folder)) {
    const std::vector<std::string>& words = request.preprocessor;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "-I" || words[i] == "-iquote") {
        if (i + 1 < words.size()) search_path_.emplace_back(words[i + 1]);
      } else if (words[i].starts_with("-I")) {
        search_path_.emplace_back(words[i].substr(2));
      }
    }
  }

  /// Copies the top file and all that it includes. Returns the preprocessor's arguments.
  std::vector<std::string> write() {
    const fs::path top = copy_of(request_.cfg);
    // Writing one copy may ask for more.
    for (std::size_t done = 0; done != originals_.size();) write_copy(done++);
    if (!top_defines_macro_only_) arguments_.emplace_back("-D_MACRO_ONLY=");
    arguments_.push_back(top);
    return arguments_;
  }

 private:
  [[nodiscard]] fs::path copy_path(std::size_t index) const {
    return folder_ / fmt::format("{}.copy", index);
  }

  fs::path copy_of(const fs::path& original) {
    const auto [entry, is_new] = indexes_.emplace(fs::canonical(original), originals_.size());
    if (is_new) originals_.push_back(original);
    return copy_path(entry->second);
  }

  void write_copy(std::size_t index) {
    const SourceFile& file = files_.open(originals_[index]);
    const std::string_view text = file.text;
    const std::vector<Lexeme> lexemes = lex(text).lexemes;
    std::string copy = fmt::format("#line 1 \"{}\"\n", escape(file.name));
    std::size_t copied = 0;
    for (std::size_t i = 0; i < lexemes.size(); ++i) {
      if (index == 0 && is_directive(lexemes, i, "define") &&
          lexemes[i + 2].text == "_MACRO_ONLY") {
        top_defines_macro_only_ = true;
      }
      if (!is_directive(lexemes, i, "include")) continue;
      const auto start = static_cast<std::size_t>(lexemes[i + 2].text.data() - text.data());
      const bool quoted = text[start] == '"';
      if (!quoted && text[start] != '<') continue;
      const std::size_t end = text.find_first_of(quoted ? "\"\n" : ">\n", start + 1);
      if (end == std::string_view::npos || text[end] == '\n') continue;
      const fs::path chosen = choose(text.substr(start + 1, end - start - 1), quoted, file);
      if (chosen.empty()) continue;
      copy += text.substr(copied, start - copied);
      copy += ' ' + macro_for(chosen) + ' ';
      copied = end + 1;
    }
    copy += text.substr(copied);
    write_file(copy_path(index), files_.encode(copy + '\n'));
  }

  // A path on the command line, unlike one in a file, is not converted from the files' encoding.
  std::string macro_for(const fs::path& path) {
    const std::string absolute = fs::absolute(path);
    const auto [entry, is_new] =
        macros_.emplace(absolute, fmt::format("HINOKI_FILE_{}", macros_.size()));
    if (is_new) arguments_.push_back(fmt::format("-D{}=\"{}\"", entry->second, absolute));
    return entry->second;
  }

  // Empty to leave the search to the preprocessor.
  fs::path choose(std::string_view spelled, bool quoted, const SourceFile& includer) {
    const fs::path name = replace_all(std::string(spelled), "\\", "/");
    const fs::path beside = fs::path(includer.name).parent_path() / name;
    fs::path found = quoted && is_file(beside) ? beside : fs::path();
    if (SourceFile{name, ""}.is_header()) return found;
    for (const fs::path& folder : search_path_) {
      if (found.empty() && is_file(folder / name)) found = folder / name;
    }
    for (const StockFile& stock : stock_files) {
      if (lower_case(name.filename()) == stock.name && !is_users_own(found, stock)) {
        return request_.stock_folder / stock.name;
      }
    }
    return found.empty() ? found : copy_of(found);
  }

  // An application may have an unrelated serial.cfg, whose objects must not vanish.
  bool is_users_own(const fs::path& path, const StockFile& stock) {
    if (path.empty() || lower_case(fs::canonical(path).parent_path().filename()) == "systask") {
      return false;
    }
    const SourceFile& file = files_.open(path);
    return !file.stock && file.text.find(stock.mark) == std::string::npos;
  }

  const Request& request_;
  SourceFiles& files_;
  fs::path folder_;
  std::vector<fs::path> search_path_;
  std::vector<fs::path> originals_;
  std::map<fs::path, std::size_t> indexes_;
  std::map<std::string, std::string> macros_;
  std::vector<std::string> arguments_;
  bool top_defines_macro_only_ = false;
};

// Stops early if the output passes the limit, as that of nested macros soon can.
std::string read_output(const Process& process, const fs::path& cfg) {
  std::string text;
  std::array<char, 65536> buffer{};
  for (ssize_t count = 0; (count = read(process.output(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
    if (text.size() > most_bytes) {
      throw SourceError(cfg.string() + ":1:1",
                        fmt::format("with its macros and #includes expanded, the configuration is "
                                    "larger than the limit of {} MiB",
                                    most_bytes >> 20U));
    }
  }
  return text;
}

}  // namespace

Preprocessed preprocess(const Request& request, SourceFiles& files) {
  if (!is_file(request.cfg)) throw Error("there is no file {}", request.cfg.string());
  fs::create_directories(request.output_folder);
  const TemporaryFolder scratch(fs::absolute(request.output_folder));
  const fs::path messages = scratch.path() / "messages";
  // A header may include kernel_id.h, but the IDs of an earlier run must not replace the names.
  write_file(scratch.path() / "kernel_id.h", "");

  // The shell bounds the memory that macros can take, and keeps the messages from filling a pipe.
  std::vector<std::string> command = {"/bin/sh", "-c", R"(ulimit -v 1048576; exec "$@" 2>"$0")",
                                      messages};
  const auto add = [&](const std::vector<std::string>& words) {
    command.insert(command.end(), words.begin(), words.end());
  };
  add(request.preprocessor);
  // C2x has C++'s digit separators.
  add({"-E", "-x", "c", "-std=gnu2x", "-g0", "-DKERNEL_ID_H", "-DHINOKI_CONFIGURING", "-idirafter",
       scratch.path(), "-iquote", fs::absolute(request.cfg).parent_path(), "-idirafter",
       request.stock_folder, "-ftrack-macro-expansion=0", "-fno-extended-identifiers",
       "-fmax-include-depth=64", "-Wfatal-errors", "-Wno-comment"});
  if (!request.encoding.empty()) add({"-finput-charset=" + request.encoding});
  add(Copies(request, files, scratch.path()).write());

  Process process(command, {.output = Stream::pipe});
  std::string text = read_output(process, request.cfg);
  const bool succeeded = process.wait() == 0;
  return {succeeded, std::move(text), read_file(messages), scratch.path()};
}

}  // namespace hinoki::configurator
