#include "stack/routines.h"

#include <algorithm>

#include "simulator/core/bits.h"

namespace hinoki::stack {
namespace {

/// A `switch` whose table holds distances.
struct RelativeTable {
  Address start;
  int item_size;  ///< negative if signed
  Address base;
  int scale;
};

/// Works out the state at each instruction until nothing changes, then takes notes in a last pass.
class Walk {
 public:
  Walk(Routines& routines, Address entry)
      : routines_(routines),
        program_(routines.program),
        cpu_(program_.cpu),
        rule_(routines.rules.of(entry)),
        entry_(entry),
        size_(program_.is_function(entry) ? program_.functions().at(entry).size : 0) {}

  Routine run() {
    State start;
    start.registers[cpu_.stack_pointer] = {Value::Kind::stack, 0};
    for (int index = 0; index < cpu_.argument_count; ++index) {
      start.registers[cpu_.first_argument + index] = {Value::Kind::argument, index};
    }
    if (cpu_.link_register != other_register) {
      start.registers[cpu_.link_register] = {Value::Kind::return_address};
    }
    go_to(entry_, start);
    // Only a loop that keeps pushing fails to settle.
    for (std::size_t steps = 0; !pending_.empty() && steps < 1000 + 200 * states_.size(); ++steps) {
      const Address address = pending_.extract(pending_.begin()).value();
      step(address, states_.at(address));
    }
    const bool settled = pending_.empty();

    notes_ = Routine();
    notes_.returns = false;
    notes_.clobbers = 0;
    is_last_pass_ = true;
    called_.clear();
    for (const auto& [address, state] : states_) step(address, state);
    if (!settled) give_up(entry_, "a loop that grows the stack");
    for (const Address end : table_ends_) check_table_end(end);
    for (const Address function : mentioned_) {
      // What goes on the stack and never comes back is an argument.
      const bool is_pushed = stacked_.contains(function) && !reloaded_.contains(function);
      if (is_pushed || !called_.contains(function)) notes_.stored.insert(function);
    }
    notes_.mentioned = mentioned_;
    notes_.returns = (notes_.returns || !notes_.problem.empty()) && rule_.returns;
    return notes_;
  }

 private:
  [[nodiscard]] bool is_inside(Address address) const { return address - entry_ < size_; }
  [[nodiscard]] int depth(const State& state) const {
    return -state.registers[cpu_.stack_pointer].number;
  }

  void give_up(Address site, const char* problem) {
    notes_.clobbers = ~0U;
    if (!notes_.problem.empty()) return;
    notes_.problem = problem;
    notes_.problem_site = site;
  }

  void go_to(Address address, State state) {
    if (is_last_pass_) return;
    const auto [place, is_new] = states_.try_emplace(address, state);
    // What further rounds of a loop take is then the rule's to say.
    if (rule_.dynamic_bytes && address <= current_) {
      state.registers[cpu_.stack_pointer] = place->second.registers[cpu_.stack_pointer];
    }
    if (is_new || place->second.join(state, cpu_.stack_pointer, routines_.choices)) {
      pending_.insert(address);
    }
  }

  const Instruction& instruction_at(Address address) {
    const auto [place, is_new] = instructions_.try_emplace(address);
    if (is_new) place->second = cpu_.decode(program_.elf, address);
    return place->second;
  }

  void note_constant(Address address, const Instruction& instruction, const Effect& effect,
                     const State& state) {
    const bool is_address = instruction.literal
                                ? program_.is_relocated(*instruction.literal, 4)
                                : program_.is_relocated(address, instruction.length);
    const Address code = program_.code_address(effect.number);
    if (!is_address) return;
    if (program_.is_function(code)) {
      mentioned_.insert(code);
    } else if (is_inside(code) && cpu_.format.unwinding == cpu::Unwinding::setjmp) {
      // The place where this function catches exceptions. The unwinder restores two registers.
      State resumed;
      for (const int number : {cpu_.stack_pointer, cpu_.stack_pointer - 1}) {
        resumed.registers[number] = state.registers[number];
      }
      go_to(code, resumed);
    }
  }

  void note_stored(const Value& value) {
    for (const Address code : routines_.destinations(value)) {
      if (mentioned_.contains(code)) notes_.stored.insert(code);
    }
  }

