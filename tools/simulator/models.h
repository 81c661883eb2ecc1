// Each of these is defined in its board's folder, beside the list of that board's devices.
#pragma once

#include <memory>

#include "simulator/machine.h"

namespace hinoki::simulator {

std::unique_ptr<Machine> make_ms7727cp01(const Options& options);
std::unique_ptr<Machine> make_aki_h8(const Options& options);
std::unique_ptr<Machine> make_microbit(const Options& options);

}  // namespace hinoki::simulator
