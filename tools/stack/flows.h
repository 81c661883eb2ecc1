// Where the address of each function can get to, in the whole program.
#pragma once

#include "stack/routines.h"

namespace hinoki::stack {

/// The functions that a pointer may hold.
struct Reach {
  Addresses functions;
  /// Also whatever is in common memory.
  bool is_open = false;
  /// It may be made from a mere number, so nothing can be said.
  bool is_lost = false;

  void add(const Reach& other);
  auto operator<=>(const Reach&) const = default;
};

/// An address is followed through registers, parameters and the variables that nothing points at.
/// Once it is put anywhere else it is in common memory, from where any load may fetch it.
class Flows {
 public:
  explicit Flows(Routines& routines);

  /// In common memory, for a use that no rule of the SDK describes.
  [[nodiscard]] const Addresses& callbacks() const { return callbacks_; }
  /// Callbacks whose address the SDK or a library took, though no rule says what for.
  [[nodiscard]] const Addresses& strays() const { return strays_; }
  /// What any caller may pass. `index` counts from 0, and takes every argument for one word.
  [[nodiscard]] Reach argument(const std::string& pattern, int index) const;
  [[nodiscard]] Reach of(Address function, const Term& term) const;

 private:
  struct Holder {
    enum class Kind : std::uint8_t { common, parameter, variable };

    Kind kind = Kind::common;
    /// Of the function or the variable.
    Address address = 0;
    int parameter = 0;

    auto operator<=>(const Holder&) const = default;
  };

  struct Inflow {
    Address function;
    Term term;
  };

  /// What all the flows into something begin with.
  struct Leaves {
    Addresses links;
    bool is_open = false;
    bool has_number = false;
  };

  void find_private_variables();
  void note_routine(Address function, const Routine& routine);
  void note_data();
  void note_flow(const Holder& holder, Address function, Value value);
  void note_results();
  void sort_common();
  [[nodiscard]] bool is_hook(Address function, Address place,
                             const std::vector<std::string>& named) const;
  [[nodiscard]] bool is_taken_by_sdk(Address function, Address place) const;
  [[nodiscard]] bool is_passed_or_typed(Address function) const;
  [[nodiscard]] bool is_read_by_core(Address place) const;
  [[nodiscard]] bool may_be_apps(Address place) const;
  [[nodiscard]] bool is_only_called(Address function, Address place) const;
  [[nodiscard]] bool is_left_over(Address function, const Term& term) const;
  [[nodiscard]] Reach reach_of(const Leaves& leaves) const;
  [[nodiscard]] std::optional<Holder> variable_at(Address address) const;
  [[nodiscard]] std::vector<Holder> parameters_named(const std::string& pattern, int index) const;
  void collect(const Inflow& inflow, Leaves& leaves, std::set<Holder>& seen) const;
  void collect(const Holder& holder, Leaves& leaves, std::set<Holder>& seen) const;

  Routines& routines_;
  const Program& program_;
  const Rules& rules_;
  /// Variables that are only ever read and written by name.
  Addresses private_variables_;
  /// Functions that may be called by a caller that is not known.
  Addresses pointed_at_;
  /// Virtual functions, and those in the tables that the SDK's rules name.
  Addresses in_known_tables_;
  /// The instructions that read each of the linker's addresses.
  std::multimap<Address, Address> readers_;
  std::map<Holder, std::vector<Inflow>> inflows_;
  Addresses callbacks_;
  Addresses strays_;
};

}  // namespace hinoki::stack
