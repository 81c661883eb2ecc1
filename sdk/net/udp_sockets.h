// UDP sockets, on lwIP's callbacks. Results are those of a job; see calls.h.
#pragma once

#include "sockets.h"

namespace hinoki::net {

int open_udp(Socket& socket);
int send_udp(Call& call, Socket& socket, const Transfer& transfer);
int receive_udp(Call& call, Socket& socket, Transfer& transfer);
void close_udp(Socket& socket);

}  // namespace hinoki::net
