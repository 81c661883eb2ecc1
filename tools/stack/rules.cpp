#include "stack/rules.h"

#include <algorithm>
#include <bit>

#include "support/text.h"

namespace hinoki::stack {
namespace {

int bounded_integer(const project::Table& value, int least, int most) {
  if (value.as_integer() < least || value.as_integer() > most) {
    value.fail(fmt::format("{} must be from {} to {}", value.name(), least, most));
  }
  return static_cast<int>(value.as_integer());
}

/// An app need not link all of a library.
bool is_spelt_in(const project::Part& library, const std::string& pattern) {
  const std::string word = pattern.substr(pattern.rfind(':') + 1);
  return std::ranges::any_of(library.files, [&](const fs::path& file) {
    return file.extension() != ".toml" &&
           read_file(file).find(word.substr(0, word.find_first_of("*."))) != std::string::npos;
  });
}

/// A misspelt target would make a bound too low, and no one would notice.
void check_users_target(const Program& program, const project::Table& item,
                        const project::Part* library) {
  const CallTarget target = CallTarget::parse(item.as_text());
  if (target.pattern.empty() || target.kind == CallTarget::Kind::virtual_function ||
      target.kind == CallTarget::Kind::callback_for)
    return;
  const auto is_held = [&](const Program::Pointer& pointer) { return target.holds(pointer); };
  const bool is_table = target.kind == CallTarget::Kind::table;
  if (is_table ? std::ranges::any_of(program.pointers(), is_held)
               : !program.functions_named(target.pattern).empty()) {
    return;
  }
  if (library != nullptr && is_spelt_in(*library, target.pattern)) return;
  if (is_table)
    item.fail(fmt::format("the image has no table of functions named '{}'", target.pattern));
  std::vector<std::string> names;
  for (const auto& [address, function] : program.functions()) names.push_back(function.names[0]);
  const std::string nearest = nearest_match(target.pattern, names);
  item.fail(fmt::format("the image has no function '{}'{}", target.pattern,
                        nearest.empty() ? "" : "; did you mean '" + nearest + "'?"));
}

/// The keys that every rule may have.
Rule read_rule(const project::Table& table, std::vector<std::string> more_keys) {
  more_keys.insert(more_keys.end(), {"function", "calls", "depth", "dynamic_bytes"});
  table.allow_only(more_keys);
  if (!table.has("function")) table.fail("a [[stack]] rule needs a function");
  Rule rule;
  rule.functions = table.list("function");
  if (table.has("calls")) rule.calls.emplace();
  for (const std::string& text : table.list("calls"))
    rule.calls->push_back(CallTarget::parse(text));
  if (table.has("depth")) rule.depth = bounded_integer(table.at("depth"), 1, 1000);
  if (table.has("dynamic_bytes")) {
    rule.dynamic_bytes = bounded_integer(table.at("dynamic_bytes"), 0, 1 << 20);
  }
  return rule;
}

}  // namespace

CallTarget CallTarget::parse(const std::string& text) {
  if (text == "any callback") return {Kind::any_callback, ""};
  if (text == "its argument") return {Kind::own_argument, ""};
  if (text == "its virtual functions") return {Kind::own_virtual_function, ""};
  if (text.starts_with("any callback for ")) return {Kind::callback_for, text.substr(17)};
  if (text == "its invoker") return {Kind::invoker, ""};
  if (text == "its manager") return {Kind::manager, ""};
  if (text.starts_with("virtual ")) return {Kind::virtual_function, text.substr(8)};
  for (int words = 2; words <= 8; ++words) {
    const std::string start = fmt::format("first of each {} words in ", words);
    if (text.starts_with(start)) return {Kind::table, text.substr(start.size()), 4 * words};
  }
  if (text.starts_with("in ")) return {Kind::table, text.substr(3), 1};
  for (int number = 1; number <= 4; ++number) {
    const std::string start = fmt::format("argument {} of ", number);
    if (text.starts_with(start)) return {Kind::argument, text.substr(start.size()), number - 1};
  }
  return {Kind::function, text};
}

bool CallTarget::holds(const Program::Pointer& pointer) const {
  return kind == Kind::table && pointer.offset % number == 0 &&
         (pointer.section == pattern ||
          (!pointer.object.empty() && name_matches(pattern, pointer.object)));
}

bool Rule::has_hooks() const {
  using Kind = CallTarget::Kind;
  return !users_folder && calls && std::ranges::any_of(*calls, [](const CallTarget& each) {
    return each.kind == Kind::function || each.kind == Kind::table || each.kind == Kind::argument ||
           each.kind == Kind::invoker || each.kind == Kind::manager;
  });
}

Rules::Rules(const Program& program, const Classes& classes, const project::Board& board,
             const std::vector<project::Part>& parts, const project::Table& port)
    : program_(program) {
  std::uint64_t memory = 0;
  for (const project::Region& region : board.regions) {
    if (region.name != "flash") memory += region.size;
  }
  for (const project::Table& file :
       {project::Table::read(sdk_root() / "sdk/stack.toml"),
        project::Table::read(sdk_root() / "sdk/net/stack.toml"), port}) {
    for (const project::Table& table : file.items("stack")) add_sdks(table, classes, memory);
  }
  for (auto each = parts.rbegin(); each != parts.rend(); ++each) {
    const project::Part& part = *each;
    std::vector<project::Table> tables = part.manifest.items("stack");
    for (const project::Table& section : part.manifest.members("boards")) {
      if (section.name() == board.name)
        std::ranges::copy(section.items("stack"), std::back_inserter(tables));
    }
    for (const project::Table& table : tables)
      add_users(table, &part == parts.data() ? nullptr : &part);
  }
}

void Rules::add_sdks(const project::Table& table, const Classes& classes, std::uint64_t memory) {
  Rule rule = read_rule(table, {"file",
                                "switches_stacks",
                                "returns",
                                "returns_twice",
                                "only_returns",
                                "internal",
                                "public",
                                "handed_out",
                                "keeps_no_argument",
                                "if_called",
                                "unless_called",
                                "unless_used",
                                "needs_debug_information",
                                "runs",
                                "nesting",
                                "nesting_per_base",
                                "nesting_per_pointer",
                                "nesting_per_doubling",
                                "depth_of_pool",
                                "item_bytes"});
  const auto is_used = [&](const std::string& name) { return is_used_by_app(name); };
  if (std::ranges::any_of(table.list("unless_used"), is_used)) return;
  if (table.flag("needs_debug_information", false) && program_.has_undescribed_code()) return;
  const auto is_called = [&](const std::string& name) {
    return std::ranges::any_of(program_.functions_named(name),
                               [&](Address each) { return is_mentioned_by_app(each); });
  };
  if (table.has("if_called") && std::ranges::none_of(table.list("if_called"), is_called)) return;
  if (std::ranges::any_of(table.list("unless_called"), is_called)) return;
  const auto items_in = [&](std::uint64_t bytes) { return bytes / table.integer("item_bytes", 1); };
  if (const image::Symbol* const pool =
          program_.elf.find_symbol(table.text("depth_of_pool", "?"))) {
    rule.depth = items_in(pool->size);
  }
  if (table.has("nesting")) {
    rule.nesting = table.integer("nesting") +
                   table.integer("nesting_per_base", 0) * classes.depth() +
                   table.integer("nesting_per_pointer", 0) * classes.pointer_depth() +
                   table.integer("nesting_per_doubling", 0) * std::bit_width(items_in(memory));
  }
  rule.file = table.text("file", "");
  rule.switches_stacks = table.flag("switches_stacks", false);
  rule.is_internal = table.flag("internal", false);
  rule.is_public = table.flag("public", false);
  rule.is_handed_out = table.flag("handed_out", false);
  rule.keeps_no_argument = table.flag("keeps_no_argument", false);
  rule.runs = table.flag("runs", true);
  rule.returns = table.flag("returns", true);
  rule.returns_twice = table.flag("returns_twice", false);
  rule.only_returns = table.flag("only_returns", false);
  rules_.push_back(rule);
}

void Rules::add_users(const project::Table& table, const project::Part* library) {
  Rule rule = read_rule(table, {});
  for (const project::Table& item : table.items("calls"))
    check_users_target(program_, item, library);
  rule.users_folder = library != nullptr ? library->folder / "" : "";
  rules_.push_back(rule);
}

/// A function is used if it is linked or inlined. A variable is if the app refers to it or sets it.
bool Rules::is_used_by_app(const std::string& name) const {
  if (!program_.functions_named(name).empty()) return true;
  const auto is_it = [&](const std::string& each) {
    return name_matches(name, each) || name_matches(name, plain_name(each));
  };
  if (program_.is_inlined(name)) {
    return std::ranges::any_of(program_.debug.inlined(), [&](const auto& host) {
      // The link may inline the app's code into the kernel's, but not into a library's.
      return std::ranges::any_of(host.second, is_it) && !program_.is_library(host.first);
    });
  }
  const image::Symbol* const variable = program_.elf.find_symbol(name);
  return variable != nullptr && (program_.elf.word_at(variable->address).value_or(0) != 0 ||
                                 is_mentioned_by_app(variable->address));
}

bool Rules::is_mentioned_by_app(Address address) const {
  return std::ranges::any_of(program_.links(), [&](const auto& link) {
    if (program_.code_address(link.second.to) != address) return false;
    const image::Symbol* const user = program_.elf.function_at(link.first);
    return user == nullptr || !program_.is_library(user->address);
  });
}

bool Rules::covers(const Rule& rule, const image::SourceLocation& place) const {
  if (!any_matches(rule.functions, plain_name(place.function))) return false;
  if (rule.users_folder) return place.file.starts_with(rule.users_folder->native());
  const Origin origin = program_.origin_of(place.file);
  return (origin == Origin::core || origin == Origin::header) && place.file.ends_with(rule.file);
}

bool Rules::covers(const Rule& rule, Address function) const {
  const auto is_named = [&](const std::string& name) { return any_matches(rule.functions, name); };
  if (std::ranges::none_of(program_.functions().at(function).names, is_named)) return false;
  const std::string& file = program_.places(function).back().file;
  if (rule.users_folder) return file.starts_with(rule.users_folder->native());
  return program_.is_supplied(function) && file.ends_with(rule.file);
}

const Rule& Rules::of(Address function) const {
  const auto [place, is_new] = merged_.try_emplace(function);
  Rule& merged = place->second;
  if (!is_new || !program_.is_function(function)) return merged;
  for (const Rule& rule : rules_) {
    if (!covers(rule, function)) continue;
    const auto is_argument = [](const CallTarget& each) {
      return each.kind == CallTarget::Kind::own_argument;
    };
    if (rule.calls && std::ranges::none_of(*rule.calls, is_argument)) merged.calls = rule.calls;
    if (rule.depth) merged.depth = rule.depth;
    if (rule.nesting) merged.nest = &rule;
    if (rule.dynamic_bytes) merged.dynamic_bytes = rule.dynamic_bytes;
    merged.is_internal |= rule.is_internal;
    merged.is_public |= rule.is_public;
    merged.is_handed_out |= rule.is_handed_out;
    merged.keeps_no_argument |= rule.keeps_no_argument;
    merged.switches_stacks |= rule.switches_stacks;
    merged.returns_twice |= rule.returns_twice;
    merged.only_returns |= rule.only_returns;
    merged.runs &= rule.runs;
    merged.returns &= rule.returns;
  }
  return merged;
}

const Rule* Rules::of_call(Address site) const {
  const std::vector<image::SourceLocation>& places = program_.places(site);
  const bool is_described = program_.is_described(site);
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
    if (!rule->calls || (!rule->users_folder && !is_described)) continue;
    for (const image::SourceLocation& place : places) {
      if (covers(*rule, place)) return &*rule;
      // A user's rule sees through the library's wrappers, but not into another function of theirs.
      if (!rule->users_folder || program_.origin_of(place.file) != Origin::header) break;
    }
  }
  return nullptr;
}

std::set<const Rule*> Rules::of_file_at(Address site) const {
  const std::string& file = program_.places(site).front().file;
  std::set<const Rule*> found;
  for (const Rule& rule : rules_) {
    if (!rule.has_hooks() || rule.file.empty()) continue;
    // The SDK's own sources always have debug information. Where a header is does not matter,
    // since a flag can change that.
    const bool is_header = !fs::path(rule.file).extension().native().starts_with(".c");
    if (file.empty() ? is_header : file.ends_with(rule.file)) found.insert(&rule);
  }
  return found;
}

std::set<const Rule*> Rules::possible_at(Address site) const {
  std::set<const Rule*> found = of_file_at(site);
  if (found.empty() || !program_.is_described(site)) return found;
  const std::string name = plain_name(program_.places(site).front().function);
  std::erase_if(found, [&](const Rule* rule) { return !any_matches(rule->functions, name); });
  return found;
}

}  // namespace hinoki::stack
