#include "stack/targets.h"

#include <algorithm>

#include "stack/shapes.h"

namespace hinoki::stack {

Reach Targets::of_call(const Context& context) const {
  if (context.call.callees) return {*context.call.callees};
  const Routine& routine = routines_.at(context.function);
  const Rule* const rule = routines_.rules.of_call(context.call.site);
  // Such a rule lacks the `file` by which its hooks are found where its name does not match.
  if (rule != nullptr && rule->has_hooks() && rule->file.empty() &&
      !program_.needs_rules(program_.places(context.call.site).front().file)) {
    return {{}, false, true};
  }
  if (routine.terms(context.call.target).empty()) {
    return rule != nullptr ? ruled(context, *rule, {Term::Kind::common}) : Reach{{}, false, true};
  }
  Reach reach;
  for (const Term& term : terms_of(context, context.call.target)) {
    Reach own = rule != nullptr ? ruled(context, *rule, term) : unruled(context, term);
    if (own.is_open && is_one_pointer(context)) {
      keep_fitting(program_, context.function, context.call, own.functions);
    }
    reach.add(own);
    if (rule == nullptr && own.is_open) {
      for (const Rule* const missed : routines_.rules.of_file_at(context.call.site)) {
        reach.add(ruled(context, *missed, term));
      }
    }
    if (term.kind == Term::Kind::load && !routine.is_reread(term)) {
      reach.add(of_merged_calls(context, rule, term));
    }
  }
  return reach;
}

/// The compiler may have made one call of two, and the debug information then tells of only one.
/// Each still has its own load, or paths meet.
Reach Targets::of_merged_calls(const Context& context, const Rule* rule, const Term& term) const {
  const Routine& routine = routines_.at(context.function);
  const Address load = routine.loads[term.id].site;
  const Rule* const loads_rule = routines_.rules.of_call(load);
  Reach reach;
  if (loads_rule != rule && loads_rule != nullptr) reach.add(ruled(context, *loads_rule, term));
  const auto is_own_load = [&](const Term& each) { return !routine.is_reread(each); };
  const bool is_one_of_several =
      std::ranges::count_if(routine.terms(context.call.target), is_own_load) > 1;
  const bool is_load_merged = may_be_merged(context, term);
  if ((!is_one_of_several && !is_load_merged) ||
      program_.origin_of(program_.places(load).back().file) == Origin::core) {
    return reach;
  }
  if (rule != nullptr && !rule->users_folder && (loads_rule == nullptr || is_load_merged)) {
    reach.add(unruled(context, term));
  }
  // A std::function leaves other traces, such as its test for being empty. A coroutine leaves none.
  std::set<const Rule*> traced;
  for (const Load& each : routine.loads) traced.merge(routines_.rules.possible_at(each.site));
  for (const Call& each : routine.calls) traced.merge(routines_.rules.possible_at(each.site));
  for (const Rule* const each : traced) reach.add(ruled(context, *each, term));
  if (is_load_merged && !overriders(context, term))
    reach.add({coroutines_in(slots_of(context, term))});
  return reach;
}

/// A coroutine's frame starts with the two functions that resume it and destroy it.
Addresses Targets::coroutines_in(const Slots& slots) const {
  Addresses found;
  for (const auto& [offset, pattern] : {std::pair{0, "*.actor"}, std::pair{4, "*.destroy"}}) {
    if (slots.is_any || slots.offsets.empty() || slots.offsets.contains(offset)) {
      found.merge(Addresses(program_.functions_named(pattern)));
    }
  }
  return found;
}

/// The libraries let no other function change a parameter that they keep in their frame.
std::vector<Term> Targets::terms_of(const Context& context, Value value) const {
  const Routine& routine = routines_.at(context.function);
  std::vector<Term> terms = routine.terms(value);
  if (std::ranges::count(terms, Term::Kind::parameter, &Term::kind) != 0 &&
      program_.is_library(context.function)) {
    std::erase_if(terms, [&](const Term& term) { return routine.is_reread(term); });
  }
  return terms;
}

/// Whether the call is not made of two that each had their own pointer.
bool Targets::is_one_pointer(const Context& context) const {
  const Routine& routine = routines_.at(context.function);
  std::vector<Term> terms = routine.terms(context.call.target);
  if (std::erase_if(terms, [&](const Term& each) { return routine.is_reread(each); }) > 1)
    return false;
  return terms.empty() || (terms.size() == 1 && (terms[0].kind != Term::Kind::load ||
                                                 !may_be_merged(context, terms[0])));
}

bool Targets::may_be_merged(const Context& context, const Term& term) const {
  const Routine& routine = routines_.at(context.function);
  const Load& load = routine.loads[term.id];
  const auto is_own = [&](const Term& each) { return !routine.is_reread(each) && !each.is_index; };
  return context.call.meeting && load.site >= *context.call.meeting &&
         load.site < context.call.site &&
         std::ranges::count_if(routine.terms(load.address), is_own) > 1;
}

Reach Targets::of_argument(const Context& context, Value value) const {
  Reach reach;
  reach.is_lost = value == Value::nothing;

  for (const Term& term : terms_of(context, value)) {
    reach.add(unruled(context, term));
  }
  return reach;
}

/// What the term is known to hold, without what it may have fetched from common memory.
Reach Targets::followed(const Context& context, const Term& term) const {
  if (term.kind == Term::Kind::parameter) {
    const auto bound = context.bindings.find(static_cast<int>(term.id));
    if (bound != context.bindings.end()) return bound->second;
  }
  if (term.kind == Term::Kind::variable && term.is_exact && program_.is_constant(term.id) &&
      program_.links().contains(term.id)) {
    return flows_.of(context.function, {Term::Kind::link, term.id});
  }
  return flows_.of(context.function, term);
}

Reach Targets::unruled(const Context& context, const Term& term) const {
  Reach reach = followed(context, term);
  if (!reach.is_open ||
      (term.kind == Term::Kind::parameter && context.bindings.contains(term.id))) {
    return reach;
  }
  // The SDK and the C library call hooks, so there a call needs its rule.
  if (program_.needs_rules(program_.places(context.call.site).front().file)) {
    return {{}, false, true};
  }
  if (const std::optional<Addresses> functions = overriders(context, term))
    return {*functions, true};
  reach.add({flows_.callbacks()});
  const Slots slots = slots_of(context, term);
  if (!types_.is_function_pointer(context.function, term)) reach.add({in_slots(slots, "*")});

  // A coroutine resumes the one that it hands over to by the first word of that one's frame.
  if (program_.name_of(context.function).ends_with(".actor") &&
      (slots.is_any || slots.offsets.contains(0) || slots.offsets.empty())) {
    reach.add({program_.functions_named("*.actor")});
  }
  return reach;
}

Reach Targets::ruled(const Context& context, const Rule& rule, const Term& term) const {
  Reach reach;
  // What a rule's names miss is still reached.
  if (!rule.users_folder && (!rule.calls->empty() || term.kind != Term::Kind::parameter)) {
    reach.functions = followed(context, term).functions;
  }
  if (rule.has_hooks() && program_.needs_rules(program_.places(context.call.site).front().file)) {
    reach.add({flows_.strays()});
  }
  for (const CallTarget& target : *rule.calls) {
    Reach more;
    switch (target.kind) {
      case CallTarget::Kind::function:
        more.functions = program_.functions_named(target.pattern);
        break;
      case CallTarget::Kind::table:
        for (const Program::Pointer& pointer : program_.pointers()) {
          if (target.holds(pointer)) more.functions.insert(pointer.to);
        }
        break;
      case CallTarget::Kind::argument:
        more = flows_.argument(target.pattern, target.number);
        more.is_open |= rule.users_folder && program_.has_undescribed_code();
        break;
      case CallTarget::Kind::any_callback:
        more.is_open = true;
        break;
      case CallTarget::Kind::virtual_function:
        // The runtime calls these only on what was thrown, which has it even under -fno-rtti.
        more.functions = in_slots(slots_of(context, term), target.pattern,
                                  !rule.users_folder && (target.pattern.ends_with("type_info") ||
                                                         target.pattern == "std::exception"));
        break;
      case CallTarget::Kind::own_virtual_function: {
        const std::string caller = plain_name(program_.places(context.call.site).front().function);
        const std::string owner = caller.substr(0, caller.rfind("::"));
        more.functions = in_slots(slots_of(context, term), owner, owner.ends_with("type_info"));
      } break;
      case CallTarget::Kind::own_argument:
        reach.add(unruled(context, term));
        break;
      case CallTarget::Kind::callback_for:
        for (const Address callback : flows_.callbacks()) {
          const Signature signature = program_.debug.signature_of(callback);
          const bool is_undescribed = !signature.is_known && !program_.is_library(callback);
          if (signature.subject == target.pattern || is_undescribed)
            more.functions.insert(callback);
        }
        break;
      case CallTarget::Kind::invoker:
        more.functions = wrappers_.invokers(context.function);
        break;
      case CallTarget::Kind::manager:
        more.functions = managers(context);
        break;
    }
    if (more.is_open) more.add({flows_.callbacks()});
    reach.add(more);
  }
  return reach;
}

/// If the term is certain to be a virtual function, those of its class's family.
std::optional<Addresses> Targets::overriders(const Context& context, const Term& term) const {
  if (term.kind != Term::Kind::load) return std::nullopt;
  const Routine& routine = routines_.at(context.function);
  std::optional<Addresses> found;
  for (const Term& table : routine.terms(routine.loads[term.id].address)) {
    const std::set<std::string> names = types_.classes_of(context.function, table);
    if (names.empty() || !table.is_exact) return std::nullopt;
    if (!found) found.emplace();
    for (const std::string& name : names) {
      for (const std::string& base : classes_.bases_of(name)) {
        found->merge(classes_.functions(table.offset, base));
      }
    }
  }
  return found;
}

Targets::Slots Targets::slots_of(const Context& context, const Term& term) const {
  const Routine& routine = routines_.at(context.function);
  Slots slots;
  if (term.kind == Term::Kind::variable) {
    slots.is_any = Classes::is_table(program_.object_at(term.id));
  }
  slots.is_any |= term.kind == Term::Kind::common;
  if (term.kind != Term::Kind::load) return slots;
  for (const Term& base : routine.terms(routine.loads[term.id].address)) {
    // No function takes or returns a pointer to such a table, unless the compiler has altered it.
    const bool is_altered = !program_.is_function(context.function) ||
                            program_.functions().at(context.function).is_clone;
    if (base.kind == Term::Kind::link) {
      const Address start = program_.links().at(base.id).to;
      if (!Classes::is_table(program_.object_at(start))) continue;
      // The linker's address is where objects point, unless the compiler has added to it.
      const bool is_start = base.is_exact && start == program_.object_at(start)->address + 8;
      if (is_start) slots.offsets.insert(base.offset);
      slots.is_any |= !is_start;
    } else if (base.kind == Term::Kind::load || base.kind == Term::Kind::variable ||
               base.kind == Term::Kind::common ||
               (base.kind == Term::Kind::parameter && is_altered)) {
      if (base.is_exact) slots.offsets.insert(base.offset);
      slots.is_any |= !base.is_exact && !base.is_index;
    }
  }
  return slots;
}

Addresses Targets::in_slots(const Slots& slots, const std::string& base,
                            bool has_type_information) const {
  if (slots.is_any) return classes_.functions(std::nullopt, base, has_type_information);
  Addresses found;
  for (const std::int32_t offset : slots.offsets) {
    found.merge(classes_.functions(offset, base, has_type_information));
  }
  return found;
}

Addresses Targets::managers(const Context& context) const {
  const auto callers = context.bindings.find(bound_managers);
  return wrappers_.managers(
      context.function, callers != context.bindings.end() ? &callers->second.functions : nullptr);
}

Bindings Targets::implied_by_call(const Context& context, Address callee) const {
  if (!wrappers_.is_of_base(callee)) return {};
  return {{bound_managers, {managers(context)}}};
}

}  // namespace hinoki::stack
