#include "tcp_sockets.h"

#include <lwip/priv/tcp_priv.h>

#include "addresses.h"

namespace hinoki::net {
namespace {

using State = Socket::State;

// When lwIP has no block for a new connection, it takes one from the least of these.
constexpr uint8_t half_open_priority = TCP_PRIO_MIN;
constexpr uint8_t orphan_priority = TCP_PRIO_MIN + 1;
// A closed connection is given up after this long without progress.
constexpr uint8_t orphan_patience = LWIP_MIN(UINT8_MAX, 20000 / TCP_SLOW_INTERVAL);

err_t give_up_orphan(void* /*unused*/, tcp_pcb* pcb) {
  tcp_abort(pcb);
  return ERR_ABRT;
}

// From here on lwIP frees the block when it sees fit, without a word.
tcp_pcb* orphan(Socket& socket) {
  tcp_pcb* const pcb = socket.tcp;
  socket.tcp = nullptr;
  tcp_arg(pcb, nullptr);
  tcp_recv(pcb, nullptr);
  tcp_err(pcb, nullptr);
  tcp_poll(pcb, give_up_orphan, orphan_patience);
  pcb->polltmr = 0;
  tcp_setprio(pcb, orphan_priority);
  return pcb;
}

// Each small segment would otherwise hold a whole buffer.
bool append_in_place(pbuf& chain, const pbuf& data) {
  pbuf* last = &chain;
  while (last->next != nullptr) last = last->next;
  if (!pbuf_match_type(last, PBUF_POOL) || last->ref != 1) return false;
  char* const end = static_cast<char*>(last->payload) + last->len;
  if (end + data.tot_len > reinterpret_cast<char*>(last + 1) + PBUF_POOL_BUFSIZE) return false;
  pbuf_copy_partial(&data, end, data.tot_len, 0);
  last->len += data.tot_len;
  for (pbuf* part = &chain; part != nullptr; part = part->next) part->tot_len += data.tot_len;
  return true;
}

err_t data_arrived(void* argument, tcp_pcb* /*pcb*/, pbuf* data, err_t /*error*/) {
  Socket& socket = *static_cast<Socket*>(argument);
  if (data == nullptr) {
    socket.has_received_end = true;
    if (socket.has_sent_end) orphan(socket);
  } else if (socket.received == nullptr) {
    socket.received = data;
  } else if (append_in_place(*socket.received, *data)) {
    pbuf_free(data);
  } else {
    pbuf_cat(socket.received, data);
  }
  if (socket.has_stopped_reading) discard_received(socket);
  return ERR_OK;
}

void connection_ended(void* argument, err_t error) {
  Socket& socket = *static_cast<Socket*>(argument);
  if (error == ERR_RST) {
    socket.error = socket.state == State::connecting ? ECONNREFUSED : ECONNRESET;
  } else if (error != ERR_CLSD) {
    // lwIP has one code for a silent peer and for a change of our own address.
    socket.error = is_changing_address ? ECONNABORTED : ETIMEDOUT;
  }
  socket.state = State::lost;
  socket.tcp = nullptr;
}

void attach(Socket& socket, tcp_pcb* pcb) {
  socket.tcp = pcb;
  tcp_arg(pcb, &socket);
  tcp_recv(pcb, data_arrived);
  tcp_err(pcb, connection_ended);
  tcp_setprio(pcb, TCP_PRIO_NORMAL);
  apply_options(socket);
}

void note_endpoints(Socket& socket) {
  socket.own = {socket.tcp->local_ip, socket.tcp->local_port};
  socket.peer = {socket.tcp->remote_ip, socket.tcp->remote_port};
}

err_t connection_made(void* argument, tcp_pcb* /*pcb*/, err_t /*error*/) {
  static_cast<Socket*>(argument)->state = State::connected;
  return ERR_OK;
}

err_t connection_arrived(void* argument, tcp_pcb* pcb, err_t /*error*/) {
  static uint32_t arrivals;
  Socket* const socket = pcb != nullptr ? new_socket(State::connected) : nullptr;
  if (socket == nullptr) return ERR_MEM;
  socket->server = static_cast<Socket*>(argument);
  ++socket->server->queued;
  socket->arrival = ++arrivals;
  socket->options = socket->server->options;
  attach(*socket, pcb);
  note_endpoints(*socket);
  return ERR_OK;
}

void leave_queue(Socket& socket) {
  --socket.server->queued;
  socket.server = nullptr;
}

void consume(Socket& socket, uint16_t count) {
  socket.received = pbuf_free_header(socket.received, count);
  if (socket.tcp != nullptr) tcp_recved(socket.tcp, count);
}

void reset_connection(Socket& socket) {
  if (socket.tcp != nullptr) tcp_abort(orphan(socket));
  socket.state = State::lost;
  socket.error = ECONNABORTED;
}

void close_connection(Socket& socket) {
  if (socket.options.linger == 0) reset_connection(socket);
  // If data is left unread, lwIP resets the connection, and so tells the peer.
  if (socket.tcp != nullptr) tcp_close(orphan(socket));
  if (socket.received != nullptr) pbuf_free(socket.received);
  socket.received = nullptr;
}

// Gives 0 if the socket may send.
int obstacle_to_sending(Socket& socket) {
  if (socket.error != 0) return socket.take_error();
  if (socket.state == State::lost || socket.has_sent_end) return -EPIPE;
  return socket.state == State::connected || socket.state == State::connecting ? 0 : -ENOTCONN;
}

// A segment at a time, so that the wire carries one while the next is being copied.
void queue_segments(const Call& call, Socket& socket, Transfer& transfer) {
  tcp_pcb* const pcb = socket.tcp;
  while (transfer.done < transfer.size) {
    const size_t left = transfer.size - transfer.done;
    const size_t most = pcb->unsent_oversize != 0 ? pcb->unsent_oversize : tcp_mss(pcb);
    const uint16_t count = LWIP_MIN(left, LWIP_MIN(most, tcp_sndbuf(pcb)));
    // Rather wait for room than cut a segment short.
    if (count < left && count < most && pcb->unacked != nullptr) return;
    const uint8_t flags = TCP_WRITE_FLAG_COPY | (count < left ? TCP_WRITE_FLAG_MORE : 0);
    if (count == 0 || tcp_write(pcb, transfer.bytes + transfer.done, count, flags) != ERR_OK)
      return;
    // What was copied may not be what the caller meant, and cannot be taken back.
    if (call.is_abandoned()) return reset_connection(socket);
    transfer.done += count;
    tcp_output(pcb);
    if (call.is_abandoned()) return;
  }
}

// For a transfer that has ended early with `result`.
int progress_or(const Transfer& transfer, int result) {
  return result != pending && transfer.done != 0 ? static_cast<int>(transfer.done) : result;
}

}  // namespace

int open_tcp(Socket& socket) {
  tcp_pcb* const pcb = tcp_new();
  if (pcb == nullptr) return -ENOBUFS;
  attach(socket, pcb);
  return 0;
}

int listen_tcp(Socket& socket, int backlog) {
  if (socket.state == State::fresh) {
    err_t error =
        socket.tcp->local_port == 0 ? tcp_bind(socket.tcp, IP_ADDR_ANY, 0) : err_t{ERR_OK};
    if (error != ERR_OK) return result_of(error);
    tcp_pcb* const pcb = tcp_listen_with_backlog_and_err(socket.tcp, UINT8_MAX, &error);
    if (pcb == nullptr) return result_of(error);
    socket.tcp = pcb;
    socket.state = State::listening;
    socket.own = {pcb->local_ip, pcb->local_port};
    tcp_accept(pcb, connection_arrived);
  }
  socket.backlog = LWIP_MAX(1, LWIP_MIN(backlog, SOMAXCONN));
  return socket.state == State::listening ? 0 : -EINVAL;
}

int accept_tcp(Call& call, Socket& server, TMO limit, Endpoint& peer) {
  if (server.state != State::listening || server.has_stopped_reading) return -EINVAL;
  Socket* const socket = first_in_queue(server);
  if (socket == nullptr)
    return call.wait(server.limit(limit, server.options.receive_limit), EAGAIN);
  leave_queue(*socket);
  peer = socket->peer;
  return call.new_descriptor = descriptor_of(*socket);
}

int connect_tcp(Call& call, Socket& socket, TMO limit, const Endpoint& peer) {
  if (socket.state == State::lost) return socket.error != 0 ? socket.take_error() : -EINVAL;
  if (socket.state == State::fresh) {
    const err_t error = tcp_connect(socket.tcp, &peer.address, peer.port, connection_made);
    if (error != ERR_OK) return result_of(error);
    socket.state = State::connecting;
    note_endpoints(socket);
  } else if (!call.has_waited()) {
    return socket.state == State::connecting ? -EALREADY : -EISCONN;
  }
  if (socket.state == State::connected) return 0;
  return call.wait(socket.limit(limit, socket.options.send_limit), EINPROGRESS);
}

int send_tcp(Call& call, Socket& socket, Transfer& transfer) {
  const bool needs_all = (transfer.flags & MSG_WAITALL) != 0;
  // The next call reports the error.
  if (socket.error != 0 && transfer.done != 0 && !needs_all) return static_cast<int>(transfer.done);
  int result = obstacle_to_sending(socket);
  if (result == 0) {
    if (socket.state == State::connected) queue_segments(call, socket, transfer);
    if (transfer.done == transfer.size) return static_cast<int>(transfer.done);
    result =
        call.wait(socket.limit(transfer.limit, socket.options.send_limit, transfer.flags), EAGAIN);
  }
  return needs_all ? result : progress_or(transfer, result);
}

int receive_tcp(Call& call, Socket& socket, Transfer& transfer) {
  if (socket.state == State::fresh || socket.state == State::listening) return -ENOTCONN;
  transfer.peer = socket.peer;
  uint16_t taken = 0;
  for (const pbuf* part = socket.received; part != nullptr; part = part->next) {
    const size_t count = LWIP_MIN(part->len, transfer.size - transfer.done - taken);
    if (!call.deliver(transfer.bytes + transfer.done + taken, part->payload, count)) return -EINTR;
    taken += count;
  }
  const bool peeks = (transfer.flags & MSG_PEEK) != 0;
  if (taken != 0 && !peeks) consume(socket, taken);
  transfer.done += taken;

  const bool wants_more = transfer.done == 0 || ((transfer.flags & MSG_WAITALL) != 0 && !peeks);
  if (transfer.done == transfer.size || !wants_more) return static_cast<int>(transfer.done);
  if (socket.state == State::lost || socket.has_received_end || socket.has_stopped_reading) {
    return transfer.done != 0 ? static_cast<int>(transfer.done) : socket.take_error();
  }
  const TMO limit = socket.limit(transfer.limit, socket.options.receive_limit, transfer.flags);
  return progress_or(transfer, call.wait(limit, EAGAIN));
}

int finish_sending(Socket& socket) {
  if (socket.has_sent_end) return 0;
  if (const err_t error = tcp_shutdown(socket.tcp, 0, 1); error != ERR_OK) return result_of(error);
  socket.has_sent_end = true;
  return 0;
}

void discard_received(Socket& socket) {
  if (socket.received != nullptr) consume(socket, socket.received->tot_len);
}

int linger_tcp(Call& call, Socket& socket) {
  if (socket.state != State::connected || socket.tcp == nullptr || socket.options.linger <= 0 ||
      tcp_sndqueuelen(socket.tcp) == 0) {
    return 0;
  }
  return call.wait(socket.options.linger, EAGAIN);
}

void close_tcp(Socket& socket) {
  if (socket.state != State::listening) return close_connection(socket);
  while (Socket* const waiting = first_in_queue(socket)) {
    leave_queue(*waiting);
    reset_connection(*waiting);
    close_connection(*waiting);
    waiting->state = State::free;
  }
  tcp_close(socket.tcp);
}

bool has_room_to_send(const Socket& socket) {
  return tcp_sndbuf(socket.tcp) >= tcp_mss(socket.tcp) &&
         tcp_sndqueuelen(socket.tcp) < TCP_SND_QUEUELEN - 1;
}

// lwIP asks this about each segment. One that is refused counts as lost, so its sender tries again.
extern "C" int8_t hinoki_lwip_admit_segment(tcp_pcb* pcb, const tcp_hdr* header, const pbuf* data) {
  if ((TCPH_FLAGS(header) & TCP_RST) != 0) return ERR_OK;
  if (pcb->state != LISTEN && pcb->state != SYN_RCVD) {
    const bool is_hoarding = pcb->recv == data_arrived && data->tot_len != 0 &&
                             buffers_are_scarce() &&
                             (static_cast<Socket*>(pcb->callback_arg)->received != nullptr ||
                              header->seqno != pcb->rcv_nxt);
    return is_hoarding ? ERR_MEM : ERR_OK;
  }
  const auto* const listener =
      pcb->state == LISTEN ? reinterpret_cast<tcp_pcb_listen*>(pcb) : pcb->listener;
  if (listener == nullptr || listener->accept != connection_arrived) return ERR_OK;
  if (pcb->state == LISTEN) {
    if ((TCPH_FLAGS(header) & TCP_SYN) == 0) return ERR_OK;
    // Clients that never finish their handshake must not keep others out.
    for (tcp_pcb* each = tcp_active_pcbs; each != nullptr; each = each->next) {
      if (each->state == SYN_RCVD) tcp_setprio(each, half_open_priority);
    }
  }
  const Socket& server = *static_cast<Socket*>(listener->callback_arg);
  return server.queued < server.backlog && free_socket_count() != 0 ? ERR_OK : ERR_MEM;
}

}  // namespace hinoki::net
