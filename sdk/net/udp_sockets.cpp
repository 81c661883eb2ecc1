#include "udp_sockets.h"

#include "copying.h"
#include "frames.h"

namespace hinoki::net {
namespace {

constexpr size_t largest_datagram = 8192;
constexpr size_t bytes_in_fragment = 1480;

void datagram_arrived(void* argument, udp_pcb* /*pcb*/, pbuf* data, const ip_addr_t* peer,
                      uint16_t port) {
  Socket& socket = *static_cast<Socket*>(argument);
  const bool is_hoarding =
      buffers_are_scarce() && (socket.datagram_count != 0 || data->next != nullptr);
  if (socket.datagram_count == Socket::datagram_capacity || is_hoarding) {
    pbuf_free(data);
  } else {
    socket.datagrams[socket.datagram_count++] = {data, {*peer, port}};
  }
}

void drop_first_datagram(Socket& socket) {
  pbuf_free(socket.datagrams[0].data);
  memmove(socket.datagrams, socket.datagrams + 1, --socket.datagram_count * sizeof(Datagram));
}

}  // namespace

int open_udp(Socket& socket) {
  socket.udp = udp_new();
  if (socket.udp == nullptr) return -ENOBUFS;
  udp_recv(socket.udp, datagram_arrived, &socket);
  return 0;
}

int send_udp(Call& call, Socket& socket, const Transfer& transfer) {
  if (socket.has_sent_end) return -EPIPE;
  if (transfer.size > largest_datagram) return -EMSGSIZE;
  if (!transfer.has_peer && socket.peer.port == 0) return -EDESTADDRREQ;
  const Endpoint& peer = transfer.has_peer ? transfer.peer : socket.peer;
  if (peer.port == 0) return -EINVAL;
  if (!socket.options.may_broadcast && ip_addr_isbroadcast(&peer.address, &interface))
    return -EACCES;

  const bool has_room = room_for_frames() > (transfer.size + UDP_HLEN) / bytes_in_fragment;
  pbuf* const data = has_room ? pbuf_alloc(PBUF_TRANSPORT, transfer.size, PBUF_RAM) : nullptr;
  if (data == nullptr) {
    return call.wait(socket.limit(transfer.limit, socket.options.send_limit, transfer.flags),
                     EAGAIN);
  }
  copy_bytes(data->payload, transfer.bytes, transfer.size);
  const err_t error =
      call.is_abandoned() ? err_t{ERR_OK} : udp_sendto(socket.udp, data, &peer.address, peer.port);
  pbuf_free(data);
  return error == ERR_OK ? static_cast<int>(transfer.size) : result_of(error);
}

int receive_udp(Call& call, Socket& socket, Transfer& transfer) {
  if (socket.datagram_count == 0) {
    if (socket.has_stopped_reading) return 0;
    const TMO limit = socket.limit(transfer.limit, socket.options.receive_limit, transfer.flags);
    return call.wait(limit, EAGAIN);
  }
  transfer.peer = socket.datagrams[0].peer;
  for (const pbuf* part = socket.datagrams[0].data; part != nullptr; part = part->next) {
    const size_t count = LWIP_MIN(part->len, transfer.size - transfer.done);
    if (!call.deliver(transfer.bytes + transfer.done, part->payload, count)) return -EINTR;
    transfer.done += count;
  }
  if ((transfer.flags & MSG_PEEK) == 0) drop_first_datagram(socket);
  return static_cast<int>(transfer.done);
}

void close_udp(Socket& socket) {
  while (socket.datagram_count != 0) drop_first_datagram(socket);
  udp_remove(socket.udp);
}

}  // namespace hinoki::net
