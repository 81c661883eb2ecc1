#include "stack/state.h"

#include <algorithm>

namespace hinoki::stack {

const Frame::Slot* Frame::find(std::int32_t place) const {
  const auto found = std::ranges::lower_bound(slots_, place, {}, &Slot::place);
  return found != slots_.end() && found->place == place ? &*found : nullptr;
}

void Frame::set(const Slot& slot) {
  const auto found = std::ranges::lower_bound(slots_, slot.place, {}, &Slot::place);
  if (found != slots_.end() && found->place == slot.place) {
    *found = slot;
  } else {
    slots_.insert(found, slot);
  }
}

Value Frame::word(std::int32_t place, Values& values) const {
  if (const Slot* const slot = find(place)) return slot->value;
  if (place < first_argument_) return Value::nothing;
  const std::uint32_t number = first_stack_parameter + (place - first_argument_) / 4;
  return values.of({Term::Kind::parameter, number});
}

bool Frame::is_shared(std::int32_t place) const {
  return place < first_argument_ ? are_locals_shared_ : are_arguments_shared_;
}

bool Frame::is_fresh(std::int32_t place) const {
  const Slot* const slot = find(place);
  return slot != nullptr && slot->is_fresh;
}

void Frame::write(std::int32_t place, int size, Value value, Values& values) {
  if (size == 4 && place % 4 == 0) return set({place, value, true});
  for (std::int32_t each = place & ~3; each < place + size; each += 4) {
    set({each, values.mix(word(each, values), value), true});
  }
}

void Frame::share(Value pointer, const Values& values) {
  // A function that needs its arguments in a row first pushes those that came in registers.
  constexpr std::int32_t pushed_arguments = 16;
  for (const Term& term : values.terms(pointer)) {
    if (term.kind != Term::Kind::stack) continue;
    are_locals_shared_ = true;
    are_arguments_shared_ |= term.offset >= -pushed_arguments;
  }
}

void Frame::age(std::int32_t stack_pointer) {
  std::erase_if(slots_, [&](const Slot& slot) { return slot.place + 4 <= stack_pointer; });
  for (Slot& slot : slots_) slot.is_fresh = false;
}

void Frame::join(const Frame& other, Values& values) {
  for (const Slot& slot : other.slots_) {
    if (find(slot.place) == nullptr) set({slot.place, word(slot.place, values), false});
  }
  for (Slot& slot : slots_) {
    slot.value = values.join(slot.value, other.word(slot.place, values));
    slot.is_fresh = slot.is_fresh && other.is_fresh(slot.place);
  }
  are_locals_shared_ |= other.are_locals_shared_;
  are_arguments_shared_ |= other.are_arguments_shared_;
}

void State::compute(const Effect& effect, Values& values) {
  const Value a = registers[effect.a];
  const Value b = registers[effect.b];
  const Term* const number = values.only(a, Term::Kind::number);
  Value result = Value::nothing;
  switch (effect.kind) {
    case Effect::Kind::constant:
      result = values.number(effect.number);
      break;
    case Effect::Kind::copy:
      result = a;
      break;
    case Effect::Kind::add:
      result = values.plus(a, effect.number);
      break;
    case Effect::Kind::add_within:
      result =
          number == nullptr
              ? values.mix(a)
              : values.number((number->offset & ~effect.size) |
                              (((number->offset & effect.size) + effect.number) & effect.size));
      break;
    case Effect::Kind::sum:
      result = values.sum(a, b);
      break;
    case Effect::Kind::difference:
      result = values.difference(a, b);
      break;
    case Effect::Kind::shift_left:
      result = values.product(a, values.number(static_cast<std::int32_t>(1U << effect.number)));
      break;
    case Effect::Kind::product:
      result = values.product(a, b);
      break;
    case Effect::Kind::mix:
      result = values.mix(a, b);
      break;
    case Effect::Kind::zero_extend:
      if (const Term* const entry = values.only(a, Term::Kind::table_entry);
          entry != nullptr && entry->offset == -effect.size) {
        result = values.of({entry->kind, entry->id, effect.size});
      } else {
        result = number == nullptr ? values.mix(a)
                                   : values.number(number->offset & ((1 << 8 * effect.size) - 1));
      }
      break;
    case Effect::Kind::compare:
      compared = effect.number;
      break;
    case Effect::Kind::compare_with:
      compared = number != nullptr ? std::optional(number->offset) : std::nullopt;
      break;
    default:
      break;
  }
  if (effect.to != other_register) registers[effect.to] = result;
}

bool State::join(const State& other, int stack_pointer, Values& values) {
  const State before = *this;
  for (int number = 0; number < cpu::register_count; ++number) {
    Value& mine = registers[number];
    const Value theirs = other.registers[number];
    if (mine == theirs || number == cpu::address_register) continue;
    if (number != stack_pointer) {
      mine = values.join(mine, theirs);
      continue;
    }
    // On one of the two paths, the offsets of the words are wrong from here on.
    frame.share_all();
    if (values.terms(theirs)[0].offset < values.terms(mine)[0].offset) mine = theirs;
  }
  frame.join(other.frame, values);
  if (compared != other.compared) compared.reset();
  return *this != before;
}

}  // namespace hinoki::stack
