// Puts the deepest call chains together with what the kernel's port adds to them.

#include "stack/verdicts.h"

#include <algorithm>

#include "support/text.h"

namespace hinoki::stack {
namespace {

Path fixed(const std::string& name, std::int64_t bytes) {
  return bytes == 0 ? Path{} : Path{{{name, static_cast<int>(bytes)}}, {}};
}

Path operator+(Path first, const Path& second) { return first += second; }

/// A count from gen/hinoki_config.h, which an app without the kernel lacks.
int configured_count(const builder::Result& built, const std::string& kind) {
  const fs::path file = built.own_folder / "gen/hinoki_config.h";
  const std::string text = fs::exists(file) ? read_file(file) : "";
  const std::string definition = "#define HINOKI_" + kind + "_COUNT ";
  const std::size_t place = text.find(definition);
  return place == std::string::npos ? 0 : std::stoi(text.substr(place + definition.size()));
}

class Judge {
 public:
  Judge(const builder::Result& built, const Program& program, const project::Table& port,
        const Flows& flows, CallGraph& graph)
      : built_(built),
        program_(program),
        port_(port),
        flows_(flows),
        graph_(graph),
        staying_(graph, program, Ending::excluded),
        ending_(graph, program, Ending::included),
        has_kernel_(program.elf.find_symbol("hinoki_task_start") != nullptr) {}

  std::vector<Verdict> all() {
    std::vector<Verdict> verdicts;
    for (int index = 0; has_kernel_ && index < configured_count(built_, "TASK"); ++index) {
      // A HinokiTaskConfig starts with the entry, its argument and the two ends of the stack.
      const Address config = word_of("hinoki_task_configs", index);
      const Address name = word_of("hinoki_task_names", index);
      verdicts.push_back(verdict(program_.elf.string_at(name), word_at(config + 8),
                                 word_at(config + 12), task(index, word_at(config))));
    }
    for (const image::Symbol& symbol : program_.elf.symbols()) {
      if (!name_matches("hinoki_stack_idle", plain_name(symbol.name))) continue;
      const Path path = task_start() + named(staying_, "hinoki::kernel::idle") + interruption();
      verdicts.push_back(verdict("idle", symbol.address, symbol.address + symbol.size, path));
    }
    verdicts.push_back(verdict("system", address_of("hinoki_system_stack"),
                               address_of("hinoki_system_stack_top"), system()));
    return verdicts;
  }

  /// Of the functions that `all` has come across.
  std::vector<FunctionBound> functions() {
    std::map<Address, Addresses> callees;
    for (const auto& [key, node] : graph_.nodes()) {
      callees[node.function];
      for (const Edge& edge : node.edges) callees[node.function].insert(edge.callee->function);
    }
    std::vector<FunctionBound> found;
    for (const auto& [function, calls] : callees) {
      const Path path = staying_.from(function);
      found.push_back({program_.name_of(function), function, graph_.at(function).frame,
                       path.obstacles.empty() ? std::optional(path.bytes()) : std::nullopt, calls,
                       reasons(path)});
    }
    return found;
  }

 private:
  [[nodiscard]] Address address_of(const std::string& name) const {
    const image::Symbol* const symbol = program_.elf.find_symbol(name);
    if (symbol == nullptr) throw Error("the image has no symbol {}", name);
    return symbol->address;
  }
  [[nodiscard]] Address word_at(Address place) const {
    return program_.elf.word_at(place).value_or(0);
  }
  [[nodiscard]] Address word_of(const std::string& table, int index) const {
    return word_at(address_of(table) + 4 * index);
  }
  [[nodiscard]] Path port_bytes(const std::string& name, const std::string& key) const {
    return fixed("(" + name + ")", port_.integer("port." + key));
  }
  [[nodiscard]] Path call_bytes() const { return fixed("(call)", program_.cpu.call_bytes); }
  [[nodiscard]] Path task_start() const { return call_bytes(); }
  [[nodiscard]] Path interrupt_frame() const { return port_bytes("interrupt", "interrupt_frame"); }

