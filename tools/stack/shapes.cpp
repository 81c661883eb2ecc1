#include "stack/shapes.h"

#include <dwarf.h>

namespace hinoki::stack {
namespace {

using Entry = std::optional<Dwarf_Die>;

bool is_indirection(int tag) {
  return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
         tag == DW_TAG_rvalue_reference_type || tag == DW_TAG_ptr_to_member_type;
}

char letter_for(Entry type) {
  if (!type) return 'v';
  const int tag = dwarf_tag(&*type);
  if (tag == DW_TAG_base_type || tag == DW_TAG_enumeration_type) return 'n';
  return is_indirection(tag) ? 'p' : 'c';
}

/// Of a function or a function's type. Empty if it is not known.
std::string shape_of(Dwarf_Die function) {
  std::string shape{letter_for(type_of(function))};
  Dwarf_Die child;
  for (int end = dwarf_child(&function, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_unspecified_parameters || tag == DW_TAG_GNU_formal_parameter_pack) return "";
    if (tag == DW_TAG_formal_parameter) shape += letter_for(type_of(child));
  }
  return shape;
}

/// Without the pointers and references that lead to it.
Entry type_of_child(Entry parent, std::string_view name) {
  Dwarf_Die child;
  for (int end = parent ? dwarf_child(&*parent, &child) : 1; end == 0;
       end = dwarf_siblingof(&child, &child)) {
    const char* const own = dwarf_diename(&child);
    if (own == nullptr || own != name) continue;
    Entry type = type_of(child);
    while (type && is_indirection(dwarf_tag(&*type))) type = type_of(*type);
    return type;
  }
  return std::nullopt;
}

Entry called_type(const Program& program, Address caller, const Call& call) {
  const std::string& file = program.places(call.site).front().file;
  const bool is_comparison = file.ends_with("bits/predefined_ops.h");
  // Where paths meet, one word may be called as either of two types, as in a std::variant.
  const bool is_invoke = file.ends_with("bits/invoke.h") && !call.meeting;
  if ((!is_comparison && !is_invoke) || !program.debug.keeps_types(caller)) return std::nullopt;
  const Dwarf_Die scope =
      as_declared(innermost_scope(*program.debug.function_at(caller), call.site));
  return is_invoke ? type_of_child(scope, "__f")
                   : type_of_child(type_of_child(scope, "this"), "_M_comp");
}

}  // namespace

void keep_fitting(const Program& program, Address caller, const Call& call, Addresses& functions) {
  Entry type = called_type(program, caller, call);
  const std::string wanted =
      type && dwarf_tag(&*type) == DW_TAG_subroutine_type ? shape_of(*type) : "";
  if (wanted.empty()) return;
  std::erase_if(functions, [&](Address function) {
    // A function that a flag has made an alias of has that one's entry.
    if (!program.debug.keeps_types(function) || !program.debug.signature_of(function).is_known)
      return false;
    const std::string shape = shape_of(as_declared(*program.debug.function_at(function)));
    return !shape.empty() && shape != wanted;
  });
}

}  // namespace hinoki::stack
