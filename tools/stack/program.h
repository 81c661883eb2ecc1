#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "stack/landing_pads.h"
#include "stack/vocabulary.h"

namespace hinoki::stack {

using Addresses = std::set<Address>;

/// Demangled, without parameters, return type or the compiler's suffixes: "Sensor::read".
std::string plain_name(const std::string& name);

/// Whether `pattern`, in which * is anything, is the name or what follows one of its "::".
bool name_matches(const std::string& pattern, const std::string& name);

/// An image that was linked with its relocations, indexed for the analysis.
class Program {
 public:
  struct Function {
    /// Plain names. There are several where symbols share an address.
    std::vector<std::string> names;
    std::uint32_t size = 0;
  };

  /// A word of data that points into code.
  struct Pointer {
    Address from;
    Address to;
    std::string object;
    std::string section;
  };

  /// `libraries` is the toolchain's folder of headers and archives.
  Program(const std::filesystem::path& relocated, std::filesystem::path libraries);

  const image::ElfFile elf;
  const Cpu& cpu;
  const LandingPads landing_pads;

  [[nodiscard]] const std::map<Address, Function>& functions() const { return functions_; }
  [[nodiscard]] const std::vector<Pointer>& pointers() const { return pointers_; }
  [[nodiscard]] bool is_function(Address address) const { return functions_.contains(address); }
  [[nodiscard]] std::string name_of(Address function) const;
  [[nodiscard]] Addresses functions_named(const std::string& pattern) const;
  /// Whether a source file is neither the SDK's nor the toolchain's.
  [[nodiscard]] bool is_users_file(const std::string& file) const;
  [[nodiscard]] bool is_users_function(Address function) const;
  /// Without the Thumb bit.
  [[nodiscard]] Address code_address(std::uint32_t value) const;
  /// Whether the linker filled in any of these bytes, which are then no mere number.
  [[nodiscard]] bool is_relocated(Address first, std::uint32_t size) const;
  /// Whether anything but `function` refers to the variable.
  [[nodiscard]] bool is_used_outside(const std::string& variable, Address function) const;
  /// The functions `offset` bytes into any table of virtual functions.
  [[nodiscard]] Addresses virtual_functions(std::int32_t offset) const;
  /// The length of the longest chain of base classes.
  [[nodiscard]] int class_depth() const;

 private:
  [[nodiscard]] const image::Symbol* object_at(Address address) const;
  [[nodiscard]] int class_depth(const image::Symbol& type) const;

  std::filesystem::path libraries_;
  std::map<Address, Function> functions_;
  std::map<Address, const image::Symbol*> objects_;
  std::vector<Pointer> pointers_;
  /// From each place that the linker filled in to what it refers to.
  std::map<Address, Address> relocated_;
};

}  // namespace hinoki::stack
