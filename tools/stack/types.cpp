#include "stack/types.h"

#include <dwarf.h>

#include <algorithm>

namespace hinoki::stack {
namespace {

std::optional<std::int64_t> number_of(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  if (dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number) != 0) return std::nullopt;
  return number;
}

std::span<const Dwarf_Op> location_of(Dwarf_Die entry, unsigned name, Address place) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  const int found =
      dwarf_getlocation_addr(dwarf_attr(&entry, name, &attribute), place, &steps, &count, 1);
  return {steps, found == 1 ? count : 0};
}

/// How much more the variable is than the register, if it is kept that way.
std::optional<std::int32_t> above_register(Dwarf_Die variable, Address place, int number) {
  const auto steps = location_of(variable, DW_AT_location, place);
  if (steps.size() == 1 && steps[0].atom == DW_OP_reg0 + number) return 0;
  const bool is_sum = steps.size() == 2 && steps[0].atom == DW_OP_breg0 + number &&
                      steps[1].atom == DW_OP_stack_value;
  return is_sum ? std::optional(static_cast<std::int32_t>(steps[0].number)) : std::nullopt;
}

/// How far into the variable the load reads, if that is in the frame. `slot` counts as DWARF does.
std::optional<std::int32_t> within_variable(Dwarf_Die variable, const Load& load,
                                            std::optional<std::int32_t> slot) {
  const auto steps = location_of(variable, DW_AT_location, load.site);
  if (steps.size() != 1 || !slot) return std::nullopt;
  const auto start = static_cast<std::int32_t>(steps[0].number);
  if (steps[0].atom == DW_OP_fbreg) return *slot - start;
  return steps[0].atom == DW_OP_breg0 + load.base ? std::optional(load.offset - start)
                                                  : std::nullopt;
}

}  // namespace

void Types::Word::add(const Word& other) {
  pointees.insert(pointees.end(), other.pointees.begin(), other.pointees.end());
  classes.insert(other.classes.begin(), other.classes.end());
  is_doubtful |= other.is_doubtful;
}

std::set<std::string> Types::classes_of(Address function, const Term& term) const {
  const Word word = word_of(function, term, 0);
  return word.is_doubtful || !word.pointees.empty() ? std::set<std::string>{} : word.classes;
}

bool Types::is_function_pointer(Address function, const Term& term) const {
  const Word word = word_of(function, term, 0);
  return word.is_known() && !word.is_doubtful && word.classes.empty() &&
         std::ranges::all_of(word.pointees, [](Dwarf_Die type) {
           return dwarf_tag(&type) == DW_TAG_subroutine_type;
         });
}

Types::Word Types::word_in(Dwarf_Die type, std::int64_t offset) const {
  const int tag = dwarf_tag(&type);
  if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
      tag == DW_TAG_rvalue_reference_type) {
    if (offset != 0) return {};
    const std::optional<Dwarf_Die> pointee = type_of(type);
    return pointee ? Word{{*pointee}, {}} : Word{{}, {}, true};
  }
  if (tag == DW_TAG_array_type) {
    std::optional<Dwarf_Die> item = type_of(type);
    Dwarf_Word size = 0;
    Dwarf_Word whole = 0;
    const bool is_inside = item && dwarf_aggregate_size(&*item, &size) == 0 && size >= 4 &&
                           dwarf_aggregate_size(&type, &whole) == 0 && offset >= 0 &&
                           std::cmp_less(offset, whole);
    return is_inside ? word_in(*item, offset % static_cast<std::int64_t>(size)) : Word{};
  }
  if (tag != DW_TAG_structure_type && tag != DW_TAG_class_type) {
    return {{}, {}, tag == DW_TAG_base_type && offset == 0};
  }

  type = program_.debug.definition_of(type);
  const std::string name = program_.debug.plain_name_of(type);
  const bool is_dynamic = dwarf_hasattr(&type, DW_AT_declaration) != 0
                              ? !name.empty() && classes_.has(name)
                              : dwarf_hasattr(&type, DW_AT_containing_type) != 0;
  if (is_dynamic && offset == 0) return {{}, {name}, name.empty()};
  Word word;
  Dwarf_Die member;
  for (int end = dwarf_child(&type, &member); end == 0; end = dwarf_siblingof(&member, &member)) {
    const std::optional<std::int64_t> start = number_of(member, DW_AT_data_member_location);
    const std::optional<Dwarf_Die> inner =
        start && *start <= offset ? type_of(member) : std::nullopt;
    if (inner) word.add(word_in(*inner, offset - *start));
    // The class was not described as one with virtual functions, yet it points at a table of them.
    const char* const member_name = start == offset ? dwarf_diename(&member) : nullptr;
    word.is_doubtful |=
        member_name != nullptr && std::string_view(member_name).starts_with("_vptr");
  }
  return word;
}

