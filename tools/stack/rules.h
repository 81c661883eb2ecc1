// What the code does not tell, from [[stack]] tables. docs/stack.md explains the keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/app.h"
#include "stack/classes.h"

namespace hinoki::stack {

/// An item of `calls`.
struct CallTarget {
  enum class Kind : std::uint8_t {
    function,
    table,
    argument,
    any_callback,
    virtual_function,
    own_virtual_function,
    own_argument,
    invoker,
    manager,
    callback_for,
  };

  Kind kind = Kind::function;
  std::string pattern;
  /// An argument's index from 0, or the bytes from one of a table's functions to the next.
  int number = 0;

  static CallTarget parse(const std::string& text);
  [[nodiscard]] bool holds(const Program::Pointer& pointer) const;
};

struct Rule {
  std::vector<std::string> functions;
  /// The end of the name of their source file.
  std::string file;
  /// What their indirect calls can reach.
  std::optional<std::vector<CallTarget>> calls;
  /// How many times each can be active at once on one stack.
  std::optional<int> depth;
  /// How many of them can be active in a row, by calls that are written in them.
  std::optional<int> nesting;
  /// The rule that gave `nesting`.
  const Rule* nest = nullptr;
  /// What each takes beyond the part of its frame whose size is fixed.
  std::optional<int> dynamic_bytes;
  bool is_internal = false;
  bool is_public = false;
  bool is_handed_out = false;
  bool keeps_no_argument = false;
  /// False if they are linked, but what alone could lead to them is not.
  bool runs = true;
  bool switches_stacks = false;
  bool returns = true;
  bool returns_twice = false;
  bool only_returns = false;
  /// Empty for the SDK's. A library's holds only for the sources in its folder.
  std::optional<fs::path> users_folder;

  /// Whether `calls` has functions that are kept out of the callbacks because they are named here.
  [[nodiscard]] bool has_hooks() const;
};

class Rules {
 public:
  /// Takes the SDK's rules, the port's, the libraries' and the app's. A later one overrides.
  Rules(const Program& program, const Classes& classes, const project::Board& board,
        const std::vector<project::Part>& parts, const project::Table& port);

  [[nodiscard]] const std::vector<Rule>& all() const { return rules_; }
  /// The rules for a function, merged.
  [[nodiscard]] const Rule& of(Address function) const;
  /// The rule for an indirect call, which goes by where the call is written. May be null.
  [[nodiscard]] const Rule* of_call(Address site) const;
  /// The SDK's rules for calls in the file that the code is written in, whatever the function.
  [[nodiscard]] std::set<const Rule*> of_file_at(Address site) const;
  /// Those of them that may be about its function too.
  [[nodiscard]] std::set<const Rule*> possible_at(Address site) const;
  /// Whether the rule is about the function that `place` is in.
  [[nodiscard]] bool covers(const Rule& rule, const image::SourceLocation& place) const;

 private:
  void add_sdks(const project::Table& table, const Classes& classes, std::uint64_t memory);
  void add_users(const project::Table& table, const project::Part* library);
  [[nodiscard]] bool covers(const Rule& rule, Address function) const;
  [[nodiscard]] bool is_mentioned_by_app(Address address) const;
  [[nodiscard]] bool is_used_by_app(const std::string& name) const;

  const Program& program_;
  std::vector<Rule> rules_;
  mutable std::map<Address, Rule> merged_;
};

}  // namespace hinoki::stack
