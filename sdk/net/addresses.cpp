// The interface's addresses and state.

#include "addresses.h"

#include <arpa/inet.h>
#include <hinoki/network.h>
#include <lwip/dhcp.h>
#include <lwip/dns.h>
#include <lwip/stats.h>

#include "calls.h"
#include "frames.h"
#include "sockets.h"

namespace hinoki::net {

void (*start_initial_time_server)();
bool calendar_is_set;
bool is_changing_address;

namespace {

HinokiNetworkAddresses initial_addresses;

void use_addresses(const HinokiNetworkAddresses& addresses) {
#if LWIP_DHCP
  dhcp_release_and_stop(&interface);
#endif
  const ip4_addr_t own = {addresses.own};
  const ip4_addr_t netmask = {addresses.netmask};
  const ip4_addr_t gateway = {addresses.gateway};
  netif_set_addr(&interface, &own, &netmask, &gateway);
#if LWIP_DNS
  const ip_addr_t dns_server = {addresses.dns_server};
  dns_setserver(0, &dns_server);
  for (uint8_t other = 1; other < DNS_MAX_SERVERS; ++other) dns_setserver(other, nullptr);
#endif
#if LWIP_DHCP
  static dhcp client;
  if (addresses.own != 0) return;
  if (netif_dhcp_data(&interface) == nullptr) dhcp_set_struct(&interface, &client);
  dhcp_start(&interface);
#endif
}

[[noreturn]] void refuse_macro(const char* name, const char* example, const char* text) {
  const char* const parts[] = {name, " must be like \"", example, "\", not \"", text, "\""};
  hinoki_report_parts(parts, 6);
}

uint32_t parse_macro(const char* name, VP_INT argument) {
  const auto* const text = reinterpret_cast<const char*>(argument);
  uint32_t address = 0;
  if (inet_pton(AF_INET, text, &address) != 1) refuse_macro(name, "192.168.1.1", text);
  return address;
}

// ADDRESS/BITS, where the bits are 24 if they are left out.
bool parse_address_and_netmask(const char* text, HinokiNetworkAddresses& addresses) {
  char address[INET_ADDRSTRLEN] = "";
  const size_t length = strcspn(text, "/");
  if (length >= sizeof address) return false;
  memcpy(address, text, length);
  unsigned bits = text[length] == '\0' ? 24 : 0;
  for (const char* digit = text + length + (text[length] == '/' ? 1 : 0); *digit != '\0'; ++digit) {
    if (*digit < '0' || *digit > '9' || bits > 32) return false;
    bits = bits * 10 + *digit - '0';
  }
  if (bits == 0 || bits > 32) return false;
  addresses.netmask = htonl(UINT32_MAX << (32 - bits));
  return inet_pton(AF_INET, address, &addresses.own) == 1;
}

struct Configure {
  int attempt(Call& /*call*/) const {
    if (ip4_addr_netmask_valid(addresses.netmask) == 0) return -EINVAL;
    is_changing_address = true;
    use_addresses(addresses);
    is_changing_address = false;
    return 0;
  }

  HinokiNetworkAddresses addresses;
};

struct AwaitAddress {
  int attempt(Call& call) const {
    const bool is_ready = netif_is_link_up(&interface) && interface.ip_addr.addr != 0;
    return is_ready ? 0 : call.wait(limit, ETIMEDOUT);
  }

  TMO limit;
};

struct ReadStatus {
  int attempt(Call& call) const {
    HinokiNetworkStatus now{};
    now.addresses = {interface.ip_addr.addr, interface.netmask.addr, interface.gw.addr, 0};
#if LWIP_DNS
    now.addresses.dns_server = dns_getserver(0)->addr;
#endif
    memcpy(now.ethernet_address, interface.hwaddr, sizeof now.ethernet_address);
    now.has_link = netif_is_link_up(&interface);
    now.has_time = calendar_is_set;
    now.frames_received = frame_counts.received;
    now.frames_sent = frame_counts.sent;
    now.frames_dropped = frame_counts.dropped;
    now.overflows = hinoki_ethernet_overflows();
    now.sockets_used = NETWORK_SOCKETS - free_socket_count();
    for (int pool = 0; pool < MEMP_MAX; ++pool) {
      if (pool != MEMP_SYS_TIMEOUT) now.pool_items_used += lwip_stats.memp[pool]->used;
    }
    now.memory_used = lwip_stats.mem.used;
    call.deliver(status, &now, sizeof now);
    return 0;
  }

  HinokiNetworkStatus* status;
};

}  // namespace

void start_addressing() { use_addresses(initial_addresses); }

void notice_address() {
  if (start_initial_time_server == nullptr || interface.ip_addr.addr == 0) return;
  start_initial_time_server();
  start_initial_time_server = nullptr;
}

extern "C" {

void hinoki_network_initial_address(VP_INT text) {
  const auto* const both = reinterpret_cast<const char*>(text);
  if (!parse_address_and_netmask(both, initial_addresses)) {
    refuse_macro("NETWORK_ADDRESS", "192.168.1.50/24", both);
  }
}

void hinoki_network_initial_gateway(VP_INT text) {
  initial_addresses.gateway = parse_macro("NETWORK_GATEWAY", text);
}

void hinoki_network_initial_dns_server(VP_INT text) {
  initial_addresses.dns_server = parse_macro("NETWORK_DNS_SERVER", text);
}

int hinoki_network_configure(const HinokiNetworkAddresses* addresses) {
  Configure job = {addresses != nullptr ? *addresses : HinokiNetworkAddresses{}};
  return ask(job);
}

int hinoki_network_wait(TMO limit) {
  AwaitAddress job = {limit};
  return ask(job);
}

int hinoki_network_status(HinokiNetworkStatus* status) {
  ReadStatus job = {status};
  return ask(job);
}

}  // extern "C"
}  // namespace hinoki::net
