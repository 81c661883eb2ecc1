#include "stack/debug_index.h"

#include <dwarf.h>

#include "stack/names.h"
#include "support/text.h"

namespace hinoki::stack {
namespace {

/// Nothing for a declaration, or for a function that the linker discarded and so put at 0.
std::optional<Address> start_of(Dwarf_Die* function) {
  Dwarf_Addr base = 0;
  Dwarf_Addr low = 0;
  Dwarf_Addr high = 0;
  if (dwarf_ranges(function, 0, &base, &low, &high) <= 0 || low <= 1) return std::nullopt;
  return low & ~1U;
}

std::optional<Address> address_of(Dwarf_Die* variable) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  const bool is_static =
      dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &attribute), &steps, &count) == 0 &&
      count == 1 && steps[0].atom == DW_OP_addr;
  return is_static ? std::optional<Address>(steps[0].number) : std::nullopt;
}

std::optional<Dwarf_Die> entry_at(const std::map<Address, Dwarf_Die>& entries, Address start) {
  const auto found = entries.find(start);
  return found != entries.end() ? std::optional(found->second) : std::nullopt;
}

/// The last option with one of these starts that the entry's source was compiled with.
std::string last_option(Dwarf_Die entry, const std::vector<std::string>& starts) {
  Dwarf_Die unit;
  Dwarf_Attribute attribute;
  const char* const producer = dwarf_formstring(
      dwarf_attr(dwarf_diecu(&entry, &unit, nullptr, nullptr), DW_AT_producer, &attribute));
  std::string last;
  for (const std::string& word : split(producer != nullptr ? producer : "", ' ')) {
    for (const std::string& start : starts) last = word.starts_with(start) ? word : last;
  }
  return last;
}

bool is_made_by_link(Dwarf_Die entry) {
  Dwarf_Die unit;
  Dwarf_Attribute attribute;
  const char* const producer = dwarf_formstring(
      dwarf_attr(dwarf_diecu(&entry, &unit, nullptr, nullptr), DW_AT_producer, &attribute));
  return producer != nullptr && std::string_view(producer).starts_with("GNU GIMPLE");
}

std::optional<Dwarf_Die> inlined_at(Dwarf_Die scope, Address address) {
  Dwarf_Die child;
  for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    if (dwarf_tag(&child) != DW_TAG_inlined_subroutine) {
      if (const std::optional<Dwarf_Die> found = inlined_at(child, address)) return found;
    } else if (dwarf_haspc(&child, address) == 1) {
      return child;
    }
  }
  return std::nullopt;
}

bool is_innermost(Dwarf_Die scope, Address address) {
  return dwarf_haspc(&scope, address) == 1 && !inlined_at(scope, address);
}

std::string_view linkage_name(Dwarf_Die* entry) {
  Dwarf_Attribute attribute;
  const char* const name =
      dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_linkage_name, &attribute));
  return name != nullptr ? name : "";
}

int words_in(std::optional<Dwarf_Die> type) {
  constexpr int many = 64;
  Dwarf_Word size = 0;
  if (!type) return 0;
  if (dwarf_tag(&*type) == DW_TAG_ptr_to_member_type || dwarf_aggregate_size(&*type, &size) != 0)
    return many;
  // One that is wider than a word may skip a register.
  return size <= 4 ? 1 : many;
}

}  // namespace

Dwarf_Die as_declared(Dwarf_Die function) {
  Dwarf_Attribute attribute;
  while (dwarf_formref_die(dwarf_attr(&function, DW_AT_abstract_origin, &attribute), &function) !=
         nullptr) {
  }
  return function;
}

Dwarf_Die innermost_scope(Dwarf_Die function, Address address) {
  while (const std::optional<Dwarf_Die> inner = inlined_at(function, address)) function = *inner;
  return function;
}

std::optional<Dwarf_Die> type_of(Dwarf_Die entry) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  const bool has_type =
      dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) != nullptr;
  return has_type && dwarf_peel_type(&type, &type) == 0 ? std::optional(type) : std::nullopt;
}

