/* lwIP's options, where they differ from its own defaults. An app overrides them in a lwipopts.h
 * of its own, or in `defines`. */
#pragma once

#include "lwipopts.h"

/* ---- What the port depends on. lwIP runs in one task, and the sockets are ours. */

#if (defined(NO_SYS) && !NO_SYS) || LWIP_SOCKET || LWIP_NETCONN || LWIP_IPV6 || MEMP_MEM_MALLOC
#error \
    "the network's port leaves NO_SYS on, and LWIP_SOCKET, LWIP_NETCONN, LWIP_IPV6 and MEMP_MEM_MALLOC off"
#endif
#define NO_SYS 1
#define LWIP_SOCKET 0
#define LWIP_NETCONN 0
#define SYS_LIGHTWEIGHT_PROT 0
#define MEM_ALIGNMENT 4
#define ETH_PAD_SIZE 2
#define LWIP_DONT_PROVIDE_BYTEORDER_FUNCTIONS
#define SO_REUSE 1
#define LWIP_TCP_KEEPALIVE 1
#define SNTP_SERVER_DNS LWIP_DNS
#define LWIP_STATS 1
#define MEM_STATS 1
#define MEMP_STATS 1

/* ---- Features */

#if !defined(LWIP_DEBUG) && !defined(NETWORK_ASSERTS)
#define LWIP_NOASSERT
#endif
#ifndef LWIP_DHCP
#define LWIP_DHCP 1
#endif
#ifndef LWIP_DNS
#define LWIP_DNS 1
#endif
#ifndef LWIP_RAW
#define LWIP_RAW 1
#endif
#ifndef LWIP_NETIF_LOOPBACK
#define LWIP_NETIF_LOOPBACK 1
#endif
#ifndef IP_SOF_BROADCAST
#define IP_SOF_BROADCAST 1
#endif
#ifndef ARP_QUEUEING
#define ARP_QUEUEING 1
#endif
#ifndef LWIP_CHECKSUM_ON_COPY
#define LWIP_CHECKSUM_ON_COPY 1
#endif
/* A reply must come from the server, and echo the request's time. */
#ifndef SNTP_CHECK_RESPONSE
#define SNTP_CHECK_RESPONSE 2
#endif
#ifndef SNTP_STARTUP_DELAY
#define SNTP_STARTUP_DELAY 0
#endif
#ifndef SNTP_RECV_TIMEOUT
#define SNTP_RECV_TIMEOUT 4000
#endif
/* These would be counted for every packet. */
#ifndef LINK_STATS
#define LINK_STATS 0
#endif
#ifndef ETHARP_STATS
#define ETHARP_STATS 0
#endif
#ifndef IP_STATS
#define IP_STATS 0
#endif
#ifndef IPFRAG_STATS
#define IPFRAG_STATS 0
#endif
#ifndef ICMP_STATS
#define ICMP_STATS 0
#endif
#ifndef UDP_STATS
#define UDP_STATS 0
#endif
#ifndef TCP_STATS
#define TCP_STATS 0
#endif

/* ---- TCP */

#ifndef TCP_MSS
#define TCP_MSS 1460
#endif
/* An NE2000's ring holds four full frames. */
#ifndef TCP_WND
#define TCP_WND (4 * TCP_MSS)
#endif
#ifndef TCP_SND_BUF
#define TCP_SND_BUF (4 * TCP_MSS)
#endif
#ifndef TCP_OOSEQ_MAX_PBUFS
#define TCP_OOSEQ_MAX_PBUFS 4
#endif
/* With lwIP's 250 ms, each lost frame on a LAN would cost more than a second. */
#ifndef TCP_TMR_INTERVAL
#define TCP_TMR_INTERVAL 50
#endif
#ifndef TCP_MSL
#define TCP_MSL 10000UL
#endif

/* ---- Memory: enough that every socket can stall without starving the others. */

#ifndef NETWORK_SOCKETS
#define NETWORK_SOCKETS 16
#endif
#ifndef MEM_SIZE
#define MEM_SIZE (NETWORK_SOCKETS * (TCP_SND_BUF + 1024) + 16384)
#endif
#ifndef PBUF_POOL_SIZE
#define PBUF_POOL_SIZE (3 * NETWORK_SOCKETS + 8)
#endif
#ifndef PBUF_POOL_BUFSIZE
#define PBUF_POOL_BUFSIZE 1520
#endif
/* Half are for connections that are still opening, or already closing. */
#ifndef MEMP_NUM_TCP_PCB
#define MEMP_NUM_TCP_PCB (2 * NETWORK_SOCKETS)
#endif
#ifndef MEMP_NUM_TCP_PCB_LISTEN
#define MEMP_NUM_TCP_PCB_LISTEN NETWORK_SOCKETS
#endif
#ifndef MEMP_NUM_TCP_SEG
#define MEMP_NUM_TCP_SEG (8 * NETWORK_SOCKETS + TCP_SND_QUEUELEN)
#endif
/* DHCP, SNTP and each DNS lookup take one too. */
#ifndef MEMP_NUM_UDP_PCB
#define MEMP_NUM_UDP_PCB (NETWORK_SOCKETS + 6)
#endif
#ifndef ARP_QUEUE_LEN
#define ARP_QUEUE_LEN 8
#endif
#ifndef LWIP_LOOPBACK_MAX_PBUFS
#define LWIP_LOOPBACK_MAX_PBUFS 32
#endif
#ifndef MEMP_NUM_SYS_TIMEOUT
#define MEMP_NUM_SYS_TIMEOUT (LWIP_NUM_SYS_TIMEOUT_INTERNAL + 6)
#endif
