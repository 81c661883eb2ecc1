// The socket calls, between tasks on the board.
#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>

#include <chrono>
#include <cstdio>

#include "helpers.h"

using namespace std::chrono_literals;

namespace {

Pair* shared_pair;
int outcome;
char buffer[16];

void read_far_end() {
  outcome = read(shared_pair->far.descriptor(), buffer, sizeof buffer) < 0 ? errno : 0;
}

}  // namespace

HINOKI_TEST(the_fixed_address_and_the_apps_options_apply) {
  HinokiNetworkStatus status;
  HINOKI_CHECK_EQ(hinoki_network_wait(2000), 0);
  hinoki_network_status(&status);
  HINOKI_CHECK_STR(inet_ntoa({status.addresses.own}), "192.168.7.50");
  HINOKI_CHECK(hinoki_network_ping(inet_addr("192.168.7.2"), 500) >= 0);
  hinoki::Socket all[7];
  for (int index = 0; index < 6; ++index) HINOKI_CHECK(all[index].open_udp());
  HINOKI_CHECK_EQ(all[6].open_udp().code(), E_NOMEM);
  HINOKI_CHECK_EQ(errno, EMFILE);
}

HINOKI_TEST(a_socket_is_a_descriptor_of_the_c_library) {
  Pair pair;
  FILE* const stream = fdopen(pair.near.release(), "w");
  std::fprintf(stream, "%d apples", 12);
  HINOKI_CHECK_EQ(std::fclose(stream), 0);
  char text[16] = "";
  HINOKI_CHECK_EQ(recv(pair.far.descriptor(), text, sizeof text, MSG_WAITALL), 9);
  HINOKI_CHECK_STR(text, "12 apples");
  HINOKI_CHECK_EQ(read(pair.far.descriptor(), text, 1), 0);
  const int old = pair.far.descriptor();
  pair.far.close();
  HINOKI_CHECK(read(old, text, 1) == -1 && errno == EBADF);
  HINOKI_CHECK_EQ(sockets_used(), 0);
}

HINOKI_TEST(a_wait_ends_at_its_limit) {
  const Pair pair;
  const auto start = std::chrono::steady_clock::now();
  HINOKI_CHECK_EQ(pair.far.receive(buffer, 30ms).code(), E_TMOUT);
  const auto took = std::chrono::steady_clock::now() - start;
  HINOKI_CHECK(took >= 30ms && took < 35ms);

  const timeval limit = {0, 5000};
  setsockopt(pair.far.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
  HINOKI_CHECK(read(pair.far.descriptor(), buffer, 1) == -1 && errno == EAGAIN);
  fcntl(pair.near.descriptor(), F_SETFL, O_NONBLOCK);
  HINOKI_CHECK(read(pair.near.descriptor(), buffer, 1) == -1 && errno == EAGAIN);
}

HINOKI_TEST(select_and_poll_tell_which_is_ready) {
  const Pair pair;
  const int near = pair.near.descriptor();
  const int far = pair.far.descriptor();
  pollfd both[] = {{near, POLLIN, 0}, {far, POLLIN, 0}};
  HINOKI_CHECK_EQ(poll(both, 2, 5), 0);
  HINOKI_CHECK(pair.near.send("x"));
  HINOKI_CHECK_EQ(poll(both, 2, 500), 1);
  HINOKI_CHECK(both[0].revents == 0 && both[1].revents == POLLIN);

  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(near, &readable);
  FD_SET(far, &readable);
  HINOKI_CHECK_EQ(select(FD_SETSIZE, &readable, nullptr, nullptr, nullptr), 1);
  HINOKI_CHECK(FD_ISSET(far, &readable) && !FD_ISSET(near, &readable));
}

HINOKI_TEST(a_refused_connection_and_a_taken_port_are_told) {
  hinoki::Socket first;
  hinoki::Socket second;
  HINOKI_CHECK_EQ(first.connect("127.0.0.1", 81).code(), E_CLS);
  HINOKI_CHECK_EQ(errno, ECONNREFUSED);
  HINOKI_CHECK(first.open_udp(53) && !second.open_udp(53));
  HINOKI_CHECK_EQ(errno, EADDRINUSE);
}

HINOKI_TEST(a_datagram_keeps_its_bounds_and_its_sender) {
  hinoki::Socket sender;
  hinoki::Socket receiver;
  HINOKI_CHECK(sender.open_udp(4000) && receiver.open_udp(4001));
  HINOKI_CHECK(sender.send_to(own_port(4001), "one") && sender.send_to(own_port(4001), "three"));
  sockaddr_in peer;
  HINOKI_CHECK_EQ(receiver.receive_from(peer, buffer).value(), 3);
  HINOKI_CHECK_EQ(ntohs(peer.sin_port), 4000);
  HINOKI_CHECK_EQ(receiver.receive(buffer).value(), 5);
}

HINOKI_TEST(a_stop_request_ends_the_wait_and_the_socket_closes_itself) {
  HINOKI_CHECK_EQ(hinoki_network_wait(2000), 0);
  start_helper([] {
    hinoki::Socket server;
    hinoki::Socket client;
    server.listen(80).check();
    server.accept(client).check();
    HINOKI_CHECK(false);
  });
  HINOKI_CHECK_EQ(sockets_used(), 1);
  HINOKI_CHECK(hinoki::Task(HELPER).request_stop());
  dly_tsk(5);
  HINOKI_CHECK(is_dormant(HELPER));
  HINOKI_CHECK_EQ(sockets_used(), 0);
}

HINOKI_TEST(a_terminated_reader_takes_no_data) {
  Pair pair;
  shared_pair = &pair;
  start_helper(read_far_end);
  HINOKI_CHECK_EQ(ter_tsk(HELPER), E_OK);
  HINOKI_CHECK(pair.near.send("kept"));
  HINOKI_CHECK_EQ(pair.far.receive(buffer, 1s).value(), 4);
}

HINOKI_TEST(closing_a_socket_ends_another_tasks_wait) {
  Pair pair;
  shared_pair = &pair;
  start_helper(read_far_end);
  pair.far.close();
  dly_tsk(2);
  HINOKI_CHECK(is_dormant(HELPER));
  HINOKI_CHECK_EQ(outcome, EBADF);
}
