#include "stack/names.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>

#include "image/elf_file.h"
#include "support/text.h"

namespace hinoki::stack {

std::string plain_name(const std::string& name) {
  // GCC makes two functions of each coroutine.
  for (const char* const part : {".actor", ".destroy"}) {
    const std::size_t place = name.rfind(std::string(".Frame") + part);
    if (place == std::string::npos || name.find('(') != std::string::npos) continue;
    return plain_name(image::demangle(name.substr(0, place + std::strlen(".Frame")))) + part;
  }
  const bool is_symbol = name.find('(') == std::string::npos;
  std::string text = is_symbol ? image::demangle(name.substr(0, name.find('.'))) : name;
  text = replace_all(replace_all(text, "(anonymous namespace)::", ""), "[abi:cxx11]", "");
  std::string plain;
  int brackets = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (brackets == 0 && plain.ends_with("operator")) {
      const std::size_t parameters = text.find('(', index + 1);
      plain += text.substr(index, parameters - index);
      if (parameters == std::string::npos) break;
      index = parameters - 1;
    } else if (letter == '(' || letter == '<' || letter == '[') {
      ++brackets;
    } else if (letter == ')' || letter == '>' || letter == ']') {
      --brackets;
    } else if (brackets == 0) {
      plain += letter;
    }
  }
  plain = replace_all(plain, " const", "");
  plain.erase(plain.find_last_not_of(" &") + 1);
  // A template's name starts with its return type, and a thunk's with words that say so.
  const std::size_t space = plain.rfind(' ', plain.find("operator"));
  return space == std::string::npos ? plain : plain.substr(space + 1);
}

bool name_matches(const std::string& pattern, const std::string& name) {
  if (pattern.find_first_of("*?[") == std::string::npos) {
    return name.ends_with(pattern) && (name == pattern || name.ends_with("::" + pattern));
  }
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
         fnmatch(("*::" + pattern).c_str(), name.c_str(), 0) == 0;
}

bool any_matches(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& each) { return name_matches(each, name); });
}

}  // namespace hinoki::stack
