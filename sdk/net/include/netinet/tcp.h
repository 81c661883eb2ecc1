/* Options at the level IPPROTO_TCP. Each is an int. */
#pragma once

#include <netinet/in.h>

/* Sends small writes at once, instead of collecting them until the last has been acknowledged. */
#define TCP_NODELAY 1
/* With SO_KEEPALIVE: the seconds of silence before the first probe, the seconds between probes,
 * and how many go unanswered before the connection ends with ETIMEDOUT. */
#define TCP_KEEPIDLE 4
#define TCP_KEEPINTVL 5
#define TCP_KEEPCNT 6
