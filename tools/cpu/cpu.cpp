#include "cpu/cpu.h"

#include <algorithm>
#include <array>

#include "support/error.h"

namespace hinoki::cpu {
namespace {

constexpr std::array descriptions{sh3, h8300h, armv6m};

}  // namespace

const Cpu& named(std::string_view arch) {
  for (const auto describe : descriptions) {
    if (describe().arch == arch) return describe();
  }
  throw Error("programs for the architecture '{}' cannot be run or debugged", arch);
}

const Cpu* of_elf_machine(unsigned machine) {
  for (const auto describe : descriptions) {
    if (std::ranges::count(describe().format.elf_machines, machine) != 0) return &describe();
  }
  return nullptr;
}

}  // namespace hinoki::cpu
