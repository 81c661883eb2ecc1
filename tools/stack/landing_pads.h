#pragma once

#include "stack/vocabulary.h"
#include "unwind/functions.h"

namespace hinoki::stack {

/// Where an exception that comes out of a call resumes.
class LandingPads {
 public:
  struct Pad {
    Address address;
    /// The unwinder takes the call's arguments off the stack.
    int popped_bytes;
  };

  explicit LandingPads(const image::ElfFile& elf)
      : functions_(unwind::read_functions(elf)), stack_pointer_(elf.cpu().stack_pointer) {}

  /// `next` is where the call would return to.
  [[nodiscard]] std::optional<Pad> of_call(Address next) const;

 private:
  std::vector<unwind::Function> functions_;
  unsigned stack_pointer_;
};

}  // namespace hinoki::stack
