#include <algorithm>

#include "builder/link_map.h"
#include "builder/memory.h"
#include "size/sizes.h"

namespace hinoki::size {
namespace {

using Folders = std::vector<fs::path>;

void add(Bytes& total, const image::Section& section, std::int64_t size) {
  if (!section.bytes.empty()) total.flash += size;
  // Tables of constructors are writable by their flags, but stay with the code.
  const bool copied = section.load_address != section.address;
  if (section.bytes.empty() || copied || section.name.starts_with(".data")) total.ram += size;
}

bool occupies_memory(const image::Section& section) {
  return section.allocated && section.name != ".tbss";
}

// After link-time optimisation all code is in one object, so its source has to tell.
std::string component_of_source(const std::string& file, const Folders& libraries) {
  for (const fs::path& folder : libraries) {
    if (file.starts_with(folder.native() + '/')) return folder.filename();
  }
  for (const auto& [folder, component] : {std::pair{"sdk/kernel/", "kernel"},
                                          {"sdk/arch/", "kernel"},
                                          {"sdk/services/", "services"},
                                          {"bsp/", "board"},
                                          {"gen/kernel_cfg", "configuration"}}) {
    if (file.find(folder) != std::string::npos) return component;
  }
  return file.empty() ? "optimised together" : "app";
}

std::string component_of(const builder::InputSection& input, const image::ElfFile& elf,
                         const Folders& libraries) {
  const std::string& file = input.file;
  if (input.name.find("hinoki_stack") != std::string::npos) return "stacks";
  if (file.find(".ltrans") != std::string::npos) {
    const bool code = input.name.starts_with(".text");
    return component_of_source(code ? elf.locate(input.address).back().file : "", libraries);
  }
  if (const std::size_t member = file.rfind(".a("); member != std::string::npos) {
    return fs::path(file.substr(0, member)).filename();
  }
  if (file.starts_with("obj/gen/")) return "configuration";
  if (file.starts_with("obj/sdk/bsp")) return "board";
  for (const char* unit : {"kernel", "services", "runtime", "net"}) {
    if (file.starts_with(std::string("obj/sdk/") + unit)) return unit;
  }
  // A library folder's objects lie under its name, as the app's do.
  if (file.starts_with("obj/") && !file.starts_with("obj/sdk/")) {
    return file.substr(4, file.find('/', 4) - 4);
  }
  return "runtime";
}

std::map<std::string, Bytes> measure_components(const image::ElfFile& elf, const std::string& map,
                                                const Folders& libraries) {
  std::map<std::string, Bytes> components;
  std::map<std::string, std::vector<builder::InputSection>> by_output;
  for (const builder::InputSection& input : builder::input_sections(map)) {
    if (!input.discarded) by_output[input.output].push_back(input);
  }
  for (const image::Section& section : elf.sections()) {
    if (!occupies_memory(section) || section.size == 0) continue;
    // From the end, since the map gives merged strings the size that they had before.
    std::uint64_t end = std::uint64_t{section.address} + section.size;
    std::int64_t unclaimed = section.size;
    const auto& inputs = by_output[section.name];
    for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) {
      if (input->address >= end || input->address < section.address) continue;
      const auto size = static_cast<std::int64_t>(std::min(input->size, end - input->address));
      add(components[component_of(*input, elf, libraries)], section, size);
      unclaimed -= size;
      end = input->address;
    }
    const bool stack = section.name.find("stack") != std::string::npos;
    if (unclaimed != 0) add(components[stack ? "stacks" : "linker"], section, unclaimed);
  }
  return components;
}

std::map<std::string, Bytes> measure_symbols(const image::ElfFile& elf) {
  std::map<std::string, Bytes> symbols;
  const image::Symbol* previous = nullptr;
  for (const image::Symbol& symbol : elf.symbols()) {
    // One function may have several names.
    if (symbol.size == 0 || (previous != nullptr && previous->address == symbol.address)) continue;
    previous = &symbol;
    for (const image::Section& section : elf.sections()) {
      if (occupies_memory(section) && symbol.address - section.address < section.size) {
        add(symbols[image::demangle(symbol.name)], section, symbol.size);
      }
    }
  }
  return symbols;
}

}  // namespace

Sizes measure(const builder::Result& built) {
  const image::ElfFile elf(built.elf);
  Sizes sizes{
      {},
      measure_components(elf, read_file(built.own_folder / "app.map"), built.library_folders),
      measure_symbols(elf)};
  for (const builder::Usage& usage : builder::measure_regions(elf, built.board)) {
    sizes.regions[usage.region.name] = {static_cast<std::int64_t>(usage.used),
                                        static_cast<std::int64_t>(usage.region.size)};
  }
  return sizes;
}

}  // namespace hinoki::size
