#pragma once

#include <map>

#include "stack/vocabulary.h"

namespace hinoki::stack {

/// Where an exception that comes out of a call resumes, by the tables of the Arm and the SH. The
/// H8 has none: its functions hand the address to the unwinder as they run.
class LandingPads {
 public:
  explicit LandingPads(const image::ElfFile& elf);

  [[nodiscard]] std::optional<Address> of_call(Address call) const;

 private:
  struct Range {
    Address end;
    Address pad;
  };

  void read_arm_index(const image::ElfFile& elf, const image::Section& index);
  void read_frames(const image::ElfFile& elf, const image::Section& frames);
  void read_call_sites(const image::ElfFile& elf, Address function, Address table);

  std::map<Address, Range> ranges_;
};

}  // namespace hinoki::stack
