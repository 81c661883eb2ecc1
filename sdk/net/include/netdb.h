/* Looking up hosts, by DNS. For tasks. See docs/network.md. */
#pragma once

#include <netinet/in.h>

#ifdef __cplusplus
extern "C" {
#endif

struct addrinfo {
  int ai_flags;
  int ai_family;
  int ai_socktype;
  int ai_protocol;
  socklen_t ai_addrlen;
  struct sockaddr* ai_addr;
  char* ai_canonname;
  struct addrinfo* ai_next;
};

struct hostent {
  char* h_name;
  char** h_aliases;
  int h_addrtype;
  int h_length;
  char** h_addr_list;
};
#define h_addr h_addr_list[0]

#define AI_PASSIVE 0x1
#define AI_CANONNAME 0x2
#define AI_NUMERICHOST 0x4
#define AI_ADDRCONFIG 0x20
#define AI_NUMERICSERV 0x400

#define EAI_BADFLAGS (-1)
#define EAI_NONAME (-2)
#define EAI_AGAIN (-3)
#define EAI_FAIL (-4)
#define EAI_FAMILY (-6)
#define EAI_SOCKTYPE (-7)
#define EAI_SERVICE (-8)
#define EAI_MEMORY (-10)
#define EAI_SYSTEM (-11)

/** Finds one address of `host`, and gives an entry for each type of socket that `hints` allows.
 * `service` is a port's number, or "http", "https", "domain", "ntp" or "telnet". Returns 0;
 * EAI_NONAME if the server denies the name or never answers; EAI_AGAIN if there is no server or too
 * many lookups at once; or EAI_SYSTEM, with errno as for a socket call. */
int getaddrinfo(const char* host, const char* service, const struct addrinfo* hints,
                struct addrinfo** result);
/** Returns those entries to the heap. */
void freeaddrinfo(struct addrinfo* entries);
/** Describes an EAI_ code. */
const char* gai_strerror(int code);
/** The older call. Gives null, or an entry that lasts until the same task calls it again. */
struct hostent* gethostbyname(const char* host);

/* For <hinoki/socket.h>. Needs no heap. Gives 0, or -1 with errno; ENOENT for an unknown host. */
int hinoki_socket_resolve(const char* host, struct in_addr* address);

#ifdef __cplusplus
}
#endif
