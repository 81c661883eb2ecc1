#include "stack/flows.h"

#include <algorithm>

namespace hinoki::stack {

void Reach::add(const Reach& other) {
  functions.insert(other.functions.begin(), other.functions.end());
  is_open |= other.is_open;
  is_lost |= other.is_lost;
}

Flows::Flows(Routines& routines)
    : routines_(routines), program_(routines.program), rules_(routines.rules) {
  for (const auto& [address, function] : program_.functions()) {
    if (function.size != 0) routines_.at(address);
  }
  find_private_variables();
  for (const auto& [address, routine] : routines_.all()) note_routine(address, routine);
  note_data();
  note_results();
  sort_common();
}

void Flows::find_private_variables() {
  Addresses unread;
  for (const auto& [place, link] : program_.links()) unread.insert(place);
  Addresses exposed;
  const auto expose = [&](const image::Reference& link, std::int32_t offset) {
    for (const Address address : {link.to, link.to + offset, link.symbol}) {
      const image::Symbol* const object = program_.object_at(address);
      if (object != nullptr) exposed.insert(object->address);
    }
  };
  for (const auto& [address, each] : routines_.all()) {
    const Routine& routine = each;
    const auto expose_all = [&](Value value) {
      for (const Term& term : routine.terms(value)) {
        if (term.kind == Term::Kind::link) expose(program_.links().at(term.id), term.offset);
      }
    };
    for (const Load& load : routine.loads) expose_all(load.address);
    for (const Store& store : routine.stores) {
      if (routine.values.only(store.address, Term::Kind::link) == nullptr)
        expose_all(store.address);
      expose_all(store.value);
    }
    for (const Call& call : routine.calls) {
      for (const auto& [number, value] : call.arguments) expose_all(value);
    }
    for (int number = 0; number < routine.result_words; ++number)
      expose_all(routine.results[number]);
    if (!routine.problem.empty() && !program_.is_supplied(address)) continue;
    for (const auto& [place, instruction] : routine.links) {
      unread.erase(place);
      readers_.emplace(place, instruction);
    }
  }
  Addresses mentioned;
  for (const auto& [place, link] : program_.links()) {
    const image::Symbol* const object = program_.object_at(link.to);
    // Code may reach a local array from an address that lies before it, in another variable.
    if (unread.contains(place) || (object != nullptr && object->size != 4 && link.names_section)) {
      expose(link, 0);
    }
    if (object != nullptr) mentioned.insert(object->address);
  }
  // Those in other sections may be reached from the linker's marks.
  for (const char* const name : {".data", ".bss", ".rodata"}) {
    const image::Section* const section = program_.elf.find_section(name);
    for (const Address address : mentioned) {
      if (section != nullptr && address - section->address < section->size &&
          !exposed.contains(address) && !Classes::is_table(program_.object_at(address))) {
        private_variables_.insert(address);
      }
    }
  }
  for (const Address place : unread) {
    if (program_.is_in_function(place) &&
        !rules_.of(program_.elf.function_at(place)->address).switches_stacks)
      inflows_[{}].push_back({0, {Term::Kind::link, place}});
  }
}

std::optional<Flows::Holder> Flows::variable_at(Address address) const {
  const image::Symbol* const object = program_.object_at(address);
  if (object == nullptr || !private_variables_.contains(object->address)) return std::nullopt;
  return Holder{Holder::Kind::variable, object->address};
}

bool Flows::is_left_over(Address function, const Term& term) const {
  return term.kind == Term::Kind::parameter && !routines_.at(function).may_be_given(term.id);
}

void Flows::note_flow(const Holder& holder, Address function, Value value) {
  // It holds a number that no one knows.
  if (value == Value::nothing) inflows_[holder].push_back({function, {.id = 1, .is_exact = false}});
  for (const Term& term : routines_.at(function).terms(value)) {
    if (!is_left_over(function, term)) inflows_[holder].push_back({function, term});
  }
}

void Flows::note_routine(Address function, const Routine& routine) {
  for (const Store& store : routine.stores) {
    const Term* const link = routine.values.only(store.address, Term::Kind::link);
    const auto variable = link != nullptr ? variable_at(*routines_.constant(*link)) : std::nullopt;
    const bool is_whole = store.size == 4;
    if (variable) note_flow(*variable, function, store.value);
    if (variable && !is_whole) inflows_[*variable].push_back({function, {Term::Kind::common}});
    if (!variable || !is_whole) note_flow({}, function, store.value);
  }
  for (const Call& call : routine.calls) {
    const Addresses callees = call.callees.value_or(Addresses{});
    if (call.is_blind) pointed_at_.insert(callees.begin(), callees.end());
    for (const auto& [number, value] : call.arguments) {
      // The SDK passes no function its own address, though the register may be one for arguments.
      const bool is_just_target =
          value == call.target && program_.origin_at(call.site) == Origin::core;
      if (call.is_blind && !is_just_target) note_flow({}, function, value);
      for (const Address callee : callees) {
        if (callee == function && rules_.of(callee).keeps_no_argument) continue;
        note_flow({Holder::Kind::parameter, callee, number}, function, value);
      }
    }
  }
}

void Flows::note_data() {
  for (const Program::Pointer& pointer : program_.pointers()) {
    pointed_at_.insert(pointer.to);
    const auto has_table = [&](const Rule& rule) {
      return !rule.users_folder && rule.calls &&
             std::ranges::any_of(*rule.calls,
                                 [&](const auto& each) { return each.holds(pointer); });
    };
    if (Classes::is_table(program_.object_at(pointer.from))) {
      if (program_.is_function(pointer.to)) in_known_tables_.insert(pointer.to);
      continue;
    }
    const std::optional<Holder> variable = variable_at(pointer.from);
    const bool is_in_table = std::ranges::any_of(rules_.all(), has_table);
    if (is_in_table) in_known_tables_.insert(pointer.to);
    if (is_in_table && !variable) continue;
    inflows_[variable.value_or(Holder{})].push_back({0, {Term::Kind::link, pointer.from}});
  }
  for (const Address address : private_variables_) {
    const auto number = static_cast<std::int32_t>(program_.elf.word_at(address).value_or(0));
    if (program_.object_at(address)->size == 4 && !program_.links().contains(address)) {
      Values values;
      inflows_[*variable_at(address)].push_back({0, values.terms(values.number(number))[0]});
    }
  }
}

/// A caller that knows the callee has taken over the plain addresses that it returns.
void Flows::note_results() {
  const auto note_pointed_at = [&](const Term& term) {
    if (term.kind != Term::Kind::link) return;
    pointed_at_.insert(program_.code_address(program_.links().at(term.id).to));
  };
  for (const auto& [holder, inflows] : inflows_) {
    for (const Inflow& inflow : inflows) note_pointed_at(inflow.term);
  }
  for (const auto& [address, routine] : routines_.all()) {
    for (int number = 0; number < routine.result_words; ++number) {
      std::ranges::for_each(routine.terms(routine.results[number]), note_pointed_at);
    }
    for (const Call& call : routine.calls) {
      if (!call.callees) std::ranges::for_each(routine.terms(call.target), note_pointed_at);
    }
  }
  for (const auto& [address, routine] : routines_.all()) {
    for (int number = 0; number < routine.result_words; ++number) {
      for (const Term& term : routine.terms(routine.results[number])) {
        const bool is_taken_over =
            term.kind == Term::Kind::link
                ? term.is_exact && !pointed_at_.contains(address)
                : term.kind == Term::Kind::parameter && term.id < first_stack_parameter;
        if (!is_taken_over) inflows_[{}].push_back({address, term});
      }
    }
  }
}

void Flows::sort_common() {
  // What these parameters are given goes to the SDK's own calls and nowhere else.
  std::set<Holder> kept;
  std::vector<std::string> named;
  for (const Rule& rule : rules_.all()) {
    if (rule.users_folder) continue;
    for (const CallTarget& target : rule.calls.value_or(std::vector<CallTarget>{})) {
      if (target.kind == CallTarget::Kind::function) named.push_back(target.pattern);
      if (target.kind != CallTarget::Kind::argument) continue;
      for (const Holder& holder : parameters_named(target.pattern, target.number)) {
        if (program_.is_supplied(holder.address) && !rules_.of(holder.address).is_handed_out &&
            !program_.functions().at(holder.address).is_clone) {
          kept.insert(holder);
        }
      }
    }
  }
  for (const auto& [holder, inflows] : inflows_) {
    if (holder.kind == Holder::Kind::parameter && rules_.of(holder.address).keeps_no_argument) {
      kept.insert(holder);
    }
  }
  Leaves leaves;
  collect(Holder{}, leaves, kept);
  for (const Address place : leaves.links) {
    const Address address = program_.code_address(program_.links().at(place).to);
    if (!program_.is_function(address)) continue;
    // The linker's marks are labels too.
    if (program_.size_of(address) == 0 &&
        (program_.is_supplied(address) || program_.name_of(address).starts_with("hinoki_"))) {
      continue;
    }
    if (is_hook(address, place, named)) continue;
    callbacks_.insert(address);
    if (is_taken_by_sdk(address, place) && !rules_.of(address).is_handed_out &&
        !is_passed_or_typed(address)) {
      strays_.insert(address);
    }
  }
}

bool Flows::is_taken_by_sdk(Address function, Address place) const {
  const auto is_sdks = [&](const image::SourceLocation& each) {
    return program_.origin_of(each.file) == Origin::core || program_.needs_rules(each.file);
  };
  const auto [first, last] = readers_.equal_range(place);
  if (first == last) return !may_be_apps(place) && is_sdks(program_.places(function).back());
  return is_read_by_core(place) || std::all_of(first, last, [&](const auto& reader) {
           return std::ranges::all_of(program_.places(reader.second), is_sdks);
         });
}

/// Whether a rule of the SDK reaches the function as an argument, or by its type.
bool Flows::is_passed_or_typed(Address function) const {
  const auto reaches = [&](const CallTarget& target) {
    if (target.kind == CallTarget::Kind::argument) {
      return argument(target.pattern, target.number).functions.contains(function);
    }
    return target.kind == CallTarget::Kind::callback_for &&
           program_.debug.signature_of(function).subject == target.pattern;
  };
  return std::ranges::any_of(rules_.all(), [&](const Rule& rule) {
    return !rule.users_folder && rule.calls && std::ranges::any_of(*rule.calls, reaches);
  });
}

/// `place` is where its address was taken, and `named` what the SDK's rules call.
bool Flows::is_hook(Address function, Address place, const std::vector<std::string>& named) const {
  const std::vector<std::string>& names = program_.functions().at(function).names;
  const auto is_generated = [](const std::string& name) {
    return name.ends_with(".actor") || name.ends_with(".destroy") ||
           name.starts_with("hinoki_case_") || name.starts_with("__static_initialization_");
  };
  if (std::ranges::any_of(names, is_generated)) return true;
  // The link may copy a task's entry from its table into the kernel's code, and the library
  // compares a virtual function with the one that it expects.
  if (is_read_by_core(place) && in_known_tables_.contains(function)) return true;
  const Rule& rule = rules_.of(function);
  const auto is_named = [&](const std::string& name) { return any_matches(named, name); };
  // Where a call goes through a register, the library leaves the address lying about.
  if (is_read_by_core(place) && is_only_called(function, place)) return true;
  if (!rule.is_internal &&
      (std::ranges::none_of(names, is_named) || !program_.is_supplied(function))) {
    return false;
  }
  if (rule.is_handed_out) return false;
  if (!rule.is_public) return rule.is_internal || !may_be_apps(place);
  const image::Symbol* const object = program_.object_at(place);
  return is_read_by_core(place) ||
         (object != nullptr && plain_name(object->name).starts_with("__"));
}

/// Code that is inlined into the app's may have got the address as an argument.
bool Flows::is_read_by_core(Address place) const {
  const auto is_in_core = [&](const auto& reader) {
    for (const image::SourceLocation& each : program_.places(reader.second)) {
      if (program_.origin_of(each.file) != Origin::core) return false;
      // These copy a task's entry from its table, and take nothing but an ID.
      if (any_matches({"act_tsk", "iact_tsk", "ter_tsk", "ext_tsk"}, plain_name(each.function)))
        break;
    }
    return true;
  };
  const auto [first, last] = readers_.equal_range(place);
  return first != last && std::all_of(first, last, is_in_core);
}

/// Whether the address at `place` may be in the app's code or data.
bool Flows::may_be_apps(Address place) const {
  const auto is_apps = [](Origin origin) {
    return origin == Origin::app || origin == Origin::unknown;
  };
  if (const auto [first, last] = readers_.equal_range(place); first != last) {
    return std::any_of(first, last, [&](const auto& reader) {
      return is_apps(program_.origin_at(reader.second));
    });
  }
  const image::Symbol* const object = program_.object_at(place);
  if (object == nullptr || plain_name(object->name).starts_with("__")) return false;
  const std::string file = program_.debug.file_of_variable(object->address);
  return file.empty() ? program_.has_undescribed_code()
                      : is_apps(program_.origin_of(fs::path(file).lexically_normal()));
}

/// No function of the library both calls another by name and hands out its address.
bool Flows::is_only_called(Address function, Address place) const {
  const image::Symbol* const caller = program_.elf.function_at(readers_.find(place)->second);
  return caller != nullptr && program_.is_supplied(caller->address) &&
         std::ranges::any_of(routines_.at(caller->address).calls, [&](const Call& call) {
           return call.callees && call.callees->contains(function);
         });
}

std::vector<Flows::Holder> Flows::parameters_named(const std::string& pattern, int index) const {
  const Cpu& cpu = program_.cpu;
  const int number = index < cpu.argument_count
                         ? cpu.first_argument + index
                         : first_stack_parameter + index - cpu.argument_count;
  std::vector<Holder> holders;
  for (const Address function : program_.functions_named(pattern)) {
    holders.push_back({Holder::Kind::parameter, function, number});
  }
  return holders;
}

Reach Flows::argument(const std::string& pattern, int index) const {
  // An inlined or altered copy has no such parameter. It puts the function in common memory.
  Leaves leaves{.links = {}, .is_open = program_.is_inlined(pattern)};
  std::set<Holder> seen;
  for (const Holder& holder : parameters_named(pattern, index)) {
    if (program_.functions().at(holder.address).is_clone) {
      leaves.is_open = true;
    } else {
      collect(holder, leaves, seen);
    }
  }
  return reach_of(leaves);
}

Reach Flows::of(Address function, const Term& term) const {
  Leaves leaves;
  std::set<Holder> seen;
  collect({function, term}, leaves, seen);
  return reach_of(leaves);
}

Reach Flows::reach_of(const Leaves& leaves) const {
  Reach reach{{}, leaves.is_open, leaves.has_number};
  for (const Address place : leaves.links) {
    const Address address = program_.code_address(program_.links().at(place).to);
    if (program_.is_function(address)) reach.functions.insert(address);
    // A pointer to data is no function, but the app may have put code there.
    reach.is_lost |= !program_.is_function(address);
  }
  return reach;
}

void Flows::collect(const Holder& holder, Leaves& leaves, std::set<Holder>& seen) const {
  if (!seen.insert(holder).second) return;
  leaves.is_open |= holder.kind == Holder::Kind::parameter && pointed_at_.contains(holder.address);
  const auto found = inflows_.find(holder);
  if (found == inflows_.end()) return;
  for (const Inflow& inflow : found->second) collect(inflow, leaves, seen);
}

void Flows::collect(const Inflow& inflow, Leaves& leaves, std::set<Holder>& seen) const {
  const Term& term = inflow.term;
  if (term.kind == Term::Kind::number) {
    leaves.has_number |= term.id != 0;
  } else if (term.kind == Term::Kind::link) {
    leaves.links.insert(term.id);
    leaves.has_number |= !term.is_exact || term.offset != 0;
  } else if (term.kind == Term::Kind::parameter) {
    collect({Holder::Kind::parameter, inflow.function, static_cast<int>(term.id)}, leaves, seen);
  } else if (const auto variable = variable_at(term.id);
             variable && term.kind == Term::Kind::variable) {
    collect(*variable, leaves, seen);
  } else {
    leaves.is_open = true;
  }
}

}  // namespace hinoki::stack
