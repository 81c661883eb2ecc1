#include "stack/deepest.h"

#include <algorithm>

#include "support/text.h"

namespace hinoki::stack {

int Path::bytes() const {
  int total = 0;
  for (const Step& step : steps) total += step.bytes;
  return total;
}

Path& Path::operator+=(const Path& next) {
  steps.insert(steps.end(), next.steps.begin(), next.steps.end());
  obstacles.insert(next.obstacles.begin(), next.obstacles.end());
  return *this;
}

void Path::keep_deeper(const Path& other) {
  if (steps.empty() || other.bytes() > bytes()) steps = other.steps;
  obstacles.insert(other.obstacles.begin(), other.obstacles.end());
}

std::set<const Node*> Deepest::reachable(const Node& node) const {
  std::set<const Node*> found{&node};
  for (std::vector<const Node*> pending{&node}; !pending.empty();) {
    const Node& caller = *pending.back();
    pending.pop_back();
    for (const Edge& edge : caller.edges) {
      if (follows(edge) && found.insert(edge.callee).second) pending.push_back(edge.callee);
    }
  }
  return found;
}

Obstacle Deepest::recursion_to(const Result& again) const {
  const auto start =
      std::ranges::find(chain_, &again, [](const auto& link) { return &link.second->second; });
  const Address function = start->second->first.node->function;
  std::vector<std::string> names{program_.name_of(function)};
  const Edge* guess = nullptr;
  for (auto link = start; link != chain_.end(); ++link) {
    names.push_back(program_.name_of(link->first->callee->function));
    if (link->first->is_guess) guess = link->first;
  }
  constexpr std::size_t shown = 4;
  if (names.size() > 2 * shown + 1) {
    *names.erase(names.begin() + shown, names.end() - shown - 1) = "...";
  }
  const std::string cycle = join(names, " > ");
  if (guess == nullptr) return {"recursion: " + cycle, function};
  return {"an indirect call that may recur (" + cycle + ")", guess->site};
}

std::optional<Deepest::Visit> Deepest::along(const Visit& from, const Edge& edge) {
  Visit next{edge.callee, from.active, edge.levels ? from.levels + *edge.levels : 1};
  const Rule& rule = *edge.callee->rule;
  if (edge.levels && next.levels > *rule.nest->nesting) return std::nullopt;
  if (rule.depth && ++next.active[edge.callee->function] > *rule.depth) return std::nullopt;
  if (next.active.empty()) return next;
  // Counts that can no longer matter would only keep equal visits apart.
  const auto [ahead, is_new] = limited_ahead_.try_emplace(edge.callee);
  for (const Node* const node : is_new ? reachable(*edge.callee) : std::set<const Node*>{}) {
    if (node->rule->depth) ahead->second.insert(node->function);
  }
  const Addresses& limited = ahead->second;
  std::erase_if(next.active, [&](const auto& count) { return !limited.contains(count.first); });
  return next;
}

const std::pair<const Deepest::Visit, Deepest::Result>& Deepest::visit(const Visit& key) {
  const auto [place, is_new] = results_.try_emplace(key);
  if (!is_new) return *place;
  const Node& node = *key.node;
  Result& result = place->second;
  result.bytes = result.own_bytes = node.frame;
  result.obstacles.insert(node.obstacles.begin(), node.obstacles.end());

  constexpr std::size_t most_visits = 200'000;
  constexpr std::size_t longest_chain = 4000;
  if (results_.size() > most_visits || chain_.size() > longest_chain) {
    result.obstacles.insert({"recursion with too many cases to follow", 0});
    result.is_finished = true;
    return *place;
  }

  for (const Edge& edge : node.edges) {
    const std::optional<Visit> next = follows(edge) ? along(key, edge) : std::nullopt;
    if (!next) continue;
    chain_.emplace_back(&edge, &*place);
    const auto& below = visit(*next);
    if (!below.second.is_finished) result.obstacles.insert(recursion_to(below.second));
    chain_.pop_back();
    if (!below.second.is_finished) continue;
    result.obstacles.insert(below.second.obstacles.begin(), below.second.obstacles.end());
    if (edge.depth + below.second.bytes > result.bytes) {
      result.bytes = edge.depth + below.second.bytes;
      result.own_bytes = edge.depth;
      result.next = &below;
    }
  }
  result.is_finished = true;
  return *place;
}

Path Deepest::from(const Node& node) {
  Visit first{&node, {}};
  if (node.rule->depth) first.active[node.function] = 1;
  const auto* entry = &visit(first);
  Path path{{}, entry->second.obstacles};
  for (; entry != nullptr; entry = entry->second.next) {
    path.steps.push_back({program_.name_of(entry->first.node->function), entry->second.own_bytes});
  }
  return path;
}

}  // namespace hinoki::stack
