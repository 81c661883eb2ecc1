#include "stack/wrappers.h"

#include <algorithm>

namespace hinoki::stack {
namespace {

/// Of "std::function<void (int)>::operator()", "void (int)". Empty if the name has another start.
std::string first_argument(const std::string& name, const std::string& start) {
  int brackets = 0;
  for (std::size_t index = start.size(); name.starts_with(start) && index < name.size(); ++index) {
    const char letter = name[index];
    if (brackets == 0 && (letter == ',' || letter == '>')) {
      return name.substr(start.size(), index - start.size());
    }
    brackets += letter == '<' || letter == '(' ? 1 : (letter == '>' || letter == ')' ? -1 : 0);
  }
  return "";
}

std::string signature_in(const std::string& symbol, const std::string& start) {
  return first_argument(image::demangle(symbol.substr(0, symbol.find('.'))), start);
}

}  // namespace

Wrappers::Wrappers(const Program& program) : program_(program) {
  for (const std::string& name : program.debug.public_wrappers()) {
    public_signatures_.insert(signature_in(name, "std::function<"));
  }
}

Addresses Wrappers::invokers(Address function) const {
  Signatures signatures = signatures_in(function, {"operator()"});
  signatures.is_any |= signatures.is_empty();
  return handlers(signatures, "_ZNSt17_Function_handler*9_M_invokeE*");
}

Addresses Wrappers::managers(Address function, const Addresses* callers) const {
  Signatures signatures =
      signatures_in(function, {"function", "~function", "target", "target_type"});
  signatures.is_any |= is_of_base(function) ? callers == nullptr : signatures.is_empty();
  Addresses found = handlers(signatures, "_ZNSt17_Function_handler*10_M_managerE*");
  if (callers != nullptr) found.insert(callers->begin(), callers->end());
  return found;
}

bool Wrappers::is_of_base(Address function) const {
  return program_.name_of(function).starts_with("std::_Function_base::~");
}

Wrappers::Signatures Wrappers::signatures_in(Address function,
                                             const std::vector<std::string>& members) const {
  if (!program_.debug.keeps_types(function)) return {.named = {}, .is_any = true};
  std::vector<std::string> names = program_.functions().at(function).names;
  if (const auto inlined = program_.debug.inlined().find(function);
      inlined != program_.debug.inlined().end()) {
    names.insert(names.end(), inlined->second.begin(), inlined->second.end());
  }
  Signatures signatures;
  for (const std::string& name : names) {
    for (const std::string& member : members) {
      if (name.starts_with("_Z") && name.find("St8function") != std::string::npos &&
          plain_name(name) == "std::function::" + member) {
        signatures.named.insert(signature_in(name, "std::function<"));
      }
      // A member template has no linker's name if only its own argument is local.
      signatures.is_any |= name.starts_with(member + "<");
    }
  }
  for (Dwarf_Die entry : program_.debug.inlined_locals(function)) {
    const char* const name = dwarf_diename(&entry);
    if (name == nullptr || std::ranges::count(members, name) == 0) continue;
    const char* const file = dwarf_decl_file(&entry);
    // A lambda's operator() has no file, and nor has a destructor that the compiler made.
    if (file != nullptr ? !std::string_view(file).ends_with("std_function.h") : name[0] != '~')
      continue;
    signatures.local.insert(
        first_argument(program_.debug.wrapper_class_of(entry), "std::function<"));
  }
  signatures.is_any |= signatures.named.contains("") || signatures.local.contains("");
  return signatures;
}

std::string Wrappers::linkers_signature(Address handler) const {
  std::set<std::string> all;
  for (const std::string& name : program_.functions().at(handler).names) {
    if (name.starts_with("_Z")) all.insert(signature_in(name, "std::_Function_handler<"));
  }
  return all.size() == 1 ? *all.begin() : "";
}

std::string Wrappers::spelt_signature(Address handler) const {
  const std::optional<Dwarf_Die> entry = program_.debug.function_at(handler);
  return entry ? first_argument(program_.debug.wrapper_class_of(*entry), "std::_Function_handler<")
               : "";
}

Addresses Wrappers::handlers(const Signatures& signatures, const std::string& pattern) const {
  Addresses found = program_.functions_named(pattern);
  if (signatures.is_any) return found;
  std::set<std::string> spelt;
  for (const Address handler : found) spelt.insert(spelt_signature(handler));
  // A signature that no handler has may just be spelt in another way there.
  const bool is_any_local = !std::ranges::includes(spelt, signatures.local);
  std::erase_if(found, [&](Address handler) {
    const std::string signature = linkers_signature(handler);
    if (signature.empty() || signatures.named.contains(signature)) return false;
    if (signatures.local.empty() || public_signatures_.contains(signature)) return true;
    const std::string own = spelt_signature(handler);
    return !is_any_local && !own.empty() && !signatures.local.contains(own);
  });
  return found;
}

}  // namespace hinoki::stack
