// What a std::function can call: only the two handlers that were made for its own signature.
#pragma once

#include "stack/program.h"

namespace hinoki::stack {

/// Each answer covers every std::function that has code in the function, since the compiler may
/// have merged their calls.
class Wrappers {
 public:
  explicit Wrappers(const Program& program);

  /// The handlers that call what is stored.
  [[nodiscard]] Addresses invokers(Address function) const;
  /// The handlers that copy and destroy it. All signatures share a base class, which does not tell:
  /// `callers` is then the answer for the function that called it, if that is known.
  [[nodiscard]] Addresses managers(Address function, const Addresses* callers) const;
  /// Whether it is a member of that base class.
  [[nodiscard]] bool is_of_base(Address function) const;

 private:
  struct Signatures {
    std::set<std::string> named;
    /// Those with a type that belongs to one source file have no linker's name, so these are spelt
    /// as in the debug information.
    std::set<std::string> local{};
    bool is_any = false;

    [[nodiscard]] bool is_empty() const { return named.empty() && local.empty(); }
  };

  [[nodiscard]] Signatures signatures_in(Address function,
                                         const std::vector<std::string>& members) const;
  [[nodiscard]] std::string linkers_signature(Address handler) const;
  [[nodiscard]] std::string spelt_signature(Address handler) const;
  [[nodiscard]] Addresses handlers(const Signatures& signatures, const std::string& pattern) const;

  const Program& program_;
  /// Those that are known to have no local type.
  std::set<std::string> public_signatures_;
};

}  // namespace hinoki::stack
