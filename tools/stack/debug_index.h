// What the debug information says of calls, variables and classes, gathered in one pass.
#pragma once

#include <elfutils/libdw.h>

#include <climits>
#include <map>
#include <string>

#include "stack/vocabulary.h"

namespace hinoki::stack {

/// At most how many words a function takes and gives.
struct Signature {
  int argument_words = INT_MAX;
  int result_words = INT_MAX;
  /// The name of the class that its first parameter points at, if it does.
  std::string subject{};
  bool is_known = false;
};

/// Without typedefs and qualifiers. Nothing for void.
std::optional<Dwarf_Die> type_of(Dwarf_Die entry);
/// After the link has optimised it, a function is described where its source was compiled.
Dwarf_Die as_declared(Dwarf_Die function);
/// The function, or the last of those that are inlined there.
Dwarf_Die innermost_scope(Dwarf_Die function, Address address);

class DebugIndex {
 public:
  explicit DebugIndex(const image::ElfFile& elf);

  /// Whether the compiler knew the callee of the call at `site`, which returns to `next`. Its mark
  /// may stand before a delay slot.
  [[nodiscard]] bool calls_by_name(Address site, Address next) const {
    return named_calls_.upper_bound(site) != named_calls_.upper_bound(next);
  }
  /// For each function, the linker's names of those that are inlined into it. One that other
  /// source files cannot see has only its bare name.
  [[nodiscard]] const std::map<Address, std::set<std::string>>& inlined() const { return inlined_; }
  /// The linker's names of the `std::function::operator()`s that other source files can see.
  [[nodiscard]] const std::set<std::string>& public_wrappers() const { return public_wrappers_; }
  /// The entries of those that have only a bare name.
  [[nodiscard]] std::vector<Dwarf_Die> inlined_locals(Address function) const;
  /// The class of a member of a template for std::function, such as "std::function<void(Tag)>".
  /// Empty for any other.
  [[nodiscard]] std::string wrapper_class_of(Dwarf_Die member) const;
  /// Whether the code comes from a source that was compiled without debug information. The link's
  /// optimiser then still gives it lines, but no names or wrong ones.
  [[nodiscard]] bool has_only_lines(Address function, Address address) const;
  [[nodiscard]] bool has_only_lines_in(Address function) const {
    return with_only_lines_.contains(function);
  }
  /// False if the compiler was free to make one function, or one call, of several that differ only
  /// in their types, or did not describe the types.
  [[nodiscard]] bool keeps_types(Address function) const;
  [[nodiscard]] Signature signature_of(Address function) const;
  [[nodiscard]] std::optional<Dwarf_Die> function_at(Address start) const;
  [[nodiscard]] std::optional<Dwarf_Die> variable_at(Address start) const;
  /// Where it is declared. Empty if that is not known.
  [[nodiscard]] std::string file_of_variable(Address start) const;
  /// A class with virtual functions is described in full in one source file only.
  [[nodiscard]] Dwarf_Die definition_of(Dwarf_Die type) const;
  /// As a rule would spell it, though perhaps without the outer scopes. Empty if it has none.
  [[nodiscard]] std::string plain_name_of(Dwarf_Die type) const;

 private:
  void read_scope(Dwarf_Die* scope, std::optional<Address> function, const std::string& prefix);
  void note_code(Dwarf_Die* entry, Address function);
  void note_class(Dwarf_Die* type, const std::string& name);

  std::map<Address, Dwarf_Die> functions_;
  std::map<Address, Dwarf_Die> variables_;
  std::map<std::string, Dwarf_Die> definitions_;
  std::map<Dwarf_Off, std::string> class_names_;
  Addresses named_calls_;
  std::map<Address, std::set<std::string>> inlined_;
  std::multimap<Address, Dwarf_Die> inlined_locals_;
  std::set<std::string> public_wrappers_;
  std::map<Dwarf_Off, std::string> wrapper_classes_;
  /// For each function, the entries of itself and of what is inlined there that have only lines.
  std::multimap<Address, Dwarf_Die> with_only_lines_;
};

}  // namespace hinoki::stack
