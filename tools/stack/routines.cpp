#include "stack/routines.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

#include "simulator/core/bits.h"
#include "stack/state.h"
#include "stack/switch_tables.h"

namespace hinoki::stack {
namespace {

/// Works out the state at each instruction until nothing changes, then takes notes in a last pass.
class Walk {
 public:
  Walk(Routines& routines, Address entry)
      : routines_(routines),
        program_(routines.program),
        cpu_(program_.cpu),
        rule_(routines.rules.of(entry)),
        entry_(entry),
        size_(program_.size_of(entry)) {
    for (const Program::Pointer& pointer : program_.pointers()) {
      if (is_inside(pointer.to) && pointer.to != entry_) labels_.insert(pointer.to);
    }
  }

  Routine run() {
    note_signature();
    State start{.frame = Frame(cpu_.call_bytes), .compared = {}};
    for (std::uint32_t number = 0; number < other_register; ++number) {
      if (is_scratch(number)) set(start, number, values_.of({Kind::parameter, number}));
    }
    set(start, cpu_.stack_pointer, values_.of({Kind::stack}));
    set(start, cpu_.link_register, values_.of({Kind::return_address}));
    go_to(entry_, start);
    while (!pending_.empty() || lengthen_table()) {
      const Address address = pending_.extract(pending_.begin()).value();
      step(address, states_.at(address));
    }

    is_last_pass_ = true;
    notes_.returns = false;
    for (const auto& [address, state] : states_) step(address, state);
    for (const auto& [site, table] : tables_) check_table_end(site, table);
    for (Call& call : notes_.calls) call.meeting = meeting_before(call.site);
    for (Load& load : notes_.loads) load.base_from = load_before(load);
    note_frame_stores();
    note_used_parameters();
    notes_.returns = (notes_.returns || !notes_.problem.empty()) && rule_.returns;
    notes_.is_finished = true;
    return std::move(notes_);
  }

 private:
  using Kind = Term::Kind;

  [[nodiscard]] bool is_inside(Address address) const { return address - entry_ < size_; }
  [[nodiscard]] bool is_scratch(unsigned number) const {
    return simulator::bit(cpu_.scratch_registers, number);
  }
  [[nodiscard]] bool is_result(unsigned number) const {
    return simulator::bit(cpu_.result_registers, number);
  }
  [[nodiscard]] int depth(const State& state) const {
    return -values_.terms(state.registers[cpu_.stack_pointer])[0].offset;
  }
  Value common() { return values_.of({Kind::common, 0, 0, false}); }

  void set(State& state, unsigned number, Value value) const {
    if (number == other_register) return;
    state.registers[number] = value;
    for (const int part : cpu_.parts_of(static_cast<int>(number))) state.registers[part] = value;
  }

  /// Registers beyond these hold only what is left over from earlier work.
  void note_signature() {
    const Signature signature = program_.debug.signature_of(entry_);
    const bool is_as_declared =
        program_.is_function(entry_) && !program_.functions().at(entry_).is_clone;
    const int words =
        std::min(is_as_declared ? signature.argument_words : INT_MAX, cpu_.argument_count);
    for (int index = 0; index < words; ++index)
      notes_.given_registers |= 1U << (cpu_.first_argument + index);
    // The others may carry where a result goes, or a helper's operands.
    const unsigned arguments = ((1U << cpu_.argument_count) - 1) << cpu_.first_argument;
    if (signature.argument_words == INT_MAX || signature.result_words > 1) {
      notes_.given_registers |= cpu_.scratch_registers & ~arguments;
    }
    notes_.result_words = std::min(signature.result_words, std::popcount(cpu_.result_registers));
  }

  void give_up(Address site, const char* problem) {
    if (!is_last_pass_ || !notes_.problem.empty()) return;
    notes_.problem = problem;
    notes_.problem_site = site;
  }

