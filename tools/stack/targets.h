// The functions that an indirect call may reach.
#pragma once

#include "stack/flows.h"
#include "stack/types.h"
#include "stack/wrappers.h"

namespace hinoki::stack {

/// What the caller has passed, for some of a function's parameters.
using Bindings = std::map<int, Reach>;

class Targets {
 public:
  Targets(Routines& routines, const Flows& flows, const Classes& classes)
      : routines_(routines),
        program_(routines.program),
        flows_(flows),
        classes_(classes),
        types_(routines, classes),
        wrappers_(routines.program) {}

  /// A call in a function, and what is known of how the function was called.
  struct Context {
    Address function;
    const Call& call;
    const Bindings& bindings;
  };

  /// In these, `functions` is complete even if `is_open`, which then only says that it is wide.
  [[nodiscard]] Reach of_call(const Context& context) const;
  /// For an argument that the callee calls in turn.
  [[nodiscard]] Reach of_argument(const Context& context, Value value) const;
  /// What the callee learns from the type that the caller knows an object by.
  [[nodiscard]] Bindings implied_by_call(const Context& context, Address callee) const;

 private:
  /// In place of a parameter's number, for the managers of the std::function that is passed.
  static constexpr int bound_managers = -1;

  /// Where in a table of virtual functions something may have been read.
  struct Slots {
    std::set<std::int32_t> offsets;
    bool is_any = false;
  };

  [[nodiscard]] Reach unruled(const Context& context, const Term& term) const;
  [[nodiscard]] Reach ruled(const Context& context, const Rule& rule, const Term& term) const;
  [[nodiscard]] Reach of_merged_calls(const Context& context, const Rule* rule,
                                      const Term& term) const;
  [[nodiscard]] Addresses coroutines_in(const Slots& slots) const;
  [[nodiscard]] std::vector<Term> terms_of(const Context& context, Value value) const;
  [[nodiscard]] Reach followed(const Context& context, const Term& term) const;
  [[nodiscard]] std::optional<Addresses> overriders(const Context& context, const Term& term) const;
  [[nodiscard]] Slots slots_of(const Context& context, const Term& term) const;
  [[nodiscard]] Addresses in_slots(const Slots& slots, const std::string& base,
                                   bool has_type_information = false) const;
  [[nodiscard]] Addresses managers(const Context& context) const;
  [[nodiscard]] bool is_one_pointer(const Context& context) const;
  [[nodiscard]] bool may_be_merged(const Context& context, const Term& term) const;

  Routines& routines_;
  const Program& program_;
  const Flows& flows_;
  const Classes& classes_;
  const Types types_;
  const Wrappers wrappers_;
};

}  // namespace hinoki::stack
