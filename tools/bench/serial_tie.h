#pragma once

#include <memory>
#include <string>

#include "bench/plan.h"
#include "bench/tie.h"

namespace hinoki::bench {

/// The queue of the serial port with this ID. Throws UsageError if the board has no such port.
std::string serial_queue(const simulator::Machine& machine, unsigned console_port, unsigned port);

/// What the board sends is also added to `copy`, unless that is null.
std::unique_ptr<Tie> tie_serial_port(simulator::Machine& machine, const std::string& queue,
                                     const SerialPlan& plan, std::string* copy);

}  // namespace hinoki::bench
