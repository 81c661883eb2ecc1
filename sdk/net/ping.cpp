// Sending echo requests. lwIP answers those of others by itself.

#include <hinoki/network.h>
#include <lwip/inet_chksum.h>
#include <lwip/prot/icmp.h>
#include <lwip/raw.h>
#include <lwip/sys.h>

#include "calls.h"
#include "sockets.h"

#if LWIP_RAW

namespace hinoki::net {
namespace {

constexpr uint16_t echo_identifier = 0x4869;
constexpr uint16_t echo_size = sizeof(icmp_echo_hdr) + 32;

raw_pcb* echo_pcb;

// Returns 0 to leave the packet to lwIP.
u8_t see_echo_reply(void* /*unused*/, raw_pcb* /*pcb*/, pbuf* packet, const ip_addr_t* /*peer*/) {
  icmp_echo_hdr echo{};
  if (pbuf_copy_partial(packet, &echo, sizeof echo, ip_current_header_tot_len()) == sizeof echo &&
      echo.type == ICMP_ER && echo.id == echo_identifier && echo.seqno != 0) {
    answer_call(echo.seqno, sys_now());
  }
  return 0;
}

struct Ping {
  int send_request(uint16_t ticket) const {
    if (echo_pcb == nullptr) echo_pcb = raw_new(IP_PROTO_ICMP);
    pbuf* const packet = echo_pcb != nullptr ? pbuf_alloc(PBUF_IP, echo_size, PBUF_RAM) : nullptr;
    if (packet == nullptr) return -ENOBUFS;
    raw_recv(echo_pcb, see_echo_reply, nullptr);
    auto* const echo = static_cast<icmp_echo_hdr*>(memset(packet->payload, 0, echo_size));
    *echo = {ICMP_ECHO, 0, 0, echo_identifier, ticket};
    echo->chksum = inet_chksum(echo, echo_size);
    const err_t error = raw_sendto(echo_pcb, packet, &address);
    pbuf_free(packet);
    return result_of(error);
  }

  int attempt(Call& call) const {
    if (call.has_waited()) {
      if (call.has_answer) return static_cast<int>(call.answer - call.began_waiting);
    } else if (const int result = send_request(call.expect_answer()); result != 0) {
      return result;
    }
    return call.wait(limit, ETIMEDOUT);
  }

  ip_addr_t address;
  TMO limit;
};

}  // namespace
}  // namespace hinoki::net

int hinoki_network_ping(uint32_t address, TMO limit) {
  hinoki::net::Ping job = {{address}, limit};
  return hinoki::net::ask(job);
}

#endif
