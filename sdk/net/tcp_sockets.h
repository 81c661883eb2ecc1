// TCP sockets, on lwIP's callbacks. Results are those of a job; see calls.h.
#pragma once

#include "sockets.h"

namespace hinoki::net {

int open_tcp(Socket& socket);
int listen_tcp(Socket& socket, int backlog);
int accept_tcp(Call& call, Socket& server, TMO limit, Endpoint& peer);
int connect_tcp(Call& call, Socket& socket, TMO limit, const Endpoint& peer);
int send_tcp(Call& call, Socket& socket, Transfer& transfer);
int receive_tcp(Call& call, Socket& socket, Transfer& transfer);
int finish_sending(Socket& socket);
void discard_received(Socket& socket);
// For SO_LINGER: gives `pending` until what was sent has been acknowledged, or the time is up.
int linger_tcp(Call& call, Socket& socket);
void close_tcp(Socket& socket);

bool has_room_to_send(const Socket& socket);

}  // namespace hinoki::net