  /// False if the path ends here.
  bool execute(Address address, State& state) {
    const Instruction& instruction = instruction_at(address);
    if (instruction.literal) literals_.insert(*instruction.literal);
    for (const Effect& effect : instruction.effects) {
      if (effect.kind == Effect::Kind::constant) note_constant(address, instruction, effect, state);
      if (effect.kind == Effect::Kind::store) {
        state.registers[effect.a].kind == Value::Kind::stack
            ? stacked_.merge(routines_.destinations(state.registers[effect.b]))
            : note_stored(state.registers[effect.b]);
      }
      const Value before = state.registers[cpu_.stack_pointer];
      state.apply(effect);
      notes_.clobbers |= 1U << effect.to;
      if (effect.kind == Effect::Kind::load || effect.kind == Effect::Kind::table_load) {
        reloaded_.merge(routines_.destinations(state.registers[effect.to]));
      }
      if (state.registers[cpu_.stack_pointer].kind != Value::Kind::stack) {
        if (rule_.switches_stacks) {
          notes_.returns = true;
          notes_.clobbers = ~0U;
          return false;
        }
        if (!rule_.dynamic_bytes) give_up(address, "a frame of varying size");
        // The rule's bytes are added to the whole function afterwards.
        state.registers[cpu_.stack_pointer] = before;
      }
      notes_.frame = std::max(notes_.frame, depth(state));
    }
    return true;
  }

  void step(Address address, State state) {
    // Only a call that never returns is followed by data.
    if (literals_.contains(address)) return;
    current_ = address;
    const Instruction& instruction = instruction_at(address);
    Value target{Value::Kind::constant, static_cast<std::int32_t>(instruction.target.value_or(0))};
    if (instruction.target_register) target = state.registers[*instruction.target_register];
    if (target.kind == Value::Kind::constant) target.number += instruction.target_base;

    Address next = address + instruction.length;
    if (!execute(address, state)) return;
    if (instruction.has_delay_slot) {
      if (!execute(next, state)) return;
      next += 2;
    }
    switch (instruction.flow) {
      case Flow::branch:
        jump(address, target, state);
        [[fallthrough]];
      case Flow::next:
        go_to(next, state);
        break;
      case Flow::jump:
        jump(address, target, state);
        break;
      case Flow::call:
        call(address, next, target, state);
        break;
      case Flow::return_from_call:
      case Flow::return_from_exception:
        note_stored(state.registers[0]);
        notes_.returns = true;
        break;
      case Flow::trap:
      case Flow::undefined:
        // A handler may resume after it, unless it is the compiler's mark of a dead end.
        if (is_inside(next) && instruction.flow == Flow::trap) go_to(next, state);
        break;
    }
  }

  /// Returns whether the callee may return, and leaves `state` as it would.
  bool note_call(Address site, int bytes, const Value& target, State& state) {
    Call call{site, bytes, target, {}};
    const Addresses callees = routines_.destinations(target);
    called_.insert(callees.begin(), callees.end());
    for (int index = 0; index < cpu_.argument_count; ++index) {
      const Value& argument = state.registers[cpu_.first_argument + index];
      call.arguments.push_back(argument);
      state.share(argument);
      called_.merge(routines_.destinations(argument));
    }
    for (const auto& [place, value] : state.slots) {
      if (place >= state.shared_from) note_stored(value);
    }
    notes_.calls.push_back(call);
    notes_.frame = std::max(notes_.frame, bytes);

    bool returns = callees.empty();
    unsigned clobbers = callees.empty() ? ~0U : 0;
    for (const Address callee : callees) {
      // Address 0 is a weak function that was not defined.
      returns |= callee == 0 || routines_.at(callee).returns;
      clobbers |= callee == 0 ? 0 : routines_.at(callee).clobbers;
    }
    notes_.clobbers |= clobbers;
    // Compilers do keep values in scratch registers that they know a callee to leave alone.
    for (int number = 0; number < other_register; ++number) {
      if (simulator::bit(clobbers & cpu_.scratch_registers, number)) state.registers[number] = {};
    }
    state.forget_shared_slots();
    state.compared.reset();
    return returns;
  }

  void call(Address site, Address next, const Value& target, State state) {
    if (cpu_.idioms.has_switch_helpers && target.kind == Value::Kind::constant) {
      const Address callee = program_.code_address(target.number);
      if (const auto table = thumb_case_table(callee, next)) {
        follow_table(site, *table, state);
        note_call(site, depth(state), target, state);
        return;
      }
      // A long function uses bl as a long branch.
      if (is_inside(callee) && callee != entry_) {
        go_to(callee, state);
        return;
      }
    }
    const bool returns = note_call(site, depth(state) + cpu_.call_bytes, target, state);
    state.registers[cpu_.link_register] = {};
    if (const auto pad = program_.landing_pads.of_call(site)) {
      State resumed = state;
      for (int index = 0; index < cpu_.argument_count; ++index) {
        resumed.registers[cpu_.first_argument + index] = {};
      }
      go_to(*pad, resumed);
    }
    if (returns && (!is_inside(site) || is_inside(next))) go_to(next, state);
  }

