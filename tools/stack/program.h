#pragma once

#include <map>
#include <string>
#include <vector>

#include "image/relocations.h"
#include "stack/debug_index.h"
#include "stack/landing_pads.h"
#include "stack/names.h"
#include "stack/vocabulary.h"

namespace hinoki::stack {

/// Whose source some code was compiled from.
enum class Origin : std::uint8_t {
  unknown,  ///< it has no debug information
  app,
  /// The SDK's or the toolchain's, but it may be mixed with the app's: headers and drivers.
  header,
  /// The kernel, the runtime and the prebuilt libraries.
  core,
};

/// An image that was linked with its relocations, indexed for the analysis.
class Program {
 public:
  struct Function {
    /// Plain names, then the linker's. There are several where symbols share an address.
    std::vector<std::string> names;
    std::uint32_t size = 0;
    /// The compiler made it from another function, and may have changed its parameters.
    bool is_clone = false;
    /// It is what remains of a function after its first tests.
    bool is_part = false;
  };

  /// A word of data that points into code.
  struct Pointer {
    Address from;
    Address to;
    std::string object;
    std::uint32_t offset;  ///< within the object
    std::string section;
  };

  /// `libraries` is the toolchain's folder of headers and archives.
  Program(const std::filesystem::path& relocated, std::filesystem::path libraries);

  const image::ElfFile elf;
  const Cpu& cpu;
  const LandingPads landing_pads;
  const DebugIndex debug;

  [[nodiscard]] const std::map<Address, Function>& functions() const { return functions_; }
  [[nodiscard]] const std::map<Address, const image::Symbol*>& objects() const { return objects_; }
  [[nodiscard]] const std::vector<Pointer>& pointers() const { return pointers_; }
  /// Each address that the linker filled in, by its place. Anything else is a mere number.
  [[nodiscard]] const std::map<Address, image::Reference>& links() const { return links_; }
  [[nodiscard]] const image::Reference* link_within(Address first, std::uint32_t size) const;

  [[nodiscard]] bool is_function(Address address) const { return functions_.contains(address); }
  [[nodiscard]] std::uint32_t size_of(Address function) const;
  [[nodiscard]] bool is_in_function(Address address) const;
  [[nodiscard]] std::string name_of(Address function) const;
  [[nodiscard]] const Addresses& functions_named(const std::string& pattern) const;
  /// Whether such a function is inlined anywhere.
  [[nodiscard]] bool is_inlined(const std::string& pattern) const;
  [[nodiscard]] bool is_constant(Address address) const;
  /// Without the Thumb bit.
  [[nodiscard]] Address code_address(std::uint32_t value) const;
  [[nodiscard]] const image::Symbol* object_at(Address address) const;

  /// The place of an instruction, then each place that it is inlined into. Never empty.
  [[nodiscard]] const std::vector<image::SourceLocation>& places(Address address) const;
  /// Whether the first of those places is sure to name the function that the code is written in.
  [[nodiscard]] bool is_described(Address address) const;
  /// Whether there is code in which anything may have been inlined unseen.
  [[nodiscard]] bool has_undescribed_code() const;
  /// Whether every indirect call in the file is meant to have a rule of the SDK's.
  [[nodiscard]] bool needs_rules(const std::string& file) const;
  [[nodiscard]] Origin origin_of(const std::string& file) const;
  [[nodiscard]] Origin origin_at(Address address) const;
  /// Whether it comes from an archive or the runtime, in which the link inlines nothing.
  [[nodiscard]] bool is_library(Address function) const;
  /// Whether its source, or a name that apps may not use, shows that it is not the app's.
  [[nodiscard]] bool is_supplied(Address function) const;
  /// Whether the source names the callee of the call at `site`, which returns to `next`.
  [[nodiscard]] bool calls_by_name(Address site, Address next, Address callee) const;

 private:
  [[nodiscard]] std::filesystem::path fetched_sources() const;

  std::filesystem::path libraries_;
  std::map<Address, Function> functions_;
  std::map<Address, const image::Symbol*> objects_;
  std::vector<Pointer> pointers_;
  /// Both as the linker and as a rule would spell them.
  std::set<std::string> inlined_names_;
  mutable std::map<std::string, Addresses> named_;
  mutable std::optional<bool> has_undescribed_code_;
  std::map<Address, image::Reference> links_;
  mutable std::map<Address, std::vector<image::SourceLocation>> places_;
};

}  // namespace hinoki::stack