  void go_to(Address address, State state) {
    if (is_last_pass_) {
      predecessors_[address].insert(current_);
      const auto known = states_.find(address);
      if (known != states_.end() && depth(state) > depth(known->second) && !rule_.dynamic_bytes) {
        give_up(entry_, "a loop that grows the stack");
      }
      return;
    }
    const auto [place, is_new] = states_.try_emplace(address, state);
    if (!is_new && depth(state) > depth(place->second)) {
      // What further rounds of a loop take is the rule's to say.
      constexpr int most_deepenings = 32;
      if ((rule_.dynamic_bytes && address <= current_) ||
          ++deepenings_[address] > most_deepenings) {
        state.registers[cpu_.stack_pointer] = place->second.registers[cpu_.stack_pointer];
        state.frame.share_all();
      }
    }
    if (is_new || place->second.join(state, cpu_.stack_pointer, values_)) pending_.insert(address);
  }

  const Instruction& instruction_at(Address address) {
    const auto [place, is_new] = instructions_.try_emplace(address);
    if (is_new) place->second = cpu_.decode(program_.elf, address);
    return place->second;
  }

  // ---- Data

  /// The effect's number, as an address if the linker filled it in.
  Value number_in(Address address, const Effect& effect) {
    const Instruction& instruction = instruction_at(address);
    const image::Reference* const link = instruction.literal
                                             ? program_.link_within(*instruction.literal, 1)
                                             : program_.link_within(address, instruction.length);
    // An instruction may hold only the low bits.
    if (link == nullptr || ((link->to - effect.number) & 0xFF) != 0) {
      return values_.number(effect.number);
    }
    if (is_last_pass_) notes_.links.emplace(link->from, address);
    const Address code = program_.code_address(link->to);
    if (is_inside(code) && code != entry_) note_label(code);
    return values_.of({Kind::link, link->from});
  }

  void note_label(Address label) {
    if (labels_.insert(label).second) pending_.insert(jumps_.begin(), jumps_.end());
  }

  /// `index` tells the loads of one instruction apart.
  Value unknown_word(const Load& load, int index) {
    const auto [place, is_new] = load_numbers_.try_emplace({load.site, index}, notes_.loads.size());
    if (is_new) notes_.loads.push_back(load);
    // An instruction in a delay slot is also reached by itself.
    Value& address = notes_.loads[place->second].address;
    address = values_.join(address, load.address);
    return values_.of({Kind::load, place->second});
  }

  Value read(const Load& load, int size, int index, State& state) {
    const auto whole = [&](Value word) { return size == 4 ? word : values_.mix(word); };
    if (const Term* const link = values_.only(load.address, Kind::link)) {
      return whole(values_.of({Kind::variable, *routines_.constant(*link)}));
    }
    const Term* const slot = values_.only(load.address, Kind::stack);
    if (slot == nullptr) {
      state.frame.share(load.address, values_);
      return whole(unknown_word(load, index));
    }
    const std::int32_t first = slot->offset & ~3;
    const std::int32_t last = (slot->offset + size - 1) & ~3;
    Value value = state.frame.word(first, values_);
    if (first != last) value = values_.mix(value, state.frame.word(last, values_));
    if (state.frame.is_shared(first) && values_.only(value, Kind::return_address) == nullptr) {
      value = values_.join(value, unknown_word(load, index));
    }
    return whole(value);
  }

  void write(const Store& store, State& state) {
    if (const Term* const slot = values_.only(store.address, Kind::stack)) {
      state.frame.write(slot->offset, store.size, store.value, values_);
      if (is_last_pass_) frame_stores_.insert(store);
    } else {
      state.frame.share(store.address, values_);
      if (state.frame.is_shared() && values_.only(store.address, Kind::link) == nullptr) {
        state.frame.age(-depth(state));
      }
      if (is_last_pass_) notes_.stores.insert(store);
    }
    // Even a word of the frame may be an argument of the next call.
    state.frame.share(store.value, values_);
  }

  void apply(Address address, int index, const Effect& effect, State& state) {
    const Value a = state.registers[effect.a];
    const auto displaced = [&] {
      const Value number = number_in(address, effect);
      return effect.a == other_register ? number : values_.sum(a, number);
    };
    Value result{};
    switch (effect.kind) {
      case Effect::Kind::constant:
      case Effect::Kind::add:
        result = displaced();
        break;
      case Effect::Kind::load:
        result = read({address, displaced(), effect.a, effect.number, effect.to}, effect.size,
                      index, state);
        break;
      case Effect::Kind::store:
        return write({displaced(), state.registers[effect.b], effect.size}, state);
      case Effect::Kind::table_load:
        if (const Term* const table = values_.only(a, Kind::number);
            table != nullptr && literals_.contains(table->offset)) {
          result =
              values_.of({Kind::table_entry, static_cast<Address>(table->offset), -effect.size});
        } else {
          result =
              read({address, values_.sum(a, state.registers[effect.b])}, effect.size, index, state);
        }
        break;
      default:
        return state.compute(effect, values_);
    }
    if (effect.to != other_register) state.registers[effect.to] = result;
  }