  void jump(Address site, const Value& target, State state) {
    if (target.kind == Value::Kind::return_address) {
      note_stored(state.registers[0]);
      notes_.returns = true;
      return;
    }
    if (target.kind == Value::Kind::table_entry && instruction_at(site).target_base != 0) {
      follow_table(site, {static_cast<Address>(target.number), target.item_size, site + 4, 1},
                   state);
      return;
    }
    const Addresses places = routines_.destinations(target);
    const auto is_other_function = [&](Address place) {
      return place == 0 || (place != entry_ && depth(state) == 0 && program_.is_function(place) &&
                            program_.functions().at(place).size != 0);
    };
    if (!places.empty() && std::none_of(places.begin(), places.end(), is_other_function)) {
      called_.insert(places.begin(), places.end());
      for (const Address place : places) go_to(place, state);
      return;
    }
    if (places.empty() && follow_labels(site, target, state)) return;
    notes_.returns |= note_call(site, depth(state), target, state);
  }

  /// Follows a table of addresses. False if the jump may also lead out of the function.
  bool follow_labels(Address site, const Value& target, const State& state) {
    bool found = false;
    bool is_from_table = false;
    for (const Program::Pointer& pointer : program_.pointers()) {
      if (!is_inside(pointer.to) || pointer.to == entry_) continue;
      go_to(pointer.to, state);
      found = true;
      is_from_table |= ((pointer.from ^ target.number) & 0xFFFFFF) == 0;
    }
    if (const auto is_switch = cpu_.idioms.is_switch_jump)
      is_from_table = is_switch(program_.elf.bytes_at(site));
    return found && (is_from_table || depth(state) > 0);
  }

  /// GCC's helpers for a `switch` read a table that follows the call, and return to the case.
  [[nodiscard]] std::optional<RelativeTable> thumb_case_table(Address callee, Address next) const {
    const std::string name = program_.name_of(callee);
    if (!name.starts_with("__gnu_thumb1_case_")) return std::nullopt;
    if (name.ends_with("_si")) return RelativeTable{(next + 3) & ~3U, -4, (next + 3) & ~3U, 1};
    const int size = name.ends_with("qi") ? 1 : 2;
    return RelativeTable{next, name[name.size() - 3] == 's' ? -size : size, next, 2};
  }

  void follow_table(Address site, const RelativeTable& table, const State& state) {
    const auto size = static_cast<std::size_t>(std::abs(table.item_size));
    const auto bytes = program_.elf.bytes_at(table.start);
    const auto count = static_cast<std::size_t>(state.compared.value_or(-1) + 1);
    if (count == 0 || count > bytes.size() / size) {
      give_up(site, "a switch with a table of unknown length");
      return;
    }
    for (std::size_t index = 0; index < count; ++index) {
      std::int64_t distance = 0;
      for (std::size_t byte = size; byte-- > 0;)
        distance = distance << 8 | bytes[index * size + byte];
      if (table.item_size < 0 && simulator::bit(distance, 8 * size - 1)) {
        distance -= std::int64_t{1} << 8 * size;
      }
      go_to(static_cast<Address>(table.base + table.scale * distance), state);
    }
    literals_.insert(table.start);
    if (is_last_pass_) table_ends_.push_back(table.start + count * size);
  }

  /// The length was inferred. It was right if, after padding, something that is in use follows.
  void check_table_end(Address end) {
    for (Address place = end; place < end + 4 || is_padding(place - 2); ++place) {
      if (states_.contains(place) || literals_.contains(place) || place == entry_ + size_) return;
    }
    give_up(end, "a switch with a table of unknown length");
  }

  [[nodiscard]] bool is_padding(Address place) const {
    const auto bytes = program_.elf.bytes_at(place & ~1U);
    return bytes.size() >= 2 &&
           std::ranges::count(cpu_.idioms.padding, std::array{bytes[0], bytes[1]}) != 0;
  }

  Routines& routines_;
  const Program& program_;
  const Cpu& cpu_;
  const Rule rule_;
  const Address entry_;
  const std::uint32_t size_;

  std::map<Address, Instruction> instructions_;
  std::map<Address, State> states_;
  Address current_ = 0;
  Addresses pending_;
  Addresses literals_;
  std::vector<Address> table_ends_;
  /// Functions whose address it loads, and those of them that it calls or passes on.
  Addresses mentioned_;
  Addresses called_;
  /// Those that it puts on the stack, and those that it reads back.
  Addresses stacked_;
  Addresses reloaded_;
  bool is_last_pass_ = false;
  Routine notes_;
};

}  // namespace

Addresses Routines::destinations(const Value& value) const {
  Addresses places;
  for (const Address constant : choices.constants(value)) {
    places.insert(program.code_address(constant));
  }
  return places;
}

Addresses Routines::passed(const Routine& routine, const Call& call, int index) const {
  // The register that holds the callee may be one of those for arguments.
  if (call.arguments[index] == call.target) return {};
  Addresses functions = destinations(call.arguments[index]);
  std::erase_if(functions, [&](Address each) { return !routine.mentioned.contains(each); });
  return functions;
}

const Routine& Routines::at(Address entry) {
  // A recursive call meets the blank entry, which assumes the worst.
  const auto [place, is_new] = routines_.try_emplace(entry);
  if (is_new) place->second = Walk(*this, entry).run();
  return place->second;
}

}  // namespace hinoki::stack
