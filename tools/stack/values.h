// What a register or a word of the stack may hold, in terms of where it came from.
#pragma once

#include <map>
#include <vector>

#include "stack/vocabulary.h"

namespace hinoki::stack {

/// One possibility: something that `id` names, plus `offset`.
struct Term {
  enum class Kind : std::uint8_t {
    number,     ///< just `offset`; `id` is 1 if that is large enough to be an address
    link,       ///< the address that the linker put at `id`
    stack,      ///< the stack pointer at entry
    parameter,  ///< see first_stack_parameter
    variable,   ///< the word at the address `id`
    load,       ///< what Routine::loads[id] read
    result,     ///< what the call at `id` returned
    common,     ///< anything that was read or returned, after arithmetic
    return_address,
    table_entry,  ///< of the table at `id`; `offset` is an item's size, negative if it is signed
  };

  Kind kind = Kind::number;
  std::uint32_t id = 0;
  std::int32_t offset = 0;
  /// If not, anything may have been done to it, and `offset` is only where that began.
  bool is_exact = true;
  /// It was added to the address of an object, so the sum points into that object.
  bool is_index = false;

  auto operator<=>(const Term&) const = default;
};

/// Parameters are numbered as their registers are, and from here on as the words on the stack.
inline constexpr int first_stack_parameter = other_register;

/// Stands for a set of terms. The first has none: it is a number that holds no address.
enum class Value : std::uint32_t { nothing };

/// Arithmetic on the values of one function. No operation loses track of an address: a load or a
/// result may become `common`, and every other term that is no number stays.
class Values {
 public:
  Values() { intern({}); }
  Values(Values&&) = default;
  Values& operator=(Values&&) = default;

  Value of(const Term& term) { return intern({term}); }
  Value number(std::int32_t value);
  [[nodiscard]] const std::vector<Term>& terms(Value value) const {
    return *contents_[static_cast<std::size_t>(value)];
  }
  /// Null unless the value is just one exact term of that kind.
  [[nodiscard]] const Term* only(Value value, Term::Kind kind) const;

  Value join(Value a, Value b);
  Value plus(Value value, std::int32_t amount);
  Value sum(Value a, Value b);
  Value difference(Value a, Value b);
  Value product(Value a, Value b);
  Value mix(Value a, Value b = Value::nothing);

 private:
  /// Sorted, and at most one for each kind and id.
  using Terms = std::vector<Term>;

  Value intern(const Terms& terms);
  void blend(Terms& into, Value value, bool is_index) const;

  std::map<Terms, Value> numbers_;
  std::vector<const Terms*> contents_;
};

}  // namespace hinoki::stack
