#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hinoki::builder {

struct InputSection {
  std::string name;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  std::string file;
  std::string output;  ///< the section of the image that it is part of
  bool discarded = false;
};

/// The input sections, but for empty ones, that the linker's map lists. `wanted` sees a text that
/// starts with the name; a map has megabytes, so refusing most of them there saves much time.
std::vector<InputSection> input_sections(std::string_view map,
                                         bool (*wanted)(std::string_view) = nullptr);

/// Whether no linker script has a place for this section of the image.
bool is_orphan(std::string_view map, const std::string& section);

/// Whether --section-start has given it its address.
bool has_own_address(std::string_view map, const std::string& section);

/// The linker does not report a map that it could not write to the end.
bool is_whole_map(std::string_view map);

}  // namespace hinoki::builder
