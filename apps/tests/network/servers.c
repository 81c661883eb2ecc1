// Servers for the bench to talk to: echo on port 7, a sink on 9, and a source on 19.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <t_services.h>
#include <unistd.h>

#include "app.h"

enum { buffer_size = 2920, most_clients = 8 };

static int serve_port(int type, int port) {
  const struct sockaddr_in own = {.sin_family = AF_INET, .sin_port = htons(port)};
  const int server = socket(AF_INET, type, 0);
  assert(bind(server, (const struct sockaddr*)&own, sizeof own) == 0);
  assert(type == SOCK_DGRAM || listen(server, 4) == 0);
  return server;
}

static void echo_datagram(int server, char* buffer) {
  struct sockaddr_in peer;
  socklen_t size = sizeof peer;
  const ssize_t count = recvfrom(server, buffer, buffer_size, 0, (struct sockaddr*)&peer, &size);
  if (count >= 0) sendto(server, buffer, count, 0, (struct sockaddr*)&peer, size);
}

static void admit(struct pollfd* clients, int client) {
  for (int place = 0; place < most_clients; ++place) {
    if (clients[place].fd >= 0) continue;
    clients[place].fd = client;
    return;
  }
  close(client);
}

void echo(VP_INT unused) {
  (void)unused;
  static char buffer[buffer_size];
  struct pollfd all[2 + most_clients] = {{serve_port(SOCK_STREAM, 7), POLLIN, 0},
                                         {serve_port(SOCK_DGRAM, 7), POLLIN, 0}};
  for (int place = 2; place < 2 + most_clients; ++place)
    all[place] = (struct pollfd){-1, POLLIN, 0};
  while (poll(all, 2 + most_clients, -1) > 0) {
    if (all[0].revents != 0) admit(all + 2, accept(all[0].fd, NULL, NULL));
    if (all[1].revents != 0) echo_datagram(all[1].fd, buffer);
    for (struct pollfd* client = all + 2; client != all + 2 + most_clients; ++client) {
      if (client->revents == 0) continue;
      const ssize_t count = read(client->fd, buffer, sizeof buffer);
      if (count > 0 && write(client->fd, buffer, count) == count) continue;
      close(client->fd);
      client->fd = -1;
    }
  }
}

volatile long bytes_sunk;

void sink(VP_INT unused) {
  (void)unused;
  static char buffer[buffer_size];
  for (const int server = serve_port(SOCK_STREAM, 9);;) {
    const int client = accept(server, NULL, NULL);
    for (ssize_t count = 0; (count = read(client, buffer, sizeof buffer)) > 0;) bytes_sunk += count;
    close(client);
  }
}

void source(VP_INT unused) {
  (void)unused;
  static char buffer[buffer_size];
  const struct timeval patience = {5, 0};
  for (const int server = serve_port(SOCK_STREAM, 19);;) {
    const int client = accept(server, NULL, NULL);
    setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    while (write(client, buffer, sizeof buffer) == sizeof buffer) {
    }
    close(client);
  }
}
