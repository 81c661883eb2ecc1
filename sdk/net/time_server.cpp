// Setting the calendar by SNTP.

#include <hinoki/network.h>
#include <lwip/apps/sntp.h>
#include <sys/time.h>

#include "addresses.h"
#include "calls.h"

#if LWIP_DNS

namespace hinoki::net {
namespace {

const char* initial_time_server;

void ask_time_server(const char* server) {
  sntp_stop();
  if (server == nullptr) return;
  sntp_setservername(0, server);
  sntp_init();
}

void ask_initial_time_server() { ask_time_server(initial_time_server); }

struct UseTimeServer {
  int attempt(Call& /*call*/) const {
    start_initial_time_server = nullptr;
    ask_time_server(server);
    return 0;
  }

  const char* server;
};

}  // namespace

extern "C" {

void hinoki_network_initial_time_server(VP_INT text) {
  initial_time_server = reinterpret_cast<const char*>(text);
  start_initial_time_server = ask_initial_time_server;
}

int hinoki_network_use_time_server(const char* server) {
  UseTimeServer job = {server};
  return ask(job);
}

void hinoki_lwip_get_time(uint32_t* seconds, uint32_t* microseconds) {
  timeval now{};
  gettimeofday(&now, nullptr);
  *seconds = static_cast<uint32_t>(now.tv_sec);
  *microseconds = now.tv_usec;
}

void hinoki_lwip_set_time(uint32_t seconds, uint32_t microseconds) {
  const timeval now = {seconds, static_cast<suseconds_t>(microseconds)};
  calendar_is_set = settimeofday(&now, nullptr) == 0;
}

}  // extern "C"
}  // namespace hinoki::net

#endif
