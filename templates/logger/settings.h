// The settings, which outlast a power cut.
#pragma once

#include <hinoki/result.h>

#include <array>
#include <atomic>
#include <cstdint>

struct Parameter {
  const char* name;
  uint16_t key;  // In the store. Never give an old one a new meaning.
  uint16_t least;
  uint16_t most;
  std::atomic<uint16_t> value;

  // Stores it first, so a value that was accepted is safe. E_PAR if it is out of range.
  hinoki::Status change(unsigned long wanted);
};

inline Parameter period_ms{"period", 1, 10, 10'000, 100};
inline Parameter modbus_address{"address", 2, 1, 247, 1};

// In the order of the Modbus holding registers.
inline constexpr std::array parameters{&period_ms, &modbus_address};

// Those that cannot be read keep the defaults above.
hinoki::Status load_settings();
