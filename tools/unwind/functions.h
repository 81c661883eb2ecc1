// What the compiler's tables say about exceptions, in one form for every CPU.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "image/elf_file.h"

namespace hinoki::unwind {

using cpu::Address;

/// How to get from a function's registers at a call to those of its caller.
struct Step {
  /// The register that the offsets count from.
  unsigned base = 0;
  /// Where the caller's stack pointer points.
  std::int32_t top = 0;
  std::int32_t return_address = 0;
  /// The register that is saved at each offset.
  std::map<std::int32_t, unsigned> saved{};
  /// The bytes of the call's arguments, which a landing pad expects to be off the stack.
  std::uint32_t arguments_size = 0;
};

/// A catch block or, with a negative selector, an exception specification.
struct Clause {
  std::int32_t selector;
  /// The type that the block catches, 0 standing for any; or those that the specification allows.
  std::vector<Address> types;
};

/// What a function does about an exception that comes out of the calls in a range of its code.
struct CallSite {
  Address start = 0;
  Address end = 0;
  /// 0 if it does nothing.
  Address pad = 0;
  std::vector<Clause> clauses{};
  bool has_cleanup = false;
};

struct Function {
  Address start = 0;
  Address end = 0;
  /// For a call that includes this address. Nothing if the stack ends here.
  std::function<std::optional<Step>(Address)> step_at;
  std::vector<CallSite> sites{};
  /// An exception from a call outside the sites ends the program, as in a noexcept function.
  bool forbids_elsewhere = false;

  [[nodiscard]] const CallSite* site_at(Address call) const;
};

/// Those that an exception can pass through, by rising address. `elf` must outlive them. Throws
/// Error for a table that the unwinder could not follow.
std::vector<Function> read_functions(const image::ElfFile& elf);

/// Null if no function includes the address.
const Function* function_at(const std::vector<Function>& functions, Address address);

}  // namespace hinoki::unwind
