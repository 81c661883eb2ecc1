#pragma once

namespace hinoki::net {

// Takes the addresses that the .cfg gave, or else starts DHCP.
void start_addressing();

// Starts what the .cfg asked for, once there is an address.
void notice_address();

// Set if the .cfg names a time server, until that has been asked.
extern void (*start_initial_time_server)();
extern bool calendar_is_set;
extern bool is_changing_address;

}  // namespace hinoki::net
