// Between lwIP and the Ethernet driver. For the network's task.
#pragma once

#include <lwip/netif.h>

namespace hinoki::net {

extern netif interface;

struct FrameCounts {
  uint32_t received;
  uint32_t sent;
  uint32_t dropped;
};
extern FrameCounts frame_counts;

// Before and after lwip_init.
void start_ethernet();
void add_interface();

// Gives lwIP one frame, if one has come. Returns the milliseconds until it is worth another try
// without an interrupt: 0 after a frame.
uint32_t take_frame();
void send_queued_frames();
unsigned room_for_frames();
// Asks for the interrupt that these two are waiting for.
void arm_ethernet();

}  // namespace hinoki::net
