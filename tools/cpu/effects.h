// The `decode` of each description.
#pragma once

#include "cpu/instruction.h"

namespace hinoki::cpu {

Instruction decode_sh3(const Code& code, Address address);
Instruction decode_h8300h(const Code& code, Address address);
std::vector<int> h8300h_parts_of(int number);
Instruction decode_thumb(const Code& program, Address address);

}  // namespace hinoki::cpu
