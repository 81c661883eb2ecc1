#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "stack/call_graph.h"

namespace hinoki::stack {

struct Step {
  std::string name;
  int bytes = 0;

  bool operator==(const Step&) const = default;
};

/// The deepest chain of calls. It is a bound only if there are no obstacles.
struct Path {
  std::vector<Step> steps;
  std::set<Obstacle> obstacles;

  [[nodiscard]] int bytes() const;
  Path& operator+=(const Path& next);
  /// Becomes the deeper of the two, with the obstacles of both.
  void keep_deeper(const Path& other);
};

enum class Ending : std::uint8_t {
  /// Stops where exit or a report moves to the system stack.
  excluded,
  included,
};

class Deepest {
 public:
  Deepest(CallGraph& graph, const Program& program, Ending ending)
      : graph_(graph), program_(program), ending_(ending) {}

  Path from(const Node& node);
  Path from(Address function) { return from(graph_.at(function)); }
  /// The function and all that it may call.
  std::set<const Node*> reachable(const Node& node) const;

 private:
  struct Visit {
    const Node* node;
    /// How often each function with a `depth` that can recur from here is active.
    std::map<Address, int> active;
    /// The levels of its rule's `nesting` that are in use.
    int levels = 1;

    auto operator<=>(const Visit&) const = default;
  };

  struct Result {
    bool is_finished = false;
    int bytes = 0;
    int own_bytes = 0;
    const std::pair<const Visit, Result>* next = nullptr;
    std::set<Obstacle> obstacles;
  };

  [[nodiscard]] bool follows(const Edge& edge) const {
    return ending_ == Ending::included || !edge.leaves_task_stack;
  }
  /// Nothing if a rule says that the call cannot happen then.
  std::optional<Visit> along(const Visit& from, const Edge& edge);
  const std::pair<const Visit, Result>& visit(const Visit& key);
  [[nodiscard]] Obstacle recursion_to(const Result& again) const;

  CallGraph& graph_;
  const Program& program_;
  Ending ending_;
  std::map<Visit, Result> results_;
  /// The functions with a `depth` that each may lead to.
  std::map<const Node*, Addresses> limited_ahead_;
  /// The chain that is being followed: each call, and its caller.
  std::vector<std::pair<const Edge*, const std::pair<const Visit, Result>*>> chain_;
};

}  // namespace hinoki::stack
