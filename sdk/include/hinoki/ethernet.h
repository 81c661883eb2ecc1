// What a board with Ethernet provides, in the folder `net` of its package. It also defines
// INHNO_ETHERNET in sys_config.h. Apps do not call these.
//
// Except for the first two, only the network's task calls them, so they need no lock and may wait
// briefly. A frame runs from its destination address to its last byte of data, without the FCS.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Sets the interrupt's priority. Start-up calls it.
void hinoki_ethernet_initialize(void);
/// The interrupt's handler calls it. It holds the interrupt off until the next hinoki_ethernet_arm.
void hinoki_ethernet_disarm(void);

/// Resets the chip, whatever it was doing, and starts it with only its own address accepted. Gives
/// that address, or returns false if the chip does not answer.
bool hinoki_ethernet_start(uint8_t address[6]);
/// Chooses what else is received.
void hinoki_ethernet_accept(bool broadcasts, bool multicasts);
/// Asks for an interrupt once a frame has come since hinoki_ethernet_begin_reading last gave 0, or
/// once a frame can be sent, as chosen. It comes at once if that is so already.
void hinoki_ethernet_arm(bool for_frames, bool for_sending);
/// Called twice a second. Revives a chip that is stuck, and tells whether the link is up.
bool hinoki_ethernet_check(void);
/// How often frames were lost because the chip's memory was full.
uint32_t hinoki_ethernet_overflows(void);

/// Gives the size of the oldest frame, or 0 if there is none.
size_t hinoki_ethernet_begin_reading(void);
/// Copies the frame's next bytes to an even address, and gives their hinoki_internet_sum. A driver
/// can often add them up while it copies.
uint16_t hinoki_ethernet_read(void* to, size_t size);
/// Frees the frame, however much of it was read.
void hinoki_ethernet_end_reading(void);

/// Begins a frame of at most 1514 bytes, or returns false if the chip is still busy with the last.
bool hinoki_ethernet_begin_writing(size_t size);
/// Adds the frame's next bytes, from any address.
void hinoki_ethernet_write(const void* from, size_t size);
/// Pads the frame to 60 bytes with zeros, and starts to send it.
void hinoki_ethernet_end_writing(void);

/// For drivers: the one's complement sum of 16-bit words, as they lie in memory. It is not
/// inverted.
uint16_t hinoki_internet_sum(const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif
