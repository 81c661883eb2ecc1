// <netdb.h>

#include <arpa/inet.h>
#include <lwip/dns.h>
#include <netdb.h>
#include <stdlib.h>

#include "calls.h"

namespace hinoki::net {
namespace {

struct LookUp {
#if LWIP_DNS
  static void name_was_found(const char* /*name*/, const ip_addr_t* address, void* ticket) {
    answer_call(reinterpret_cast<uintptr_t>(ticket), address != nullptr ? address->addr : 0);
  }

  int attempt(Call& call) {
    if (!call.has_waited()) {
      void* const ticket = reinterpret_cast<void*>(uintptr_t{call.expect_answer()});
      const err_t error = dns_gethostbyname(name, &address, name_was_found, ticket);
      if (error == ERR_OK) return 0;
      if (error != ERR_INPROGRESS) return error == ERR_ARG ? -ENOENT : -ENETUNREACH;
    }
    if (!call.has_answer) return call.wait(TMO_FEVR, 0);
    address.addr = call.answer;
    return call.answer != 0 ? 0 : -ENOENT;
  }
#else
  static int attempt(Call& /*call*/) { return -ENETUNREACH; }
#endif

  const char* name;
  ip_addr_t address;
};

// Gives -1 for a service that is not known.
int port_of(const char* service, bool may_be_name) {
  if (service == nullptr) return 0;
  if (const size_t digits = strspn(service, "0123456789"); service[digits] == '\0') {
    int port = 0;
    for (size_t i = 0; i < digits && port <= UINT16_MAX; ++i) port = port * 10 + service[i] - '0';
    return digits != 0 && port <= UINT16_MAX ? port : -1;
  }
  static constexpr struct {
    char name[8];
    uint16_t port;
  } services[] = {{"telnet", 23}, {"domain", 53}, {"http", 80}, {"ntp", 123}, {"https", 443}};
  for (const auto& each : services) {
    if (may_be_name && strcmp(each.name, service) == 0) return each.port;
  }
  return -1;
}

int find_host(const char* host, int flags, in_addr& address) {
  if (host == nullptr) {
    address.s_addr = htonl((flags & AI_PASSIVE) != 0 ? INADDR_ANY : INADDR_LOOPBACK);
    return 0;
  }
  if ((flags & AI_NUMERICHOST) != 0) return inet_aton(host, &address) != 0 ? 0 : EAI_NONAME;
  if (hinoki_socket_resolve(host, &address) == 0) return 0;
  if (errno == ENOENT) return EAI_NONAME;
  return errno == ENETUNREACH ? EAI_AGAIN : EAI_SYSTEM;
}

// Each is a block of its own, since a caller may free any tail of the list.
addrinfo* new_entry(int type, const sockaddr_in& address, const char* name, addrinfo* next) {
  struct Entry {
    addrinfo info;
    sockaddr_in address;
  };
  auto* const entry =
      static_cast<Entry*>(malloc(sizeof(Entry) + (name != nullptr ? strlen(name) + 1 : 0)));
  if (entry == nullptr) {
    freeaddrinfo(next);
    return nullptr;
  }
  char* const own_name = reinterpret_cast<char*>(entry + 1);
  if (name != nullptr) memcpy(own_name, name, strlen(name) + 1);
  *entry = {
      {0, AF_INET, type, type == SOCK_STREAM ? IPPROTO_TCP : IPPROTO_UDP, sizeof address,
       reinterpret_cast<sockaddr*>(&entry->address), name != nullptr ? own_name : nullptr, next},
      address};
  return &entry->info;
}

}  // namespace

extern "C" {

int hinoki_socket_resolve(const char* host, in_addr* address) {
  if (inet_aton(host, address) != 0) return 0;
  LookUp job = {host, {htonl(INADDR_LOOPBACK)}};
  if (strcmp(host, "localhost") != 0 && ask(job) != 0) return -1;
  address->s_addr = job.address.addr;
  return 0;
}

int getaddrinfo(const char* host, const char* service, const addrinfo* hints, addrinfo** result) {
  const addrinfo wanted = hints != nullptr ? *hints : addrinfo{};
  constexpr int known = AI_PASSIVE | AI_CANONNAME | AI_NUMERICHOST | AI_ADDRCONFIG | AI_NUMERICSERV;
  if ((wanted.ai_flags & ~known) != 0) return EAI_BADFLAGS;
  if (wanted.ai_family != AF_UNSPEC && wanted.ai_family != AF_INET) return EAI_FAMILY;
  const auto allows = [&](int type, int protocol) {
    return (wanted.ai_socktype == 0 || wanted.ai_socktype == type) &&
           (wanted.ai_protocol == 0 || wanted.ai_protocol == protocol);
  };
  const bool tcp = allows(SOCK_STREAM, IPPROTO_TCP);
  const bool udp = allows(SOCK_DGRAM, IPPROTO_UDP);
  if (!tcp && !udp) return EAI_SOCKTYPE;
  if (host == nullptr && service == nullptr) return EAI_NONAME;
  const int port = port_of(service, (wanted.ai_flags & AI_NUMERICSERV) == 0);
  if (port < 0) return EAI_SERVICE;

  sockaddr_in address = {AF_INET, htons(port), {}, {}};
  if (const int error = find_host(host, wanted.ai_flags, address.sin_addr); error != 0)
    return error;
  const char* const name = (wanted.ai_flags & AI_CANONNAME) != 0 ? host : nullptr;
  addrinfo* list = udp ? new_entry(SOCK_DGRAM, address, name, nullptr) : nullptr;
  if (tcp && (!udp || list != nullptr)) list = new_entry(SOCK_STREAM, address, name, list);
  *result = list;
  return list != nullptr ? 0 : EAI_MEMORY;
}

void freeaddrinfo(addrinfo* entries) {
  while (addrinfo* const entry = entries) {
    entries = entry->ai_next;
    free(entry);
  }
}

const char* gai_strerror(int code) {
  switch (code) {
    case 0:
      return "no error";
    case EAI_NONAME:
      return "unknown host";
    case EAI_AGAIN:
      return "no name server can be asked now";
    case EAI_SERVICE:
      return "unknown service";
    case EAI_MEMORY:
      return "the heap is full";
    case EAI_SYSTEM:
      return "see errno";
    default:
      return "the request cannot be served";
  }
}

hostent* gethostbyname(const char* host) {
  static struct {
    hostent entry;
    in_addr address;
    char* addresses[2];
    char name[64];
  } answers[runtime::context_count];
  auto& answer = answers[runtime::context_index()];
  if (hinoki_socket_resolve(host, &answer.address) != 0) return nullptr;
  strncpy(answer.name, host, sizeof answer.name - 1);
  answer.addresses[0] = reinterpret_cast<char*>(&answer.address);
  answer.entry = {answer.name, &answer.addresses[1], AF_INET, sizeof(in_addr), answer.addresses};
  return &answer.entry;
}

}  // extern "C"
}  // namespace hinoki::net
