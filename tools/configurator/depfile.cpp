#include "configurator/depfile.h"

#include <cstring>

namespace hinoki::configurator {
namespace {

std::string make_word(std::string_view path) {
  std::string word;
  for (const char c : path) {
    if (c == ' ' || c == '#') word += '\\';
    if (c == '$') word += '$';
    word += c;
  }
  return word;
}

}  // namespace

std::string depfile_text(const std::string& target, const std::vector<std::string>& inputs) {
  std::string text = make_word(target) + ':';
  for (const std::string& input : inputs) text += " \\\n " + make_word(input);
  return text + '\n';
}

std::vector<std::string> depfile_paths(const std::string& text) {
  std::vector<std::string> paths(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    // Every build reads these files, so runs of plain letters are taken whole.
    const std::size_t plain = std::strcspn(&text[i], " \n\\$");
    paths.back().append(text, i, plain);
    if ((i += plain) == text.size()) break;
    const std::string_view pair = std::string_view(text).substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      paths.back() += text[++i];
    } else if (text[i] != ' ' && text[i] != '\n' && pair != "\\\n") {
      paths.back() += text[i];
    } else if (!paths.back().empty()) {
      paths.emplace_back();
    }
  }
  if (paths.back().empty()) paths.pop_back();
  return paths;
}

}  // namespace hinoki::configurator
