#include "stack/program.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>

#include "image/relocations.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace hinoki::stack {
namespace {

const image::Section* section_at(const image::ElfFile& elf, Address address) {
  for (const image::Section& section : elf.sections()) {
    if (section.allocated && !section.bytes.empty() && address - section.address < section.size) {
      return &section;
    }
  }
  return nullptr;
}

}  // namespace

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
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
         fnmatch(("*::" + pattern).c_str(), name.c_str(), 0) == 0;
}

Program::Program(const std::filesystem::path& relocated, std::filesystem::path libraries)
    : elf(relocated), cpu(elf.cpu()), landing_pads(elf), libraries_(std::move(libraries)) {
  for (const image::Symbol& symbol : elf.symbols()) {
    if (symbol.is_function) {
      Function& function = functions_[symbol.address];
      function.names.insert(
          symbol.size > function.size ? function.names.begin() : function.names.end(),
          plain_name(symbol.name));
      function.size = std::max(function.size, symbol.size);
    } else if (symbol.size != 0) {
      objects_[symbol.address] = &symbol;
    }
  }
  // The linker script's marks are labels too, and may stand among constant data.
  const auto in_code = [&](Address address) {
    auto after = functions_.upper_bound(address);
    while (after != functions_.begin() && std::prev(after)->second.size == 0) --after;
    return after != functions_.begin() &&
           address - std::prev(after)->first < std::prev(after)->second.size;
  };
  for (const image::Reference& reference : image::references(elf)) {
    relocated_[reference.from] = reference.to;
    const image::Section* const section = section_at(elf, reference.from);
    if (section == nullptr || in_code(reference.from) || section->name.starts_with(".eh_frame") ||
        section->name.starts_with(".ARM.")) {
      continue;
    }
    const Address to = code_address(elf.word_at(reference.from).value_or(0));
    if (!in_code(to) && !is_function(to)) continue;
    const image::Symbol* const object = object_at(reference.from);
    pointers_.push_back({reference.from, to, object != nullptr ? object->name : "", section->name});
  }
}

const image::Symbol* Program::object_at(Address address) const {
  const auto after = objects_.upper_bound(address);
  if (after == objects_.begin()) return nullptr;
  const image::Symbol* const symbol = std::prev(after)->second;
  return address - symbol->address < symbol->size ? symbol : nullptr;
}

std::string Program::name_of(Address function) const {
  return is_function(function) ? functions_.at(function).names.front()
                               : fmt::format("{:#x}", function);
}

Addresses Program::functions_named(const std::string& pattern) const {
  Addresses found;
  for (const auto& [address, function] : functions_) {
    for (const std::string& name : function.names) {
      if (name_matches(pattern, name)) found.insert(address);
    }
  }
  return found;
}

bool Program::is_users_file(const std::string& file) const {
  const auto is_under = [&](const fs::path& folder) { return file.starts_with(folder.c_str()); };
  // Our archives name their sources by relative paths, and Debian's libgcc by where it was built.
  return file.starts_with('/') && file.find("/libgcc/") == std::string::npos &&
         !is_under(sdk_root() / "sdk/") && !is_under(sdk_root() / "bsp/") &&
         !is_under(libraries_ / "");
}

bool Program::is_users_function(Address function) const {
  return is_users_file(elf.locate(function).back().file);
}

Address Program::code_address(std::uint32_t value) const {
  return value & cpu.idioms.function_pointer_bits;
}

bool Program::is_relocated(Address first, std::uint32_t size) const {
  const auto found = relocated_.lower_bound(first);
  return found != relocated_.end() && found->first - first < size;
}

bool Program::is_used_outside(const std::string& variable, Address function) const {
  const image::Symbol* const symbol = elf.find_symbol(variable);
  const std::uint32_t size = is_function(function) ? functions_.at(function).size : 0;
  return symbol != nullptr &&
         (elf.word_at(symbol->address).value_or(0) != 0 ||
          std::any_of(relocated_.begin(), relocated_.end(), [&](const auto& reference) {
            return reference.second == symbol->address && reference.first - function >= size;
          }));
}

Addresses Program::virtual_functions(std::int32_t offset) const {
  std::map<Address, Address> entries;
  for (const Pointer& pointer : pointers_) {
    if (pointer.object.starts_with("_ZTV") || pointer.object.starts_with("_ZTC")) {
      entries[pointer.from] = pointer.to;
    }
  }
  Addresses found;
  for (const auto& [place, function] : entries) {
    // A table follows two words that are no functions. An abstract class has null destructors.
    const Address start = place - offset;
    const bool in_object = start - 8 - object_at(place)->address < object_at(place)->size;
    if (in_object && !entries.contains(start - 4) && !entries.contains(start - 8)) {
      found.insert(function);
    }
  }
  return found;
}

int Program::class_depth(const image::Symbol& type) const {
  int deepest = 0;
  for (Address place = type.address; place < type.address + type.size; place += 4) {
    const image::Symbol* const base = object_at(elf.word_at(place).value_or(0));
    if (base != nullptr && base->name.starts_with("_ZTI") && is_relocated(place, 4)) {
      deepest = std::max(deepest, class_depth(*base));
    }
  }
  return deepest + 1;
}

int Program::class_depth() const {
  int deepest = 1;
  for (const auto& [address, object] : objects_) {
    if (object->name.starts_with("_ZTI")) deepest = std::max(deepest, class_depth(*object));
  }
  return deepest;
}

}  // namespace hinoki::stack