  /// False if the path ends here.
  bool execute(Address address, State& state) {
    const Instruction& instruction = instruction_at(address);
    if (instruction.literal) literals_.insert(*instruction.literal);
    int index = 0;
    for (const Effect& effect : instruction.effects) {
      const Value before = state.registers[cpu_.stack_pointer];
      apply(address, index++, effect, state);
      if (values_.only(state.registers[cpu_.stack_pointer], Kind::stack) == nullptr) {
        if (rule_.switches_stacks) {
          for (unsigned number = 0; number < other_register; ++number) {
            state.registers[number] = is_result(number) ? common() : Value::nothing;
          }
          note_return(state);
          return false;
        }
        if (!rule_.dynamic_bytes) give_up(address, "a frame of varying size");
        // The rule's bytes are added to the whole function afterwards.
        state.registers[cpu_.stack_pointer] = before;
        state.frame.share_all();
      }
      if (is_last_pass_) notes_.frame = std::max(notes_.frame, depth(state));
    }
    note_sharing(state);
    return true;
  }

  void note_sharing(const State& state) {
    is_frame_shared_ |= state.frame.is_shared();
    notes_.points_at_arguments |= state.frame.points_at_arguments();
  }

  /// Other code sees a word of the frame through a pointer, or as one of unknown arguments.
  void note_frame_stores() {
    for (const Store& store : frame_stores_) {
      const std::int32_t place = values_.terms(store.address)[0].offset & ~3;
      if (spill_places_.contains(place)) continue;
      if (passes_any_word_ || (is_frame_shared_ && !argument_places_.contains(place))) {
        notes_.stores.insert(store);
      }
    }
  }

  void note_parameters(Value value, std::set<int>& parameters) const {
    for (const Term& term : values_.terms(value)) {
      if (term.kind == Kind::parameter && notes_.may_be_given(term.id))
        parameters.insert(static_cast<int>(term.id));
    }
  }

  void note_used_parameters() {
    const auto use = [&](Value value) { note_parameters(value, notes_.used_parameters); };
    for (const Load& load : notes_.loads) use(load.address);
    for (const Store& store : notes_.stores) use(values_.join(store.address, store.value));
    for (const Call& call : notes_.calls) {
      use(call.target);
      for (const auto& [number, value] : call.arguments) use(value);
    }
    for (const Value result : notes_.results) {
      for (const Term& term : values_.terms(result)) {
        // Callers work out for themselves what becomes of one that is in a register.
        if (term.id >= first_stack_parameter) use(values_.of(term));
      }
    }
  }

  // ---- Control

  void step(Address address, State state) {
    // Only a call that never returns is followed by data.
    if (literals_.contains(address)) return;
    current_ = address;
    if (program_.elf.bytes_at(address).empty()) return give_up(entry_, "code outside the image");
    const Instruction& instruction = instruction_at(address);
    Value target = values_.number(static_cast<std::int32_t>(instruction.target.value_or(0)));
    if (instruction.target_register) target = state.registers[*instruction.target_register];
    if (values_.only(target, Kind::table_entry) == nullptr) {
      target = values_.plus(target, static_cast<std::int32_t>(instruction.target_base));
    }
    if (const auto* link = program_.link_within(address, instruction.length);
        link != nullptr && instruction.effects.empty() && is_last_pass_) {
      // A call or a comparison takes the address nowhere.
      notes_.links.emplace(link->from, address);
    }

    Address next = address + instruction.length;
    if (!execute(address, state)) return;
    if (instruction.has_delay_slot) {
      if (!execute(next, state)) return;
      next += instruction_at(next).length;
    }
    switch (instruction.flow) {
      case Flow::branch:
        jump(address, next, target, state);
        [[fallthrough]];
      case Flow::next:
        go_to(next, state);
        break;
      case Flow::jump:
        jump(address, next, target, state);
        break;
      case Flow::call:
        call(address, next, target, state);
        break;
      case Flow::return_from_call:
      case Flow::return_from_exception:
        note_return(state);
        break;
      case Flow::trap:
      case Flow::undefined:
        // A handler may resume after it.
        if (is_inside(next) && !after_calls_.contains(address)) go_to(next, state);
        break;
    }
  }

