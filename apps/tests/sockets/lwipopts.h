/* An app's own options win over the port's. */
#define NETWORK_SOCKETS 6
