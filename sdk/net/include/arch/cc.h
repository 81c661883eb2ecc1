/* lwIP's view of the compiler and the runtime. Every header of lwIP includes this first. */
#pragma once

#include <hinoki/ethernet.h>
#include <hinoki/report.h>
#include <stdio.h>
#include <sys/types.h>

#include "hinoki_lwip_options.h"

/* Without this, lwIP declares an ssize_t of its own. */
#ifndef SSIZE_MAX
#define SSIZE_MAX __PTRDIFF_MAX__
#endif
#ifndef BYTE_ORDER
#define BYTE_ORDER __BYTE_ORDER__
#endif

/* With ETH_PAD_SIZE, every field of every header lies on its natural boundary. Packing would make
 * the compiler reach each one byte by byte. */
#define PACK_STRUCT_STRUCT
#define LWIP_SKIP_PACKING_CHECK

#define LWIP_PLATFORM_ASSERT(message) hinoki_report(message)
#define LWIP_PLATFORM_DIAG(arguments) iprintf arguments

#ifdef __cplusplus
extern "C" {
#endif

struct pbuf;
struct tcp_hdr;
struct tcp_pcb;

uint32_t hinoki_lwip_random(void);
uint16_t hinoki_lwip_sum(const void* bytes, int size);
uint16_t hinoki_lwip_copy_and_sum(void* to, const void* from, size_t size);
int8_t hinoki_lwip_admit_segment(struct tcp_pcb* pcb, const struct tcp_hdr* header,
                                 const struct pbuf* data);
void hinoki_lwip_get_time(uint32_t* seconds, uint32_t* microseconds);
void hinoki_lwip_set_time(uint32_t seconds, uint32_t microseconds);

#ifdef __cplusplus
}
#endif

#define LWIP_CHKSUM hinoki_lwip_sum
#define LWIP_CHKSUM_COPY hinoki_lwip_copy_and_sum
#define LWIP_HOOK_TCP_INPACKET_PCB(pcb, header, options, first_options, more_options, data) \
  hinoki_lwip_admit_segment(pcb, header, data)
#ifndef LWIP_RAND
#define LWIP_RAND() hinoki_lwip_random()
#endif
#ifndef LWIP_HOOK_TCP_ISN
#define LWIP_HOOK_TCP_ISN(own_address, own_port, peer_address, peer_port) LWIP_RAND()
#endif

#define SNTP_SET_SYSTEM_TIME_US hinoki_lwip_set_time
#define SNTP_GET_SYSTEM_TIME(seconds, microseconds) \
  hinoki_lwip_get_time(&(seconds), &(microseconds))
