// The declared type of a word that the code reads, where the debug information tells.
#pragma once

#include "stack/routines.h"

namespace hinoki::stack {

class Types {
 public:
  Types(Routines& routines, const Classes& classes)
      : routines_(routines), program_(routines.program), classes_(classes) {}

  /// If the term is an object's pointer to its virtual functions, the plain names of the classes
  /// that the source takes the object for. Otherwise, or if that is not certain, none.
  [[nodiscard]] std::set<std::string> classes_of(Address function, const Term& term) const;
  /// Whether the term was read from a variable or member that is declared a pointer to a function.
  [[nodiscard]] bool is_function_pointer(Address function, const Term& term) const;

 private:
  /// All that a word is declared to be. The same address may be known under several types.
  struct Word {
    std::vector<Dwarf_Die> pointees;
    std::set<std::string> classes;
    /// It is also known as something else, such as through a `void*`, so a cast is involved.
    bool is_doubtful = false;

    [[nodiscard]] bool is_known() const { return !pointees.empty() || !classes.empty(); }
    void add(const Word& other);
  };

  [[nodiscard]] Word word_of(Address function, const Term& term, int depth) const;
  [[nodiscard]] Word word_read_by(Address function, const Load& load, int depth) const;
  [[nodiscard]] Word word_at(Address function, const Term& address, int depth) const;
  [[nodiscard]] Word word_in(Dwarf_Die type, std::int64_t offset) const;
  [[nodiscard]] Word word_behind(const Word& pointer, std::int64_t offset) const;
  [[nodiscard]] Word word_in_variable(Address address) const;
  [[nodiscard]] Word word_in_parameter(Address function, int number) const;
  [[nodiscard]] Word word_behind_register(Dwarf_Die scope, const Load& load,
                                          std::optional<std::int32_t> slot) const;

  Routines& routines_;
  const Program& program_;
  const Classes& classes_;
};

}  // namespace hinoki::stack