Types::Word Types::word_behind(const Word& pointer, std::int64_t offset) const {
  Word word{{}, {}, pointer.is_doubtful};
  for (const Dwarf_Die& pointee : pointer.pointees) word.add(word_in(pointee, offset));
  return word;
}

Types::Word Types::word_in_variable(Address address) const {
  const image::Symbol* const object = program_.object_at(address);
  const std::optional<Dwarf_Die> variable =
      object != nullptr ? program_.debug.variable_at(object->address) : std::nullopt;
  const std::optional<Dwarf_Die> type = variable ? type_of(*variable) : std::nullopt;
  return type ? word_in(*type, address - object->address) : Word{};
}

Types::Word Types::word_behind_register(Dwarf_Die scope, const Load& load,
                                        std::optional<std::int32_t> slot) const {
  Word word;
  Dwarf_Die child;
  for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) {
      if (dwarf_haspc(&child, load.site) == 1) word.add(word_behind_register(child, load, slot));
    } else if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
      const std::optional<std::int32_t> above = above_register(child, load.site, load.base);
      const std::optional<std::int32_t> within = within_variable(child, load, slot);
      const std::optional<Dwarf_Die> type = type_of(child);
      if (type && above) word.add(word_behind(word_in(*type, 0), load.offset - *above));
      if (type && within) word.add(word_in(*type, *within));
    }
  }
  return word;
}

Types::Word Types::word_in_parameter(Address function, int number) const {
  Dwarf_Die scope = *program_.debug.function_at(function);
  Dwarf_Die child;
  for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const bool is_it = dwarf_tag(&child) == DW_TAG_formal_parameter &&
                       above_register(child, function, number) == 0;
    if (const std::optional<Dwarf_Die> type = is_it ? type_of(child) : std::nullopt) {
      return word_in(*type, 0);
    }
  }
  return {};
}

/// What a term is, before anything was added to it.
Types::Word Types::word_of(Address function, const Term& term, int depth) const {
  const Routine& routine = routines_.at(function);
  constexpr int longest_chain = 6;
  if (depth > longest_chain || !program_.debug.keeps_types(function)) return {};
  if (term.kind == Term::Kind::variable) return word_in_variable(term.id);
  if (term.kind == Term::Kind::load)
    return word_read_by(function, routine.loads[term.id], depth + 1);
  if (term.kind == Term::Kind::parameter && term.id < first_stack_parameter) {
    return word_in_parameter(function, static_cast<int>(term.id));
  }
  const auto call = std::ranges::find(routine.calls, term.id, &Call::site);
  if (term.kind != Term::Kind::result || call == routine.calls.end() || !call->callees ||
      call->callees->size() != 1) {
    return {};
  }
  const std::optional<Dwarf_Die> callee = program_.debug.function_at(*call->callees->begin());
  const std::optional<Dwarf_Die> type =
      callee && program_.debug.keeps_types(*call->callees->begin()) ? type_of(*callee)
                                                                    : std::nullopt;
  return type ? word_in(*type, 0) : Word{};
}

Types::Word Types::word_at(Address function, const Term& address, int depth) const {
  if (!address.is_exact) return {};
  if (address.kind == Term::Kind::link) return word_in_variable(*routines_.constant(address));
  return word_behind(word_of(function, address, depth), address.offset);
}

Types::Word Types::word_read_by(Address function, const Load& load, int depth) const {
  const Routine& routine = routines_.at(function);
  const Dwarf_Die scope = *program_.debug.function_at(function);
  const auto frame_base = location_of(scope, DW_AT_frame_base, load.site);
  const Term* const slot = frame_base.size() == 1 && frame_base[0].atom == DW_OP_call_frame_cfa
                               ? routine.values.only(load.address, Term::Kind::stack)
                               : nullptr;
  Word named;
  if (load.base < other_register) {
    named = word_behind_register(
        scope, load,
        slot != nullptr ? std::optional(slot->offset - program_.cpu.call_bytes) : std::nullopt);
  }
  if (load.base_from &&
      routine.values.only(routine.loads[*load.base_from].address, Term::Kind::stack) != nullptr) {
    named.add(
        word_behind(word_read_by(function, routine.loads[*load.base_from], depth), load.offset));
  }
  // A variable holds the address on every path. A term speaks for one path only.
  Word word = named;
  bool is_complete = true;
  for (const Term& address : routine.terms(load.address)) {
    // A null pointer is not read through.
    if (address.kind == Term::Kind::number && address.id == 0) continue;
    const Word each = word_at(function, address, depth);
    word.add(each);
    is_complete &= each.is_known() || routine.is_reread(address);
  }
  return named.is_known() || is_complete ? word : Word{{}, {}, word.is_doubtful};
}

}  // namespace hinoki::stack
