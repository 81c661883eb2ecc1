#include "stack/program.h"

#include <algorithm>

#include "support/error.h"
#include "support/files.h"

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

/// GCC's start-up code points at .eh_frame, which is not loaded and has the first function's
/// address.
bool is_frame_information(const image::ElfFile& elf, const image::Reference& reference) {
  const image::Section* const frames = elf.find_section(".eh_frame");
  if (frames == nullptr || reference.to != frames->address) return false;
  const image::Symbol* const user = elf.function_at(reference.from);
  return user != nullptr && (user->name == "frame_dummy" || user->name == "__do_global_dtors_aux");
}

/// Stands for the source of a function that has no debug information, if its name shows that it is
/// not the app's. The Arm's linker drops the information of what only the unwind tables lead to.
constexpr std::string_view reserved_source = "(the runtime)";

bool is_reserved(const std::string& name) {
  // The compiler makes these of the app's code, and a template may have that code inside it.
  if (any_matches({"__static_init*", "__tcf_*", "__tls_*"}, name)) return false;
  const std::set<std::string_view> others{
      "std::terminate",      "setjmp", "longjmp", "frame_dummy", "register_tm_clones",
      "deregister_tm_clones"};
  return name.starts_with("hinoki::runtime::") || name.starts_with("__cxxabiv1::") ||
         others.contains(name) ||
         (name.find("::") == std::string::npos &&
          (name.starts_with("__") || name.starts_with("_Unwind_")));
}

}  // namespace

Program::Program(const std::filesystem::path& relocated, std::filesystem::path libraries)
    : elf(relocated),
      cpu(elf.cpu()),
      landing_pads(elf),
      debug(elf),
      libraries_(std::move(libraries)) {
  for (const image::Symbol& symbol : elf.symbols()) {
    if (symbol.is_function) {
      Function& function = functions_[symbol.address];
      function.names.insert(
          symbol.size > function.size ? function.names.begin() : function.names.end(),
          plain_name(symbol.name));
      if (symbol.name.starts_with("_Z")) function.names.push_back(symbol.name);
      function.size = std::max(function.size, symbol.size);
      for (const char* const suffix : {".isra.", ".constprop.", ".part."}) {
        function.is_clone |= symbol.name.find(suffix) != std::string::npos;
      }
      function.is_part |= symbol.name.find(".part.") != std::string::npos;
    } else if (symbol.size != 0) {
      objects_[symbol.address] = &symbol;
    }
  }
  for (const auto& [function, names] : debug.inlined()) {
    for (const std::string& name : names) {
      if (inlined_names_.insert(name).second) inlined_names_.insert(plain_name(name));
    }
  }
  for (image::Reference reference : image::references(elf)) {
    const image::Section* const section = section_at(elf, reference.from);
    if (section == nullptr || reference.is_number || section->name.starts_with(".eh_frame") ||
        section->name.starts_with(".ARM.")) {
      continue;
    }
    // The word of a call instruction is no address.
    const Address word = elf.word_at(reference.from).value_or(0);
    constexpr Address largest_addend = 1 << 24;
    if (cpu.format.has_addends_in_place &&
        word - reference.symbol + largest_addend < 2 * largest_addend) {
      reference.to = word;
    }
    if (is_frame_information(elf, reference)) continue;
    links_[reference.from] = reference;
    const Address to = code_address(reference.to);
    // What is less than a word is a branch, in assembly code that gives no sizes.
    if (word != reference.to) continue;
    if (is_in_function(reference.from) || (!is_in_function(to) && !is_function(to))) continue;
    const image::Symbol* const object = object_at(reference.from);
    pointers_.push_back({reference.from, to, object != nullptr ? plain_name(object->name) : "",
                         object != nullptr ? reference.from - object->address : 0, section->name});
  }
}

const image::Reference* Program::link_within(Address first, std::uint32_t size) const {
  const auto found = links_.lower_bound(first);
  return found != links_.end() && found->first - first < size ? &found->second : nullptr;
}

std::uint32_t Program::size_of(Address function) const {
  return is_function(function) ? functions_.at(function).size : 0;
}

