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

struct Analysis {
  std::vector<Verdict> stacks;
  /// Functions whose address is kept for a use that no rule of the SDK describes.
  std::vector<std::string> callbacks;
  /// For each indirect call that the bounds rest on, the functions that it was taken to reach.
  std::map<Address, Addresses> assumptions;
  /// Where a run did what the analysis ruled out.
  std::vector<std::string> contradictions{};
};

Analysis analyse(const builder::Result& built);

}  // namespace hinoki::stack
