/* Enough of lwIP's options for most of its core to be compiled. */
#pragma once

#define NO_SYS 1
#define LWIP_NETCONN 0
#define LWIP_SOCKET 0
#define SYS_LIGHTWEIGHT_PROT 0
#define LWIP_AUTOIP 1
#define LWIP_DHCP 1
#define LWIP_DNS 1
#define LWIP_IGMP 1
#define LWIP_IPV6 1
#define LWIP_RAW 1
#define LWIP_RAND() rand()
