#include "copying.h"

#include <lwip/def.h>
#include <string.h>

namespace hinoki::net {

KnownSum known_sum;

namespace {

using Word [[gnu::may_alias]] = uint16_t;

bool is_odd(const void* address) { return (reinterpret_cast<uintptr_t>(address) & 1) != 0; }

uint16_t swap_bytes(uint16_t word) { return word << 8 | word >> 8; }

uint16_t as_first_byte(uint8_t byte) { return lwip_htons(byte << 8); }

// `bytes` is even.
uint32_t sum_words(const uint8_t* bytes, size_t size) {
  uint32_t sum = (size & 1) != 0 ? as_first_byte(bytes[size - 1]) : 0;
  const auto* word = reinterpret_cast<const Word*>(bytes);
  for (const Word* const end = word + size / 2; word != end; ++word) sum += *word;
  return sum;
}

// The sum of bytes whose first is `first`, and whose others were summed as if they began a word.
uint16_t sum_after_byte(uint8_t first, uint16_t others) {
  return fold_sum(as_first_byte(first) + swap_bytes(others));
}

uint16_t sum_from_even(const uint8_t* bytes, size_t size) {
  const size_t whole = size - size % block_size;
  const uint32_t sum = whole != 0 ? hinoki_sum_blocks(bytes, size / block_size) : 0;
  return fold_sum(sum + sum_words(bytes + whole, size - whole));
}

uint16_t copy_and_sum_from_even(uint8_t* to, const uint8_t* from, size_t size) {
  const size_t whole = size - size % block_size;
  const uint32_t sum = whole != 0 ? hinoki_copy_and_sum_blocks(to, from, size / block_size) : 0;
  memcpy(to + whole, from + whole, size - whole);
  return fold_sum(sum + sum_words(to + whole, size - whole));
}

}  // namespace

void copy_bytes(void* to, const void* from, size_t size) {
  auto* const target = static_cast<uint8_t*>(to);
  const auto* const source = static_cast<const uint8_t*>(from);
  size_t done = 0;
  if (size > block_size && is_odd(to) == is_odd(from)) {
    if (is_odd(to)) target[done++] = *source;
    const size_t blocks = (size - done) / block_size;
    hinoki_copy_blocks(target + done, source + done, blocks);
    done += blocks * block_size;
  }
  memcpy(target + done, source + done, size - done);
}

extern "C" {

[[gnu::weak]] uint32_t hinoki_sum_blocks(const void* from, size_t blocks) {
  return fold_sum(sum_words(static_cast<const uint8_t*>(from), blocks * block_size));
}

[[gnu::weak]] void hinoki_copy_blocks(void* to, const void* from, size_t blocks) {
  memcpy(to, from, blocks * block_size);
}

[[gnu::weak]] uint32_t hinoki_copy_and_sum_blocks(void* to, const void* from, size_t blocks) {
  hinoki_copy_blocks(to, from, blocks);
  return hinoki_sum_blocks(to, blocks);
}

uint16_t hinoki_internet_sum(const void* bytes, size_t size) {
  const auto* const first = static_cast<const uint8_t*>(bytes);
  if (!is_odd(first) || size == 0) return sum_from_even(first, size);
  return sum_after_byte(*first, sum_from_even(first + 1, size - 1));
}

uint16_t hinoki_lwip_sum(const void* bytes, int size) {
  if (bytes != known_sum.bytes || static_cast<size_t>(size) != known_sum.size) {
    return hinoki_internet_sum(bytes, size);
  }
  // Once checked, the data may be changed.
  known_sum.bytes = nullptr;
  return known_sum.sum;
}

uint16_t hinoki_lwip_copy_and_sum(void* to, const void* from, size_t size) {
  auto* const target = static_cast<uint8_t*>(to);
  const auto* const source = static_cast<const uint8_t*>(from);
  if (is_odd(to) != is_odd(from) || size == 0) {
    return hinoki_internet_sum(memcpy(to, from, size), size);
  }
  if (!is_odd(to)) return copy_and_sum_from_even(target, source, size);
  *target = *source;
  return sum_after_byte(*target, copy_and_sum_from_even(target + 1, source + 1, size - 1));
}

}  // extern "C"
}  // namespace hinoki::net
