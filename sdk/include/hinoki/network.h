// The network as a whole: its address, its state, ping and the time server. It needs
// <hinoki/network.cfg>. See docs/network.md, and <sys/socket.h> or <hinoki/socket.h> for sockets.
//
// These calls are for tasks that can wait. Like the socket calls, each gives -1 and sets errno if
// it fails: EPERM for another caller, and EINTR if rel_wai or a stop request ends its wait.
#pragma once

#include <kernel.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// IPv4 addresses in network byte order, as inet_addr gives them. 0 is none.
struct HinokiNetworkAddresses {
  uint32_t own;
  uint32_t netmask;
  uint32_t gateway;
  uint32_t dns_server;
};

struct HinokiNetworkStatus {
  struct HinokiNetworkAddresses addresses;
  uint8_t ethernet_address[6];
  bool has_link;  ///< a cable leads to a hub or switch
  bool has_time;  ///< the time server has set the calendar
  uint32_t frames_received;
  uint32_t frames_sent;
  uint32_t frames_dropped;  ///< too long, or there was no buffer for them
  uint32_t overflows;       ///< how often the Ethernet chip's own memory was full
  unsigned sockets_used;
  unsigned pool_items_used;  ///< lwIP's buffers, connections and segments
  unsigned memory_used;      ///< bytes of lwIP's heap, which is not that of malloc
};

/// Fills in the present state.
int hinoki_network_status(struct HinokiNetworkStatus* status);

/// Waits until the board has a link and an address. Fails with ETIMEDOUT after `limit`
/// milliseconds, which may be TMO_POL or TMO_FEVR.
int hinoki_network_wait(TMO limit);

/// Changes to these fixed addresses or, given null, to DHCP. Connections on the old address end
/// with ECONNABORTED. Fails with EINVAL if the netmask has gaps.
int hinoki_network_configure(const struct HinokiNetworkAddresses* addresses);

/// Sends one echo request, and gives the milliseconds until its reply. Fails with ETIMEDOUT after
/// `limit` milliseconds, or with ENETUNREACH.
int hinoki_network_ping(uint32_t address, TMO limit);

/// Sets the calendar from this SNTP server soon, and then every hour. `server` is a name or an
/// address, and is not copied. Null stops that.
int hinoki_network_use_time_server(const char* server);

/// Runs a function in the network's task, the only place where lwIP's own calls may be made. The
/// function must not wait. If the caller is terminated meanwhile, it still runs to its end.
int hinoki_network_call(void (*function)(void*), void* argument);

// The rest serves network.cfg.

void hinoki_network_task(VP_INT unused);
void hinoki_network_interrupt(void);
void hinoki_network_initialize(VP_INT task);
void hinoki_network_initial_address(VP_INT text);
void hinoki_network_initial_gateway(VP_INT text);
void hinoki_network_initial_dns_server(VP_INT text);
void hinoki_network_initial_time_server(VP_INT text);

#ifdef __cplusplus
}
#endif