  void note_return(const State& state) {
    if (!is_last_pass_) return;
    for (unsigned number = 0; number < other_register; ++number) {
      Value& result = notes_.results[number];
      if (!is_scratch(number)) continue;
      result =
          notes_.returns ? values_.join(result, state.registers[number]) : state.registers[number];
    }
    notes_.returns = true;
  }

  /// A compiler may keep the address of a function that it calls by name in the frame. That word is
  /// part of no object, so no other code changes it.
  [[nodiscard]] bool is_call_by_name(Address site, Address next, Value target) const {
    return std::ranges::any_of(values_.terms(target), [&](const Term& term) {
      return term.kind == Kind::link && term.is_exact &&
             program_.calls_by_name(site, next, program_.code_address(*routines_.constant(term)));
    });
  }

  std::optional<Addresses> destinations(Address site, Address next, Value target) {
    Addresses places;
    for (const Term& term : values_.terms(target)) {
      if (const std::optional<Address> constant = routines_.constant(term)) {
        places.insert(program_.code_address(*constant));
      } else if (notes_.is_reread(term) && is_call_by_name(site, next, target)) {
        if (is_last_pass_)
          spill_places_.insert(values_.terms(notes_.loads[term.id].address)[0].offset);
      } else {
        return std::nullopt;
      }
    }
    return places.empty() ? std::nullopt : std::optional(places);
  }

  /// What a register holds after a call, in the caller's terms.
  Value result_of(Address site, const Routine& callee, unsigned number, const State& before) {
    const std::vector<Term>& returned = callee.terms(callee.results[number]);
    // Compilers do keep values in scratch registers that they know a callee to leave alone.
    if (returned == std::vector<Term>{{Kind::parameter, number}}) return before.registers[number];
    if (std::cmp_greater_equal(number, callee.result_words)) return Value::nothing;
    std::optional<Value> all;
    for (const Term& term : returned) {
      Value value = values_.of(term);
      if (term.kind == Kind::parameter && term.id < first_stack_parameter) {
        if (!callee.may_be_given(term.id)) continue;
        value = values_.plus(before.registers[term.id], term.offset);
        if (!term.is_exact) value = values_.mix(value);
      } else if (term.kind != Kind::number && (term.kind != Kind::link || !term.is_exact)) {
        value = number == 0 ? values_.of({Kind::result, site}) : common();
      }
      all = values_.join(all.value_or(value), value);
    }
    return all.value_or(Value::nothing);
  }

  Value argument(const Call& call, int parameter, const State& state) {
    if (parameter < first_stack_parameter) return state.registers[parameter];
    const std::int32_t place =
        cpu_.call_bytes - call.depth + 4 * (parameter - first_stack_parameter);
    const Value word = state.frame.word(place, values_);
    if (!state.frame.is_fresh(place)) {
      return state.frame.is_shared(place) ? values_.join(word, common()) : word;
    }
    argument_places_.insert(place);
    return word;
  }

  void note_arguments(Call& call, const State& state) {
    std::set<int> used;
    bool reads_any_word = call.is_blind;
    for (int index = 0; call.is_blind && index < cpu_.argument_count; ++index) {
      used.insert(cpu_.first_argument + index);
    }
    if (!rule_.calls) note_parameters(call.target, notes_.called_parameters);
    for (const Address callee : call.callees.value_or(Addresses{})) {
      const Routine& routine = routines_.at(callee);
      used.insert(routine.used_parameters.begin(), routine.used_parameters.end());
      reads_any_word |= routine.points_at_arguments;
      for (const int called : routine.called_parameters) {
        note_parameters(argument(call, called, state), notes_.called_parameters);
      }
    }
    for (const int number : used) call.arguments[number] = argument(call, number, state);
    if (!reads_any_word) return;
    passes_any_word_ = true;
    notes_.points_at_arguments |= call.depth == 0;
  }

