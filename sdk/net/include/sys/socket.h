/* BSD sockets: TCP and UDP over IPv4. See docs/network.md.
 *
 * These calls are for tasks that can wait. Each gives -1 and sets errno if it fails: EPERM for
 * another caller, EBADF or ENOTSOCK for a wrong descriptor, and EINTR if rel_wai or a stop request
 * ends its wait. read, write, close, fcntl, fdopen, select and poll take the same descriptors. */
#pragma once

#include <stdint.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned socklen_t;
typedef uint16_t sa_family_t;

struct sockaddr {
  sa_family_t sa_family;
  char sa_data[14];
} __attribute__((aligned(4)));

struct sockaddr_storage {
  sa_family_t ss_family;
  char ss_data[14];
} __attribute__((aligned(4)));

struct linger {
  int l_onoff;
  int l_linger;
};

#define AF_UNSPEC 0
#define AF_INET 2
#define PF_UNSPEC AF_UNSPEC
#define PF_INET AF_INET

#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define SOCK_NONBLOCK 0x800

#define SOMAXCONN 16

#define SOL_SOCKET 1
#define SO_REUSEADDR 2
#define SO_TYPE 3
#define SO_ERROR 4
#define SO_BROADCAST 6
#define SO_KEEPALIVE 9
#define SO_LINGER 13
#define SO_RCVTIMEO 20
#define SO_SNDTIMEO 21
#define SO_ACCEPTCONN 30

#define MSG_PEEK 0x2
#define MSG_DONTWAIT 0x40
#define MSG_WAITALL 0x100
#define MSG_NOSIGNAL 0x4000

#define SHUT_RD 0
#define SHUT_WR 1
#define SHUT_RDWR 2

/** Gives a new descriptor, or fails with EMFILE. */
int socket(int family, int type, int protocol);
/** Chooses the socket's own port; 0 is any that is free. Fails with EADDRINUSE or EADDRNOTAVAIL. */
int bind(int socket, const struct sockaddr* address, socklen_t size);
/** Makes it a server. While `backlog` connections wait for accept, others are left to try again. */
int listen(int socket, int backlog);
/** Waits for a connection, and gives its descriptor. Fails with EAGAIN after SO_RCVTIMEO. */
int accept(int socket, struct sockaddr* peer, socklen_t* size);
/** Waits for a TCP connection, or sets a UDP socket's only peer. Fails with ECONNREFUSED, ETIMEDOUT
 * or ENETUNREACH. After SO_SNDTIMEO it fails with EINPROGRESS, and the attempt goes on. */
int connect(int socket, const struct sockaddr* peer, socklen_t size);
/** Ends sending, receiving or both, and leaves the descriptor open. */
int shutdown(int socket, int how);

/** Waits until all the bytes are queued. If the wait is cut short, it gives the count so far, or
 * with MSG_WAITALL fails. A lost connection gives ECONNRESET or EPIPE, and never a signal. */
ssize_t send(int socket, const void* bytes, size_t size, int flags);
/** The same, to a chosen peer. A datagram has at most 8192 bytes. */
ssize_t sendto(int socket, const void* bytes, size_t size, int flags, const struct sockaddr* peer,
               socklen_t peer_size);
/** Waits for some bytes, and gives their count; 0 once the peer has finished sending. A datagram is
 * cut to fit. Fails with EAGAIN after SO_RCVTIMEO. */
ssize_t recv(int socket, void* buffer, size_t size, int flags);
/** The same, and tells who sent them. */
ssize_t recvfrom(int socket, void* buffer, size_t size, int flags, struct sockaddr* peer,
                 socklen_t* peer_size);

/** Gives the socket's own address and port. */
int getsockname(int socket, struct sockaddr* address, socklen_t* size);
/** Gives those of its peer, or fails with ENOTCONN. */
int getpeername(int socket, struct sockaddr* address, socklen_t* size);
/** Sets an option of this header or <netinet/tcp.h>. Any other fails with ENOPROTOOPT. */
int setsockopt(int socket, int level, int name, const void* value, socklen_t size);
/** Reads one. Reading SO_ERROR clears it. */
int getsockopt(int socket, int level, int name, void* value, socklen_t* size);

/* For <hinoki/socket.h>: the calls above, with a limit in place of the socket's own. */
int hinoki_socket_accept(int socket, struct sockaddr* peer, socklen_t* size, int limit);
int hinoki_socket_connect(int socket, const struct sockaddr* peer, socklen_t size, int limit);
ssize_t hinoki_socket_send(int socket, const void* bytes, size_t size, int flags,
                           const struct sockaddr* peer, socklen_t peer_size, int limit);
ssize_t hinoki_socket_receive(int socket, void* buffer, size_t size, int flags,
                              struct sockaddr* peer, socklen_t* peer_size, int limit);

#ifdef __cplusplus
}
#endif