  Path named(Deepest& deepest, const std::string& pattern) {
    Path path;
    if (program_.functions_named(pattern).empty()) {
      path.obstacles.insert({"a function of the SDK's that was not found: " + pattern, 0});
    }
    for (const Address function : program_.functions_named(pattern)) {
      path.keep_deeper(deepest.from(function));
    }
    return path;
  }

  /// One entry for each vector that has a handler, but for those that `excluded` names.
  [[nodiscard]] std::vector<Address> handlers_in(const std::string& key) const {
    const std::string table = port_.text("port." + key, "");
    Addresses excluded;
    for (const std::string& pattern : port_.list("port.not_handlers")) {
      excluded.merge(Addresses(program_.functions_named(pattern)));
    }
    std::vector<Address> handlers;
    for (const Program::Pointer& pointer : program_.pointers()) {
      if (!table.empty() && pointer.object == table && program_.is_function(pointer.to) &&
          !excluded.contains(pointer.to)) {
        handlers.push_back(pointer.to);
      }
    }
    return handlers;
  }

  /// What an interrupt that ends in preemption leaves on a task's stack.
  Path interruption() {
    Path preemption = call_bytes() + named(staying_, "hinoki_preempt");
    preemption.keep_deeper(port_bytes("preemption", "least_preemption"));
    return interrupt_frame() + preemption + direct_interruption();
  }

  /// The kernel's mask does not hold these off, so one may come on top of anything.
  Path direct_interruption() {
    if (configured_count(built_, "DIRECT_INTERRUPT") == 0) return {};
    Path handler;
    for (const Address each : handlers_in("handlers_on_any_stack")) {
      handler.keep_deeper(ending_.from(each));
    }
    return port_bytes("direct interrupt", "direct_interrupt_frame") + handler;
  }

  Path task(int index, Address entry) {
    entry = program_.code_address(entry);
    Path body = staying_.from(entry);
    if (graph_.at(entry).returns) {
      body.keep_deeper(named(staying_, "ext_tsk"));
      task_roots_.merge(Addresses(program_.functions_named("ext_tsk")));
    }
    task_roots_.insert(entry);
    return task_start() + body + interruption() + exception_routine(index);
  }

  /// It may start on top of the deepest call or of a preemption, and is itself preemptible.
  Path exception_routine(int index) {
    if (configured_count(built_, "EXCEPTION_ROUTINE") == 0) return {};
    const std::string table = "hinoki_exception_routine_configs";
    Reach reach;
    if (program_.elf.find_symbol(table) != nullptr) {
      reach.functions = {program_.code_address(word_of(table, index))};
    } else {
      reach = flows_.argument("hinoki_call_isolated", 2);
    }
    reach.functions.erase(0);
    const bool is_complete = !reach.is_open && !reach.is_lost;
    if (reach.functions.empty() && is_complete) return {};

    Path path;
    if (!is_complete) path.obstacles.insert({"an exception routine that was not found", 0});
    for (const Address routine : reach.functions) {
      task_roots_.insert(routine);
      path.keep_deeper(staying_.from(routine));
      if (enables_exceptions(routine)) {
        path.obstacles.insert(
            {"an exception routine that calls ena_tex, and so may nest", routine});
      }
    }
    return path + interruption();
  }

  bool enables_exceptions(Address routine) {
    return std::ranges::any_of(staying_.reachable(graph_.at(routine)), [&](const Node* node) {
      const auto inlined = program_.debug.inlined().find(node->function);
      return program_.functions_named("ena_tex").contains(node->function) ||
             (inlined != program_.debug.inlined().end() && inlined->second.contains("ena_tex"));
    });
  }

  /// Priorities are set at run time, so the deepest handlers are taken to nest. One of them may end
  /// the program.
  Path nested_handlers() {
    struct Level {
      Path staying;
      Path ending;
    };
    std::vector<Level> levels;
    const Path entry = port_bytes("handler entry", "handler_entry");
    for (const char* const table : {"handlers", "handlers_on_any_stack"}) {
      for (const Address handler : handlers_in(table)) {
        levels.push_back({entry + staying_.from(handler), entry + ending_.from(handler)});
      }
    }
    std::stable_sort(levels.begin(), levels.end(), [](const Level& a, const Level& b) {
      return a.staying.bytes() > b.staying.bytes();
    });
    Path deepest;
    for (const Level& innermost : levels) {
      Path path;
      std::int64_t room = port_.integer("port.nesting_levels") - 1;
      for (const Level& outer : levels) {
        if (&outer != &innermost && room-- > 0) path += outer.staying + interrupt_frame();
      }
      deepest.keep_deeper(path + innermost.ending);
    }
    return deepest;
  }

