// Each line on the console is an order. Two more tasks watch that the network leaves them time.
#include <arpa/inet.h>
#include <errno.h>
#include <hinoki/board.h>
#include <hinoki/network.h>
#include <netdb.h>
#include <serial.h>
#include <stdio.h>
#include <string.h>
#include <t_config.h>
#include <t_services.h>
#include <time.h>
#include <unistd.h>

#include "app.h"
#include "kernel_id.h"

volatile long longest_lateness_us;
volatile long background_turns;

void start_period(VP_INT unused) {
  (void)unused;
  iwup_tsk(PUNCTUAL);
}

void punctual(VP_INT unused) {
  (void)unused;
  slp_tsk();
  SYSUTIM due = 0;
  vxget_tim(&due);
  while (slp_tsk() == E_OK) {
    SYSUTIM now = 0;
    vxget_tim(&now);
    due += 10000;
    if ((long)(now - due) > longest_lateness_us) longest_lateness_us = (long)(now - due);
  }
}

void background(VP_INT unused) {
  (void)unused;
  while (dly_tsk(9) == E_OK) ++background_turns;
}

static void print_status(void) {
  struct HinokiNetworkStatus now;
  hinoki_network_status(&now);
  iprintf("%s link=%d sockets=%u items=%u memory=%u overflows=%lu dropped=%lu\n",
          inet_ntoa((struct in_addr){now.addresses.own}), now.has_link, now.sockets_used,
          now.pool_items_used, now.memory_used, now.overflows, now.frames_dropped);
}

// Prints the first line that a server sends.
static void fetch(const char* host, const char* port) {
  const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
  struct addrinfo* found = NULL;
  if (getaddrinfo(host, port, &hints, &found) != 0) {
    iprintf("no such host\n");
    return;
  }
  iprintf("at %s\n", inet_ntoa(((struct sockaddr_in*)found->ai_addr)->sin_addr));
  const int client = socket(AF_INET, SOCK_STREAM, 0);
  const struct timeval patience = {1, 0};
  setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const int failed = connect(client, found->ai_addr, found->ai_addrlen);
  freeaddrinfo(found);
  FILE* const stream = fdopen(client, "r");
  char line[40] = "no connection\n";
  if (!failed) fgets(line, sizeof line, stream);
  fputs(line, stdout);
  fclose(stream);
}

static void obey(const char* order, const char* argument, const char* more) {
  static char time_server[40];
  if (strcmp(order, "status") == 0) print_status();
  if (strcmp(order, "ping") == 0) iprintf("%d\n", hinoki_network_ping(inet_addr(argument), 500));
  if (strcmp(order, "fetch") == 0) fetch(argument, more);
  if (strcmp(order, "sntp") == 0) {
    strlcpy(time_server, argument, sizeof time_server);
    hinoki_network_use_time_server(time_server);
  }
  if (strcmp(order, "time") == 0) iprintf("%ld\n", (long)time(NULL));
  if (strcmp(order, "kill") == 0) {
    for (ID server = SINK; server <= SOURCE; ++server) ter_tsk(server);
  }
  if (strcmp(order, "reset") == 0) hinoki_board_reset();
  if (strcmp(order, "exit") == 0) kernel_exit();
}

void shell(VP_INT unused) {
  (void)unused;
  serial_opn_por(CONSOLE_PORTID);
  serial_ctl_por(CONSOLE_PORTID, IOCTL_CRLF);
  hinoki_network_wait(TMO_FEVR);
  iprintf("ready\n");
  for (char line[80]; fgets(line, sizeof line, stdin) != NULL; iprintf("done\n")) {
    char words[3][40] = {""};
    siscanf(line, "%39s %39s %39s", words[0], words[1], words[2]);
    obey(words[0], words[1], words[2]);
  }
}
