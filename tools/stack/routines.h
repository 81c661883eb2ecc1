// What each function does with the stack and with addresses, from its instructions alone.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "stack/rules.h"
#include "stack/values.h"

namespace hinoki::stack {

/// A call or a tail call.
struct Call {
  Address site = 0;
  /// The caller's bytes of stack as the callee starts, with any return address.
  int depth = 0;
  Value target{};
  /// Where it leads, if the code itself tells.
  std::optional<Addresses> callees{};
  /// By the callee's numbers, for each parameter that it may use.
  std::map<int, Value> arguments{};
  /// Nothing was known of the callee, so its results are not in the caller's terms.
  bool is_blind = false;
  /// Where the straight run of instructions that ends here begins, if several paths meet there.
  std::optional<Address> meeting{};
};

struct Load {
  Address site = 0;
  Value address{};
  /// The register that the instruction names, and what it adds.
  int base = other_register;
  std::int32_t offset = 0;
  int to = other_register;
  /// The load that has just filled `base`, if one has.
  std::optional<std::size_t> base_from{};
};

struct Store {
  Value address;
  Value value;
  int size;

  auto operator<=>(const Store&) const = default;
};

struct Routine {
  Values values;
  int frame = 0;
  std::vector<Call> calls;
  std::vector<Load> loads;
  /// All but those to words of its frame that no other code can see.
  std::set<Store> stores;
  /// What it leaves in the registers that it need not preserve.
  std::array<Value, other_register> results{};
  /// How many of them hold its result.
  int result_words = 0;
  /// A bit for each register in which it may be given something.
  unsigned given_registers = 0;
  /// The places of the linker's addresses that it was seen to read, and by which instructions.
  std::multimap<Address, Address> links;
  std::set<int> used_parameters;
  /// The parameters that it calls, or passes to a function that does.
  std::set<int> called_parameters;
  /// It may read any number of arguments from the stack, as for `va_arg`.
  bool points_at_arguments = false;
  /// Why the rest may be incomplete, and where.
  std::string problem;
  Address problem_site = 0;
  bool returns = true;
  bool is_finished = false;

  [[nodiscard]] const std::vector<Term>& terms(Value value) const { return values.terms(value); }
  [[nodiscard]] bool may_be_given(std::uint32_t parameter) const {
    return parameter >= first_stack_parameter || (given_registers >> parameter & 1) != 0;
  }
  /// Whether the term is a word of the frame, read again when other code may have changed it.
  [[nodiscard]] bool is_reread(const Term& term) const {
    return term.kind == Term::Kind::load &&
           values.only(loads[term.id].address, Term::Kind::stack) != nullptr;
  }
};

/// Follows every path through each function, the first time that it is asked for.
class Routines {
 public:
  Routines(const Program& image, const Rules& known) : program(image), rules(known) {}

  const Program& program;
  const Rules& rules;

  const Routine& at(Address entry);
  /// Those that have been asked for.
  [[nodiscard]] const std::map<Address, Routine>& all() const { return routines_; }
  /// The address that a term stands for, if the code alone tells.
  [[nodiscard]] std::optional<Address> constant(const Term& term) const;

 private:
  std::map<Address, Routine> routines_;
};

}  // namespace hinoki::stack
