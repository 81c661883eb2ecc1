// The names that the whole analysis takes from the descriptions of the CPUs.
#pragma once

#include <set>

#include "cpu/cpu.h"
#include "image/elf_file.h"

namespace hinoki::stack {

using cpu::Address;
using cpu::Cpu;
using cpu::Effect;
using cpu::Flow;
using cpu::Instruction;
using cpu::other_register;

using Addresses = std::set<Address>;

}  // namespace hinoki::stack
