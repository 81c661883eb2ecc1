/* Waiting for several sockets at once. See docs/network.md. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned nfds_t;

struct pollfd {
  int fd;
  short events;
  short revents;
};

#define POLLIN 0x1
#define POLLPRI 0x2
#define POLLOUT 0x4
#define POLLERR 0x8
#define POLLHUP 0x10
#define POLLNVAL 0x20
#define POLLRDNORM 0x40
#define POLLWRNORM 0x100

/** Waits until a socket is ready, or for `limit` milliseconds; a negative limit is none. Gives how
 * many entries have `revents`. One that is no open socket gets POLLNVAL, and one whose descriptor
 * is negative is passed over. Fails as the calls of <sys/socket.h> do. */
int poll(struct pollfd* entries, nfds_t count, int limit);

#ifdef __cplusplus
}
#endif
