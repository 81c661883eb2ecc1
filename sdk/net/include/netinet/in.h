/* IPv4 addresses. Addresses and ports in these structures are in network byte order. */
#pragma once

#include <stdint.h>
#include <sys/socket.h>

#ifndef _IN_ADDR_T_DECLARED
typedef uint32_t in_addr_t;
#define _IN_ADDR_T_DECLARED
#endif
#ifndef _IN_PORT_T_DECLARED
typedef uint16_t in_port_t;
#define _IN_PORT_T_DECLARED
#endif

struct in_addr {
  in_addr_t s_addr;
};

struct sockaddr_in {
  sa_family_t sin_family;
  in_port_t sin_port;
  struct in_addr sin_addr;
  char sin_zero[8];
};

#define IPPROTO_IP 0
#define IPPROTO_TCP 6
#define IPPROTO_UDP 17

#define INADDR_ANY ((in_addr_t)0)
#define INADDR_LOOPBACK ((in_addr_t)0x7f000001)
#define INADDR_BROADCAST ((in_addr_t)0xffffffff)
#define INADDR_NONE ((in_addr_t)0xffffffff)
#define INET_ADDRSTRLEN 16

/* Between the CPU's byte order and the network's. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define htons(value) ((uint16_t)(value))
#define htonl(value) ((uint32_t)(value))
#else
#define htons(value) __builtin_bswap16(value)
#define htonl(value) __builtin_bswap32(value)
#endif
#define ntohs(value) htons(value)
#define ntohl(value) htonl(value)
