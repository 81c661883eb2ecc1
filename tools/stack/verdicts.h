#pragma once

#include <string>
#include <vector>

#include "builder/builder.h"
#include "stack/deepest.h"

namespace hinoki::stack {

/// The worst case of one stack.
struct Verdict {
  /// A task's ID as the .cfg spells it, "idle" or "system".
  std::string name;
  Address bottom = 0;
  int size = 0;
  std::vector<Step> deepest;
  /// Why there is no bound, each with its place in the source. Empty if there is one.
  std::vector<std::string> unknowns;
  /// The most that a run was seen to use.
  std::optional<int> used{};

  [[nodiscard]] int bytes() const { return Path{deepest, {}}.bytes(); }
  [[nodiscard]] bool is_short() const { return unknowns.empty() && bytes() > size; }
  [[nodiscard]] bool fits() const { return unknowns.empty() && bytes() <= size; }
};

struct FunctionBound {
  std::string name;
  Address address = 0;
  int frame = 0;
  /// With all that it calls, but with no interrupt.
  std::optional<int> bound;
  Addresses calls;
  std::vector<std::string> unknowns;
};

struct Analysis {
  std::vector<Verdict> stacks;
  /// Functions whose address is kept for a use that no rule of the SDK describes.
  std::vector<std::string> callbacks{};
  /// For each indirect call that the bounds rest on, the functions that it was taken to reach.
  std::map<Address, Addresses> assumptions{};
  std::vector<FunctionBound> functions{};
  /// Where a run did what the analysis ruled out.
  std::vector<std::string> contradictions{};
};

enum class Detail : std::uint8_t { stacks, functions };

Analysis analyse(const builder::Result& built, Detail detail = Detail::stacks);

}  // namespace hinoki::stack