bool DebugIndex::keeps_types(Address function) const {
  const std::optional<Dwarf_Die> entry = function_at(function);
  if (!entry || with_only_lines_.contains(function)) return false;
  // The link's optimiser makes up types for these, in which no class has virtual functions.
  if (!last_option(as_declared(*entry), {"-g1", "-ggdb1"}).empty()) return false;
  const auto is_off = [&](const std::string& option) {
    return last_option(as_declared(*entry), {"-f" + option, "-fno-" + option}) == "-fno-" + option;
  };
  const auto inlined = inlined_.find(function);
  const bool has_cxx = !last_option(as_declared(*entry), {"C++"}).empty() ||
                       (inlined != inlined_.end() &&
                        std::ranges::any_of(inlined->second, [](const std::string& name) {
                          return name.starts_with("_Z");
                        }));
  return is_off("ipa-icf") && (!has_cxx || (is_off("crossjumping") && is_off("tree-tail-merge")));
}

std::vector<Dwarf_Die> DebugIndex::inlined_locals(Address function) const {
  std::vector<Dwarf_Die> entries;
  const auto [first, last] = inlined_locals_.equal_range(function);
  for (auto each = first; each != last; ++each) entries.push_back(each->second);
  return entries;
}

std::string DebugIndex::wrapper_class_of(Dwarf_Die member) const {
  Dwarf_Attribute attribute;
  member = as_declared(member);
  dwarf_formref_die(dwarf_attr(&member, DW_AT_specification, &attribute), &member);
  const auto found = wrapper_classes_.find(dwarf_dieoffset(&member));
  return found != wrapper_classes_.end() ? found->second : "";
}

bool DebugIndex::has_only_lines(Address function, Address address) const {
  const auto [first, last] = with_only_lines_.equal_range(function);
  return std::any_of(first, last,
                     [&](const auto& each) { return is_innermost(each.second, address); });
}

