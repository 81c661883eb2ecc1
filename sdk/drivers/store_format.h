// The settings store's bytes, as docs/drivers.md describes them. Numbers are little-endian.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace hinoki::drivers::store_format {

inline uint32_t load(const uint8_t* bytes, unsigned size) {
  uint32_t number = 0;
  while (size-- != 0) number = number << 8 | bytes[size];
  return number;
}

inline void put(uint8_t* bytes, unsigned size, uint32_t number) {
  for (; size-- != 0; number >>= 8) *bytes++ = number;
}

// The CRC-32 of zlib and Ethernet, continued from `crc`.
[[gnu::noinline]] inline uint32_t crc32(uint32_t crc, const uint8_t* bytes, size_t size) {
  crc = ~crc;
  while (size-- != 0) {
    crc ^= *bytes++;
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  }
  return ~crc;
}

// At the start of a bank. Every version of the format has these 20 bytes.
struct BankHeader {
  static constexpr uint32_t magic = 0x54534b48;  // "HKST"
  static constexpr uint16_t present_version = 1;
  static constexpr size_t size = 20;

  bool decode(const uint8_t* bytes) {
    version = load(bytes + 4, 2);
    alignment = load(bytes + 6, 2);
    bank_size = load(bytes + 8, 4);
    generation = load(bytes + 12, 4);
    return load(bytes, 4) == magic && load(bytes + 16, 4) == crc32(0, bytes, 16);
  }

  void encode(uint8_t* bytes) const {
    put(bytes, 4, magic);
    put(bytes + 4, 2, version);
    put(bytes + 6, 2, alignment);
    put(bytes + 8, 4, bank_size);
    put(bytes + 12, 4, generation);
    put(bytes + 16, 4, crc32(0, bytes, 16));
  }

  uint16_t version;
  uint16_t alignment;
  uint32_t bank_size;
  uint32_t generation;
};

// A key and its value, which is empty for a removal. It is valid in one generation only, so an
// EEPROM's old records need no erasing.
struct Record {
  static constexpr size_t header_size = 8;
  // With the longest value, padded to the largest unit.
  static constexpr size_t longest = 384;

  uint16_t key() const { return load(bytes, 2); }
  uint8_t value_size() const { return bytes[2]; }
  uint8_t* value() { return bytes + header_size; }

  bool has_blank_header() const { return (load(bytes, 4) & load(bytes + 4, 4)) == UINT32_MAX; }
  // Needs only the header.
  bool may_be_of(uint32_t generation) const {
    return bytes[3] == static_cast<uint8_t>(generation) && !has_blank_header();
  }
  bool is_of(uint32_t generation) const { return load(bytes + 4, 4) == checksum(generation); }

  void begin(uint16_t key, uint8_t value_size) {
    put(bytes, 2, key);
    bytes[2] = value_size;
  }
  void seal(uint32_t generation) {
    bytes[3] = generation;
    put(bytes + 4, 4, checksum(generation));
  }

  uint32_t checksum(uint32_t generation) const {
    return crc32(crc32(generation, bytes, 4), bytes + header_size, value_size());
  }

  uint8_t bytes[longest];
};

}  // namespace hinoki::drivers::store_format
