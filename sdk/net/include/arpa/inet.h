/* IPv4 addresses as text. These calls work in any context. */
#pragma once

#include <netinet/in.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Reads four decimal numbers with dots between them. Gives 1, or 0 for any other text. */
int inet_pton(int family, const char* text, void* address);
/** Writes them. Gives `text`, or null with ENOSPC if it is too short. */
const char* inet_ntop(int family, const void* address, char* text, socklen_t size);
/** As inet_pton, but also takes the old forms, such as "127.1" and "0x7f.0.0.1". */
int inet_aton(const char* text, struct in_addr* address);
/** The same, giving the address or INADDR_NONE. */
in_addr_t inet_addr(const char* text);
/** Gives text that lasts until the same task calls it again. */
char* inet_ntoa(struct in_addr address);

#ifdef __cplusplus
}
#endif
