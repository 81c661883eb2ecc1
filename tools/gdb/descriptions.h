// The XML documents that GDB asks for.
#pragma once

#include <string>
#include <vector>

#include "gdb/threads.h"

namespace hinoki::gdb {

std::string describe_registers(const cpu::Cpu& cpu, std::size_t register_count);
std::string describe_threads(const std::vector<Thread>& threads);

}  // namespace hinoki::gdb