Signature DebugIndex::signature_of(Address function) const {
  std::optional<Dwarf_Die> entry = function_at(function);
  if (!entry) return {};
  Dwarf_Die declared = as_declared(*entry);
  if (last_option(declared, {"-g"}) != "-g" || is_made_by_link(declared)) return {};

  std::optional<Dwarf_Die> result = type_of(declared);
  const int tag = result ? dwarf_tag(&*result) : 0;
  // A class may be returned through a hidden pointer, and a constructor may return `this`.
  const bool is_class =
      tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
  Signature signature{0, is_class ? 2 : words_in(result)};
  if (!result && dwarf_hasattr_integrate(&declared, DW_AT_object_pointer) != 0)
    signature.result_words = 1;
  signature.is_known = true;
  if (signature.result_words > 1) ++signature.argument_words;
  Dwarf_Die child;
  for (int end = dwarf_child(&declared, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const int kind = dwarf_tag(&child);
    if (kind == DW_TAG_unspecified_parameters || kind == DW_TAG_GNU_formal_parameter_pack) {
      signature.argument_words = INT_MAX;
      break;
    }
    if (kind != DW_TAG_formal_parameter) continue;
    const std::optional<Dwarf_Die> type = type_of(child);
    if (std::optional<Dwarf_Die> pointee =
            type && signature.argument_words == 0 ? type_of(*type) : std::nullopt) {
      const char* const name = dwarf_diename(&*pointee);
      if (name != nullptr) signature.subject = name;
    }
    signature.argument_words += std::max(words_in(type), 1);
  }
  return signature;
}

DebugIndex::DebugIndex(const image::ElfFile& elf) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(elf.dwarf(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    read_scope(&unit, std::nullopt, "");
  }
}

void DebugIndex::read_scope(Dwarf_Die* scope, std::optional<Address> function,
                            const std::string& prefix) {
  Dwarf_Die child;
  for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    Dwarf_Attribute attribute;
    Dwarf_Addr next = 0;
    if (function && tag == DW_TAG_call_site && dwarf_hasattr(&child, DW_AT_call_origin) != 0 &&
        dwarf_formaddr(dwarf_attr(&child, DW_AT_call_return_pc, &attribute), &next) == 0) {
      named_calls_.insert(next);
    } else if (function && tag == DW_TAG_inlined_subroutine) {
      const char* const bare_name = dwarf_diename(&child);
      const std::string_view name = linkage_name(&child);
      inlined_[*function].emplace(name.empty() && bare_name != nullptr ? bare_name : name);
      if (name.empty()) inlined_locals_.emplace(*function, child);
      note_code(&child, *function);
    } else if (tag == DW_TAG_subprogram && linkage_name(&child).starts_with("_ZNKSt8functionI")) {
      public_wrappers_.emplace(linkage_name(&child));
    } else if (tag == DW_TAG_variable) {
      if (const std::optional<Address> address = address_of(&child)) variables_[*address] = child;
    }

    if (tag == DW_TAG_subprogram && (prefix.starts_with("::std::function<") ||
                                     prefix.starts_with("::std::_Function_handler<"))) {
      wrapper_classes_[dwarf_dieoffset(&child)] = prefix.substr(2);
    }

    const bool is_class = tag == DW_TAG_class_type || tag == DW_TAG_structure_type;
    if (!is_class && dwarf_haschildren(&child) == 0 && tag != DW_TAG_subprogram) continue;
    const char* const own_name =
        is_class || tag == DW_TAG_namespace ? dwarf_diename(&child) : nullptr;
    // What has no name is unlike anything in another source file.
    const std::string name = own_name != nullptr ? prefix + "::" + own_name
                                                 : fmt::format("{}#", dwarf_dieoffset(&child));
    if (is_class) note_class(&child, name);
    const std::optional<Address> start = tag == DW_TAG_subprogram ? start_of(&child) : function;
    if (tag == DW_TAG_subprogram && start) {
      functions_.emplace(*start, child);
      note_code(&child, *start);
    }
    read_scope(&child, start, name);
  }
}

void DebugIndex::note_code(Dwarf_Die* entry, Address function) {
  if (is_made_by_link(as_declared(*entry))) with_only_lines_.emplace(function, *entry);
}

void DebugIndex::note_class(Dwarf_Die* type, const std::string& name) {
  const bool is_dynamic = dwarf_hasattr(type, DW_AT_containing_type) != 0;
  if (is_dynamic) definitions_.emplace(name, *type);
  if (is_dynamic || dwarf_hasattr(type, DW_AT_declaration) != 0)
    class_names_[dwarf_dieoffset(type)] = name;
}

std::string DebugIndex::plain_name_of(Dwarf_Die type) const {
  const auto found = class_names_.find(dwarf_dieoffset(&type));
  if (found == class_names_.end() || found->second.ends_with('#')) return "";
  return plain_name(found->second.substr(found->second.find("::") + 2));
}

std::optional<Dwarf_Die> DebugIndex::function_at(Address start) const {
  return entry_at(functions_, start);
}

std::optional<Dwarf_Die> DebugIndex::variable_at(Address start) const {
  return entry_at(variables_, start);
}

std::string DebugIndex::file_of_variable(Address start) const {
  std::optional<Dwarf_Die> variable = variable_at(start);
  const char* const name = variable ? dwarf_decl_file(&*variable) : nullptr;
  return name != nullptr ? name : "";
}

Dwarf_Die DebugIndex::definition_of(Dwarf_Die type) const {
  if (dwarf_hasattr(&type, DW_AT_declaration) == 0) return type;
  const auto name = class_names_.find(dwarf_dieoffset(&type));
  const auto found =
      name != class_names_.end() ? definitions_.find(name->second) : definitions_.end();
  return found != definitions_.end() ? found->second : type;
}

}  // namespace hinoki::stack
