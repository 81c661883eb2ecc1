// Who may call whom.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "stack/targets.h"

namespace hinoki::stack {

/// Why a stack has no bound.
struct Obstacle {
  std::string what;
  Address site = 0;

  /// One reason for each place is enough.
  bool operator<(const Obstacle& other) const { return site < other.site; }
};

struct Node;

struct Edge {
  const Node* callee = nullptr;
  Address site = 0;
  /// The bytes that the caller has taken by then.
  int depth = 0;
  /// The callee runs on the system stack, whichever stack the caller is on.
  bool leaves_task_stack = false;
  /// The callee is one of a wide set.
  bool is_guess = false;
  /// If the call stays within a rule's `nesting`, how many of its levels it takes.
  std::optional<int> levels;
};

/// A function, once for each set of callbacks that it is passed.
struct Node {
  Address function = 0;
  const Rule* rule = nullptr;
  int frame = 0;
  bool returns = true;
  std::vector<Edge> edges;
  std::vector<Obstacle> obstacles;
};

class CallGraph {
 public:
  using Key = std::pair<Address, Bindings>;

  CallGraph(Routines& routines, const Targets& targets);

  /// The function, with callers that are not known.
  const Node& at(Address function);
  [[nodiscard]] const std::map<Key, Node>& nodes() const { return nodes_; }
  /// For each call through a register, what it was taken to reach.
  [[nodiscard]] const std::map<Address, Addresses>& assumptions() const { return assumptions_; }

 private:
  const Node& find(const Key& key);
  void add_call(Node& caller, const Targets::Context& context);
  [[nodiscard]] bool is_just_target(const Targets::Context& context, int parameter) const;
  [[nodiscard]] std::optional<int> levels_of(const Node& caller, Address site,
                                             Address callee) const;

  Routines& routines_;
  const Program& program_;
  const Targets& targets_;
  Addresses leave_task_stack_;
  std::map<Key, Node> nodes_;
  std::vector<std::pair<const Key, Node>*> unfinished_;
  std::map<Address, Addresses> assumptions_;
};

}  // namespace hinoki::stack
