// The loops through which all data passes.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A CPU's folder here may supply these in assembly. They take whole blocks at even addresses, and
// give a sum that still has to be folded.
extern "C" {
uint32_t hinoki_sum_blocks(const void* from, size_t blocks);
void hinoki_copy_blocks(void* to, const void* from, size_t blocks);
uint32_t hinoki_copy_and_sum_blocks(void* to, const void* from, size_t blocks);
}

namespace hinoki::net {

constexpr size_t block_size = 32;

inline uint16_t fold_sum(uint32_t sum) {
  sum = (sum >> 16) + (sum & 0xffff);
  return static_cast<uint16_t>(sum + (sum >> 16));
}

void copy_bytes(void* to, const void* from, size_t size);

// While lwIP works on a frame: the sum that the driver made of its data.
struct KnownSum {
  const void* bytes;
  size_t size;
  uint16_t sum;
};
extern KnownSum known_sum;

}  // namespace hinoki::net
