// <arpa/inet.h>

#include <arpa/inet.h>
#include <errno.h>
#include <lwip/ip4_addr.h>
#include <string.h>

#include "runtime/context.h"

int inet_pton(int family, const char* text, void* address) {
  if (family != AF_INET) {
    errno = EAFNOSUPPORT;
    return -1;
  }
  uint8_t bytes[4];
  for (uint8_t& byte : bytes) {
    const size_t digits = strspn(text, "0123456789");
    // Elsewhere, a leading zero would make the number octal.
    if (digits == 0 || digits > 3 || (digits > 1 && *text == '0')) return 0;
    unsigned value = 0;
    for (size_t i = 0; i < digits; ++i) value = value * 10 + *text++ - '0';
    if (value > UINT8_MAX || *text++ != (&byte == &bytes[3] ? '\0' : '.')) return 0;
    byte = value;
  }
  memcpy(address, bytes, sizeof bytes);
  return 1;
}

const char* inet_ntop(int family, const void* address, char* text, socklen_t size) {
  if (family != AF_INET) {
    errno = EAFNOSUPPORT;
    return nullptr;
  }
  ip4_addr_t aligned;
  memcpy(&aligned, address, sizeof aligned);
  char whole[INET_ADDRSTRLEN];
  const size_t needed = strlen(ip4addr_ntoa_r(&aligned, whole, sizeof whole)) + 1;
  if (needed <= size) return static_cast<char*>(memcpy(text, whole, needed));
  errno = ENOSPC;
  return nullptr;
}

int inet_aton(const char* text, in_addr* address) {
  ip4_addr_t parsed;
  if (ip4addr_aton(text, &parsed) == 0) return 0;
  if (address != nullptr) address->s_addr = parsed.addr;
  return 1;
}

in_addr_t inet_addr(const char* text) { return ipaddr_addr(text); }

char* inet_ntoa(in_addr address) {
  static char texts[hinoki::runtime::context_count][INET_ADDRSTRLEN];
  char* const text = texts[hinoki::runtime::context_index()];
  inet_ntop(AF_INET, &address, text, INET_ADDRSTRLEN);
  return text;
}