bool Program::is_in_function(Address address) const {
  // The linker script's marks are labels too, and may stand among constant data.
  auto after = functions_.upper_bound(address);
  while (after != functions_.begin() && std::prev(after)->second.size == 0) --after;
  return after != functions_.begin() &&
         address - std::prev(after)->first < std::prev(after)->second.size;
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

const Addresses& Program::functions_named(const std::string& pattern) const {
  const auto [known, is_new] = named_.try_emplace(pattern);
  Addresses& found = known->second;
  if (!is_new) return found;
  for (const auto& [address, function] : functions_) {
    for (const std::string& name : function.names) {
      if (name_matches(pattern, name)) found.insert(address);
    }
  }
  return found;
}

bool Program::is_inlined(const std::string& pattern) const {
  return std::ranges::any_of(inlined_names_,
                             [&](const std::string& name) { return name_matches(pattern, name); });
}

bool Program::is_constant(Address address) const {
  const image::Section* const section = section_at(elf, address);
  return section != nullptr && !section->writable;
}

Address Program::code_address(std::uint32_t value) const {
  return value & cpu.idioms.function_pointer_bits;
}

const std::vector<image::SourceLocation>& Program::places(Address address) const {
  const auto [known, is_new] = places_.try_emplace(address);
  if (!is_new) return known->second;
  image::SourceLocation& place = (known->second = elf.locate(address)).front();
  if (place.file.empty() && is_reserved(plain_name(place.function))) place.file = reserved_source;
  return known->second;
}

bool Program::is_described(Address address) const {
  const image::Symbol* const function = elf.function_at(address);
  return function != nullptr && !places(address).front().file.empty() &&
         !debug.has_only_lines(function->address, address);
}

bool Program::has_undescribed_code() const {
  if (has_undescribed_code_) return *has_undescribed_code_;
  has_undescribed_code_ = std::ranges::any_of(functions_, [&](const auto& each) {
    const auto& [address, function] = each;
    // The compiler makes thunks, and the calls of all constructors, from no source.
    return function.size != 0 &&
           !any_matches({"_ZT*", "_GLOBAL__*", "_sub_[ID]_*"}, function.names.back()) &&
           (debug.has_only_lines_in(address) ||
            (!debug.function_at(address) && places(address).front().file.empty()));
  });
  return *has_undescribed_code_;
}

bool Program::needs_rules(const std::string& file) const {
  if (origin_of(file) == Origin::core) {
    return file.find("/libstdc++-v3/") == std::string::npos ||
           file.find("/libsupc++/") != std::string::npos;
  }
  return file.starts_with((sdk_root() / "sdk/drivers/").native()) ||
         file.starts_with((sdk_root() / "sdk/net/").native()) ||
         file.starts_with(fetched_sources().native());
}

/// The recipe keeps lwIP's sources beside the toolchains.
fs::path Program::fetched_sources() const {
  return libraries_.parent_path().parent_path() / "sources/";
}

Origin Program::origin_of(const std::string& file) const {
  const auto is_under = [&](const fs::path& folder) { return file.starts_with(folder.c_str()); };
  if (file.empty()) return Origin::unknown;
  if (file == reserved_source) return Origin::core;
  for (const char* const folder : {"sdk/kernel/", "sdk/arch/", "sdk/runtime/", "sdk/services/"}) {
    if (is_under(sdk_root() / folder)) return Origin::core;
  }
  if (is_under(sdk_root() / "sdk/") || is_under(sdk_root() / "bsp/") || is_under(libraries_ / "") ||
      is_under(fetched_sources())) {
    return Origin::header;
  }
  // The archives name their sources by where they lay when the toolchain was built.
  for (const char* const folder : {"newlib-source/", "gcc-source/", "/libstdc++-v3/", "/libgcc/"}) {
    if (file.find(folder) != std::string::npos) return Origin::core;
  }
  return Origin::app;
}

Origin Program::origin_at(Address address) const { return origin_of(places(address).front().file); }

bool Program::is_library(Address function) const {
  const std::string& file = places(function).back().file;
  return origin_of(file) == Origin::core &&
         (!file.starts_with((sdk_root() / "sdk/").native()) ||
          file.starts_with((sdk_root() / "sdk/runtime/").native()));
}

bool Program::is_supplied(Address function) const {
  const Origin origin = origin_of(places(function).back().file);
  return origin == Origin::core || origin == Origin::header;
}

bool Program::calls_by_name(Address site, Address next, Address callee) const {
  // The compiler's own helpers have no declaration, and our libraries no such debug information.
  // Neither an app nor a header keeps the address of a helper in an object.
  const std::string name = name_of(callee);
  const bool is_helper = (is_reserved(name) || name.starts_with("std::_")) && is_library(callee) &&
                         !name.starts_with("std::_Function_") && name != "std::terminate";
  return debug.calls_by_name(site, next) || is_helper ||
         std::ranges::all_of(places(site), [&](const image::SourceLocation& place) {
           return origin_of(place.file) == Origin::core;
         });
}

}  // namespace hinoki::stack