  /// Returns whether the callee may return, and leaves `state` as it would.
  bool note_call(Call call, State& state) {
    for (unsigned number = 0; number < other_register; ++number) {
      if (is_scratch(number)) state.frame.share(state.registers[number], values_);
    }
    // Address 0 is a weak function that was not defined.
    const bool is_missing = call.callees && call.callees->erase(0) != 0;
    const Addresses callees = call.callees.value_or(Addresses{});
    bool returns = !call.callees || is_missing;
    call.is_blind = !call.callees;
    for (const Address callee : callees) {
      const Routine& routine = routines_.at(callee);
      returns |= routine.returns;
      call.is_blind |= !routine.is_finished || !routine.problem.empty();
      if (routines_.rules.of(callee).returns_twice) state.frame.share_all();
    }
    note_sharing(state);
    if (is_last_pass_) {
      note_arguments(call, state);
      notes_.frame = std::max(notes_.frame, call.depth);
      notes_.calls.push_back(call);
    }

    const State before = state;
    for (unsigned number = 0; number < other_register; ++number) {
      if (!is_scratch(number)) continue;
      std::optional<Value> value;
      if (call.is_blind && is_result(number)) {
        value = number == 0 ? values_.of({Kind::result, call.site}) : common();
      }
      for (const Address callee : callees) {
        const Routine& routine = routines_.at(callee);
        if (!routine.is_finished) continue;
        const Value result = result_of(call.site, routine, number, before);
        value = values_.join(value.value_or(result), result);
      }
      set(state, number, value.value_or(Value::nothing));
    }
    state.frame.age(-depth(state));
    state.compared.reset();
    return returns;
  }

  void call(Address site, Address next, Value target, State state) {
    const Call call{site, depth(state) + cpu_.call_bytes, target, destinations(site, next, target)};
    const Term* const direct = values_.only(target, Kind::number);
    if (cpu_.idioms.has_switch_helpers && direct != nullptr) {
      const Address callee = program_.code_address(direct->offset);
      if (const auto table = SwitchTable::after_call(program_, callee, next)) {
        follow_table(site, *table, state);
        note_call(call, state);
        return;
      }
      // A long function uses a call as a long branch.
      if (is_inside(callee) && callee != entry_) return go_to(callee, state);
    }
    const bool returns = note_call(call, state);
    set(state, cpu_.link_register, Value::nothing);
    if (const auto pad = program_.landing_pads.of_call(next)) {
      State resumed = state;
      for (unsigned number = 0; number < other_register; ++number) {
        if (is_scratch(number)) set(resumed, number, common());
      }
      Value& sp = resumed.registers[cpu_.stack_pointer];
      sp = values_.plus(sp, pad->popped_bytes);
      go_to(pad->address, resumed);
    }
    after_calls_.insert(next);
    if (returns && (!is_inside(site) || is_inside(next))) go_to(next, state);
  }

  void jump(Address site, Address next, Value target, State state) {
    const std::vector<Term>& terms = values_.terms(target);
    const std::optional<Addresses> places = destinations(site, next, target);
    const bool is_return = terms.size() == 1 && terms[0].kind == Kind::return_address;
    if (is_return || (rule_.only_returns && !places)) return note_return(state);
    if (const Term* const entry = values_.only(target, Kind::table_entry);
        entry != nullptr && instruction_at(site).target_base != 0) {
      return follow_table(site, {entry->id, entry->offset, instruction_at(site).target_base, 1},
                          state);
    }
    if (places) {
      const auto is_other_function = [&](Address place) {
        return place == 0 || (place != entry_ && depth(state) == 0 && program_.size_of(place) != 0);
      };
      if (std::ranges::none_of(*places, is_other_function)) {
        for (const Address place : *places) go_to(place, state);
        return;
      }
    } else {
      jumps_.insert(site);
      for (const Address label : labels_) go_to(label, state);
      // A tail call gives up the frame first.
      if (!labels_.empty() && (depth(state) > 0 || is_read_from_labels(target))) return;
    }
    if (note_call({site, depth(state), target, places}, state)) note_return(state);
  }

  /// Whether the value comes out of a table of this function's own labels, as for a `switch`.
  [[nodiscard]] bool is_read_from_labels(Value target) const {
    const Term* const loaded = values_.only(target, Kind::load);
    const auto is_table = [&](const Term& place) {
      if (place.kind != Kind::link) return place.is_index;
      const image::Reference* const first =
          program_.link_within(program_.links().at(place.id).to, 1);
      return first != nullptr && labels_.contains(program_.code_address(first->to));
    };
    return loaded != nullptr && notes_.loads[loaded->id].address != Value::nothing &&
           std::ranges::all_of(values_.terms(notes_.loads[loaded->id].address), is_table);
  }

