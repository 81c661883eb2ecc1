/* The two requests that sockets take. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define FIONREAD 0x541B
#define FIONBIO 0x5421

/** The third argument points to an int. FIONREAD stores how many bytes can be read, or the size of
 * the next datagram; FIONBIO turns O_NONBLOCK on or off. Anything else fails with ENOTTY. */
int ioctl(int socket, unsigned long request, ...);

#ifdef __cplusplus
}
#endif
