// The tables of virtual functions, and which class derives from which.
#pragma once

#include <optional>

#include "stack/program.h"

namespace hinoki::stack {

class Classes {
 public:
  explicit Classes(const Program& program);

  [[nodiscard]] static bool is_table(const image::Symbol* object);

  /// The functions that may lie `offset` bytes from where an object's table pointer points, or at
  /// any distance, in the classes that `base` names and those that derive from them.
  /// Unless the object is known to have type information, any class without it may be one of these.
  [[nodiscard]] Addresses functions(std::optional<std::int32_t> offset, const std::string& base,
                                    bool has_type_information = false) const;
  /// Whether a class of that name has virtual functions.
  [[nodiscard]] bool has(const std::string& name) const;
  /// The classes of that name and their bases.
  [[nodiscard]] std::set<std::string> bases_of(const std::string& name) const;
  /// The most types that one type's description leads through, counting itself.
  [[nodiscard]] int depth() const { return depth_; }
  /// The most pointers among those.
  [[nodiscard]] int pointer_depth() const { return pointer_depth_; }

 private:
  struct Table {
    const image::Symbol* symbol = nullptr;
    /// The plain names of its class and the bases.
    std::set<std::string> lineage;
    /// Without run-time type information, any class may be among the bases.
    bool has_lineage = false;
    std::map<Address, Address> entries;
  };

  [[nodiscard]] int pointers_in(const image::Symbol& type) const;
  [[nodiscard]] bool points_at_type(Address place) const;
  /// Returns the depth of the type.
  int add_lineage(const image::Symbol& type, std::set<std::string>& lineage) const;
  [[nodiscard]] std::vector<const image::Symbol*> types_in(const image::Symbol& object) const;

  const Program& program_;
  std::vector<Table> tables_;
  /// For each class with run-time type information, itself and its bases.
  std::map<std::string, std::set<std::string>> lineages_;
  int depth_ = 1;
  int pointer_depth_ = 0;
};

}  // namespace hinoki::stack
