#pragma once

#include <hinoki/hinoki.h>
#include <hinoki/network.h>
#include <hinoki/socket.h>

#include "app.h"
#include "kernel_id.h"

// Returns when HELPER has ended or waits.
inline void start_helper(Job job) {
  helper_job = job;
  HINOKI_CHECK_EQ(act_tsk(HELPER), E_OK);
}

inline bool is_dormant(ID task) { return hinoki::Task(task).state()->tskstat == TTS_DMT; }

inline unsigned sockets_used() {
  HinokiNetworkStatus status;
  HINOKI_CHECK_EQ(hinoki_network_status(&status), 0);
  return status.sockets_used;
}

inline sockaddr_in own_port(uint16_t port) { return *hinoki::Socket::resolve("127.0.0.1", port); }

// Both ends of a connection within the board.
struct Pair {
  Pair() {
    hinoki::Socket server;
    HINOKI_CHECK(server.listen(5000) && near.connect("127.0.0.1", 5000) && server.accept(far));
  }

  hinoki::Socket near;
  hinoki::Socket far;
};
