// The task in which lwIP and the Ethernet driver run.
#pragma once

#include <kernel.h>

namespace hinoki::net {

// TSK_NONE if the .cfg has not asked for the network.
extern ID network_task;

// Call masked, from a task or a handler.
void wake_network_task();

}  // namespace hinoki::net