  /// Exit and reports that begin in a task start again at the top of the system stack.
  Path endings_from_tasks() {
    task_roots_.merge(Addresses(program_.functions_named("hinoki_preempt")));
    std::set<const Node*> nodes;
    for (const Address root : task_roots_) nodes.merge(staying_.reachable(graph_.at(root)));
    Path deepest;
    for (const Node* const node : nodes) {
      for (const Edge& edge : node->edges) {
        if (edge.leaves_task_stack) deepest.keep_deeper(call_bytes() + ending_.from(*edge.callee));
      }
    }
    return deepest;
  }

  Path system() {
    Path deepest = call_bytes() + named(ending_, "hinoki_boot");
    for (const Address hook : program_.functions_named("hardware_init_hook")) {
      deepest.keep_deeper(call_bytes() + ending_.from(hook));
    }
    if (!has_kernel_) return deepest;
    deepest.keep_deeper(nested_handlers());
    deepest.keep_deeper(endings_from_tasks());
    const Path fault =
        port_bytes("fault entry", "fault_entry") + named(ending_, port_.text("port.fault"));
    // A program that handles CPU exceptions expects them, anywhere.
    if (configured_count(built_, "CPU_EXCEPTION") != 0) return deepest + interrupt_frame() + fault;
    deepest.keep_deeper(fault);
    return deepest;
  }

  [[nodiscard]] std::string describe(const Obstacle& obstacle) const {
    if (obstacle.site == 0) return obstacle.what;
    const image::SourceLocation place = program_.places(obstacle.site).front();
    std::string text = obstacle.what;
    if (!text.starts_with("recursion")) text += " in " + plain_name(place.function);
    if (place.line == 0) return fmt::format("{} ({:#x})", text, obstacle.site);
    return fmt::format("{} ({}:{})", text, display_path(place.file), place.line);
  }

  [[nodiscard]] std::vector<std::string> reasons(const Path& path) const {
    std::set<std::string> all;
    for (const Obstacle& obstacle : path.obstacles) all.insert(describe(obstacle));
    return {all.begin(), all.end()};
  }

  [[nodiscard]] Verdict verdict(const std::string& name, Address bottom, Address top,
                                const Path& path) const {
    // With stack checks on, reaching the lowest word is reported as an overflow.
    const Path guard = fixed("(guard)", has_kernel_ && built_.settings.flag("stack_check") ? 4 : 0);
    return {name, bottom, static_cast<int>(top - bottom), (path + guard).steps, reasons(path)};
  }

  const builder::Result& built_;
  const Program& program_;
  const project::Table& port_;
  const Flows& flows_;
  CallGraph& graph_;
  Deepest staying_;
  Deepest ending_;
  bool has_kernel_;
  Addresses task_roots_;
};

}  // namespace

Analysis analyse(const builder::Result& built, Detail detail) {
  const Program program(built.relocated_elf, built.toolchain.libraries);
  const project::Table port =
      project::Table::read(sdk_root() / "sdk/arch" / built.board.arch / "stack.toml");
  const Classes classes(program);
  const Rules rules(program, classes, built.board, built.parts, port);
  Routines routines(program, rules);
  const Flows flows(routines);
  const Targets targets(routines, flows, classes);
  CallGraph graph(routines, targets);
  Judge judge(built, program, port, flows, graph);

  Analysis analysis{.stacks = judge.all()};
  analysis.assumptions = graph.assumptions();
  for (const Address function : flows.callbacks())
    analysis.callbacks.push_back(program.name_of(function));
  if (detail == Detail::functions) analysis.functions = judge.functions();
  return analysis;
}

}  // namespace hinoki::stack
