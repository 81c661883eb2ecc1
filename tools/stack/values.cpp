#include "stack/values.h"

#include <algorithm>

namespace hinoki::stack {
namespace {

bool is_number(const Term& term) { return term.kind == Term::Kind::number; }
bool is_address(const Term& term) {
  return term.kind == Term::Kind::link || term.kind == Term::Kind::stack;
}

std::int32_t wrapped(std::int64_t value) { return static_cast<std::int32_t>(value); }

void include(std::vector<Term>& terms, const Term& term) {
  const auto key = [](const Term& each) { return std::pair(each.kind, each.id); };
  const auto place = std::ranges::lower_bound(terms, key(term), {}, key);
  if (place == terms.end() || key(*place) != key(term)) {
    terms.insert(place, term);
    return;
  }
  place->is_exact &= term.is_exact && term.offset == place->offset;
  place->is_index &= term.is_index;
}

}  // namespace

Value Values::intern(const Terms& terms) {
  const auto [place, is_new] = numbers_.try_emplace(terms, static_cast<Value>(contents_.size()));
  if (is_new) contents_.push_back(&place->first);
  return place->second;
}

Value Values::number(std::int32_t value) {
  constexpr std::int32_t least_address = 0x100;
  const bool may_be_address = value >= least_address || value <= -least_address;
  return of({Term::Kind::number, may_be_address ? 1U : 0U, value});
}

const Term* Values::only(Value value, Term::Kind kind) const {
  const Terms& all = terms(value);
  return all.size() == 1 && all[0].kind == kind && all[0].is_exact ? all.data() : nullptr;
}

Value Values::join(Value a, Value b) {
  if (a == b) return a;
  Terms both = terms(a);
  for (const Term& term : terms(b)) include(both, term);
  // An empty value is still some number, and must not pass for the other side's constant.
  if ((a == Value::nothing || b == Value::nothing) && std::ranges::all_of(both, is_number)) {
    include(both, {.is_exact = false});
  }
  return intern(both);
}

Value Values::plus(Value value, std::int32_t amount) {
  if (amount == 0) return value;
  if (const Term* const known = only(value, Term::Kind::number)) {
    return number(wrapped(std::int64_t{known->offset} + amount));
  }
  Terms moved = terms(value);
  for (Term& term : moved) {
    if (term.kind == Term::Kind::table_entry) term.is_exact = false;
    term.offset = wrapped(std::int64_t{term.offset} + amount);
  }
  return intern(moved);
}

void Values::blend(Terms& into, Value value, bool is_index) const {
  for (Term term : terms(value)) {
    if (is_number(term)) continue;
    if (term.kind == Term::Kind::load || term.kind == Term::Kind::result)
      term = {Term::Kind::common};
    if (!is_address(term)) term.offset = 0;
    term.is_exact = false;
    term.is_index |= is_index && !is_address(term);
    include(into, term);
  }
}

Value Values::sum(Value a, Value b) {
  if (const Term* const amount = only(b, Term::Kind::number)) return plus(a, amount->offset);
  if (const Term* const amount = only(a, Term::Kind::number)) return plus(b, amount->offset);
  const auto is_object = [&](Value value) {
    return std::ranges::any_of(terms(value), is_address) &&
           std::ranges::all_of(terms(value),
                               [](const Term& each) { return is_address(each) || each.is_index; });
  };
  Terms both;
  blend(both, a, is_object(b));
  blend(both, b, is_object(a));
  return intern(both);
}

Value Values::difference(Value a, Value b) {
  const Term* const amount = only(b, Term::Kind::number);
  return amount != nullptr ? plus(a, wrapped(-std::int64_t{amount->offset})) : mix(a, b);
}

Value Values::product(Value a, Value b) {
  const Term* const first = only(a, Term::Kind::number);
  const Term* const second = only(b, Term::Kind::number);
  if (first == nullptr || second == nullptr) return mix(a, b);
  return number(wrapped(std::int64_t{first->offset} * second->offset));
}

Value Values::mix(Value a, Value b) {
  Terms both;
  blend(both, a, false);
  blend(both, b, false);
  return intern(both);
}

}  // namespace hinoki::stack
