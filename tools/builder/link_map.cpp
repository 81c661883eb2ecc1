#include "builder/link_map.h"

#include <cstring>
#include <sstream>

#include "support/text.h"

namespace hinoki::builder {
namespace {

// Several times as fast as std::string_view::find, which stops at each line of a long map.
std::size_t search(std::string_view map, const std::string& text, std::size_t start = 0) {
  const void* const found =
      memmem(map.data() + start, map.size() - start, text.data(), text.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - map.data();
}

}  // namespace

// An output section starts a line. An input section is " NAME ADDRESS SIZE FILE", broken after a
// long name.
std::vector<InputSection> input_sections(std::string_view map, bool (*wanted)(std::string_view)) {
  std::vector<InputSection> sections;
  std::string_view output;
  bool discarded = true;
  while (!map.empty()) {
    const std::string_view line = take_part(map, '\n');
    if (line.size() < 2 || line[1] == ' ') continue;
    if (line[0] != ' ') {
      output = line.substr(0, line.find(' '));
      if (line == "Memory Configuration") discarded = false;
      continue;
    }
    if (line[1] != '.' && !line.starts_with(" COMMON")) continue;
    if (wanted != nullptr && !wanted(line.substr(1))) continue;
    std::string entry(line);
    if (line.find(' ', 1) == std::string::npos) entry += map.substr(0, map.find('\n'));
    std::istringstream fields(entry);
    InputSection section;
    fields >> section.name >> std::hex >> section.address >> section.size >> std::ws;
    std::getline(fields, section.file);
    section.output = output;
    section.discarded = discarded;
    if (fields && section.size > 0) sections.push_back(section);
  }
  return sections;
}

// A script's section starts with a pattern or an assignment, and an orphan with its own input.
bool is_orphan(std::string_view map, const std::string& section) {
  const std::size_t body = std::min(search(map, "\nLinker script and memory map"), map.size());
  std::size_t start = search(map, '\n' + section + ' ', body);
  const bool address_on_next_line = start == std::string_view::npos;
  if (address_on_next_line) start = search(map, '\n' + section + '\n', body);
  if (start == std::string_view::npos) return false;
  map.remove_prefix(start + 1);
  take_part(map, '\n');
  if (address_on_next_line) take_part(map, '\n');
  return map.starts_with(' ' + section + ' ') || map.starts_with(' ' + section + '\n');
}

bool has_own_address(std::string_view map, const std::string& section) {
  return search(map, "\nAddress of section " + section + " set to ") != std::string_view::npos;
}

bool is_whole_map(std::string_view map) {
  return search(map, "\nOUTPUT(") != std::string_view::npos;
}

}  // namespace hinoki::builder
