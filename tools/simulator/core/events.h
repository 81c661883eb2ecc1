#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <limits>
#include <string>
#include <utility>

namespace hinoki::simulator {

/// Virtual time, in cycles of the CPU's clock.
using States = std::uint64_t;
inline constexpr States never = std::numeric_limits<States>::max();

/// An interrupt request. It is accepted if its level is above the CPU's mask level; 0 is none.
struct Request {
  unsigned number = 0;
  unsigned level = 0;
};

enum class ResetKind : std::uint8_t {
  power_on,
  watchdog,  ///< As power-on, except for the flags that tell the cause.
  manual,    ///< Spares more: the SH's memory controller, the nRF51's watchdog.
  lockup,    ///< The same, of a Cortex-M0 that could not handle a fault.
};

// These are thrown from within an instruction, and never leave Machine::run.

/// The program did what the chip would not tolerate, or what is not modelled.
struct Fault {
  std::string message;
};

/// An access reached nothing. A CPU that has an exception for this catches it.
struct BusError : Fault {};

struct ChipReset {
  ResetKind kind;
  std::string cause;
  /// The program has asked for it.
  bool intended = false;
};

/// The CPU has entered an exception handler instead of completing the instruction.
struct Abandoned {};

[[noreturn]] void throw_fault(fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn]] void fault(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw_fault(format, fmt::make_format_args(arguments...));
}

}  // namespace hinoki::simulator
