#include "stack/call_graph.h"

#include <algorithm>

namespace hinoki::stack {

CallGraph::CallGraph(Routines& routines, const Targets& targets)
    : routines_(routines),
      program_(routines.program),
      targets_(targets),
      leave_task_stack_(program_.functions_named("hinoki_leave_task_stack")) {}

const Node& CallGraph::find(const Key& key) {
  const auto [place, is_new] = nodes_.try_emplace(key);
  if (is_new) unfinished_.push_back(&*place);
  return place->second;
}

const Node& CallGraph::at(Address function) {
  const Node& wanted = find({function, {}});
  while (!unfinished_.empty()) {
    auto& [key, node] = *unfinished_.back();
    unfinished_.pop_back();
    node.function = key.first;
    node.rule = &routines_.rules.of(node.function);
    if (!node.rule->runs) continue;
    const Routine& routine = routines_.at(node.function);
    node.frame = routine.frame + node.rule->dynamic_bytes.value_or(0);
    node.returns = routine.returns;
    if (!routine.problem.empty()) node.obstacles.push_back({routine.problem, routine.problem_site});
    for (const Call& call : routine.calls) add_call(node, {node.function, call, key.second});
  }
  return wanted;
}

void CallGraph::add_call(Node& caller, const Targets::Context& context) {
  const Call& call = context.call;
  const Reach reach = targets_.of_call(context);
  if (reach.is_lost) {
    caller.obstacles.push_back({"an indirect call", call.site});
  } else if (program_.cpu.decode(program_.elf, call.site).target_register) {
    assumptions_[call.site].insert(reach.functions.begin(), reach.functions.end());
  }
  for (const Address callee : reach.functions) {
    Bindings bindings = targets_.implied_by_call(context, callee);
    for (const int number : routines_.at(callee).called_parameters) {
      const auto passed = call.arguments.find(number);
      if (passed == call.arguments.end()) continue;
      if (reach.is_open && is_just_target(context, number)) {
        bindings[number] = {};
        continue;
      }
      // A wide set holds functions of other types, whose parameters this call does not fill.
      const Reach argument = targets_.of_argument(context, passed->second);
      if (!reach.is_open || !argument.is_lost) bindings[number] = argument;
    }
    if (callee == caller.function && caller.rule->keeps_no_argument) bindings = context.bindings;
    caller.edges.push_back({&find({callee, bindings}), call.site,
                            call.depth + caller.rule->dynamic_bytes.value_or(0),
                            leave_task_stack_.contains(caller.function), reach.is_open,
                            levels_of(caller, call.site, callee)});
  }
}

/// Whether the register for that parameter only holds the callee's address. No function's type can
/// be that of its own parameter, so one that calls the parameter is not meant.
bool CallGraph::is_just_target(const Targets::Context& context, int parameter) const {
  const Call& call = context.call;
  const Values& values = routines_.at(context.function).values;
  const bool is_one_value = values.only(call.target, Term::Kind::parameter) != nullptr ||
                            values.only(call.target, Term::Kind::load) != nullptr;
  return call.arguments.at(parameter) == call.target &&
         (is_one_value ||
          program_.cpu.decode(program_.elf, call.site).target_register == parameter);
}

std::optional<int> CallGraph::levels_of(const Node& caller, Address site, Address callee) const {
  const Rule* const nest = caller.rule->nest;
  if (nest == nullptr || nest != routines_.rules.of(callee).nest) return std::nullopt;
  const std::vector<image::SourceLocation>& places = program_.places(site);
  const auto is_covered = [&](const auto& place) { return routines_.rules.covers(*nest, place); };
  if (!std::ranges::all_of(places, is_covered)) return std::nullopt;
  if (program_.functions().at(callee).is_part && !program_.functions().at(caller.function).is_part)
    return 0;
  // A function that is inlined into itself takes several levels in one frame.
  return std::ranges::count(places, places.front().line, &image::SourceLocation::line);
}

}  // namespace hinoki::stack