  void follow_table(Address site, const SwitchTable& found, const State& state) {
    SwitchTable& table = tables_.try_emplace(site, found).first->second;
    // The latest comparison is most often that with the highest case.
    while (!is_last_pass_ && std::cmp_less_equal(table.count, state.compared.value_or(0)) &&
           !is_in_use(table.end(), table) && table.grow(program_, entry_)) {
    }
    literals_.insert(table.start);
    for (std::size_t index = 0; index < table.count; ++index) {
      if (is_inside(table.case_at(program_, index))) go_to(table.case_at(program_, index), state);
    }
  }

  [[nodiscard]] bool is_in_use(Address place, const SwitchTable& table) const {
    return place != table.start &&
           (states_.contains(place) || literals_.contains(place) || !is_inside(place));
  }

  /// A table goes on until something that is known to be in use.
  bool lengthen_table() {
    for (auto& [site, table] : tables_) {
      if (is_in_use(table.end(), table) || !table.grow(program_, entry_)) continue;
      pending_.insert(site);
      return true;
    }
    return false;
  }

  void check_table_end(Address site, const SwitchTable& table) {
    for (Address place = table.end(); table.count != 0; ++place) {
      if (is_in_use(place, table)) return;
      if (!is_padding(program_, place)) break;
    }
    give_up(site, "a switch with a table of unknown length");
  }

  std::optional<std::size_t> load_before(const Load& load) {
    const Addresses& before = predecessors_[load.site];
    const auto found =
        before.size() == 1 ? load_numbers_.find({*before.begin(), 0}) : load_numbers_.end();
    const bool sets_base = found != load_numbers_.end() &&
                           notes_.loads[found->second].to == load.base &&
                           instruction_at(*before.begin()).flow == Flow::next;
    return sets_base ? std::optional(found->second) : std::nullopt;
  }

  std::optional<Address> meeting_before(Address place) {
    while (predecessors_[place].size() == 1) {
      const Address earlier = *predecessors_[place].begin();
      if (earlier >= place || instruction_at(earlier).flow != Flow::next) return std::nullopt;
      place = earlier;
    }
    return predecessors_[place].empty() ? std::nullopt : std::optional(place);
  }

  Routines& routines_;
  const Program& program_;
  const Cpu& cpu_;
  const Rule& rule_;
  const Address entry_;
  const std::uint32_t size_;
  Routine notes_;
  Values& values_ = notes_.values;

  std::map<Address, Instruction> instructions_;
  std::map<Address, State> states_;
  std::map<Address, Addresses> predecessors_;
  std::map<Address, int> deepenings_;
  Address current_ = 0;
  Addresses pending_;
  Addresses literals_;
  Addresses after_calls_;
  /// Places in this function whose address is taken, and the jumps that may lead there.
  Addresses labels_;
  Addresses jumps_;
  /// By the jump that reads each.
  std::map<Address, SwitchTable> tables_;
  std::map<std::pair<Address, int>, std::uint32_t> load_numbers_;
  bool is_last_pass_ = false;

  std::set<Store> frame_stores_;
  /// The places in the frame that are known to be part of no object.
  std::set<std::int32_t> spill_places_;
  std::set<std::int32_t> argument_places_;
  bool is_frame_shared_ = false;
  /// It makes a call for which nothing says how many words of the frame are arguments.
  bool passes_any_word_ = false;
};

}  // namespace

std::optional<Address> Routines::constant(const Term& term) const {
  if (!term.is_exact) return std::nullopt;
  if (term.kind == Term::Kind::link) return program.links().at(term.id).to + term.offset;
  return term.kind == Term::Kind::number ? std::optional<Address>(term.offset) : std::nullopt;
}

const Routine& Routines::at(Address entry) {
  // A recursive call meets the blank entry, which assumes the worst.
  const auto [place, is_new] = routines_.try_emplace(entry);
  if (is_new) place->second = Walk(*this, entry).run();
  return place->second;
}

}  // namespace hinoki::stack
