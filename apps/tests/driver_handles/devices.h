#pragma once

#include <hinoki/drivers/adc.h>
#include <hinoki/drivers/gpio.h>
#include <hinoki/drivers/serial.h>
#include <hinoki/drivers/store.h>
#include <hinoki/hinoki.h>
#include <hinoki/test.h>

#include <array>
#include <cstring>

#include "kernel_id.h"
#include "race.h"

using namespace std::chrono_literals;

constexpr hinoki::OutputPin output(OUTPUT_PIN);
constexpr hinoki::InputPin input(EDGE_PIN);
constexpr hinoki::AnalogInput quarter(ANALOG_PIN);
constexpr hinoki::I2c i2c(SDA, SCL, 400'000);
constexpr hinoki::Spi spi({SCK, MOSI, MISO, CS, 2'000'000, 3, false});
constexpr unsigned sensor_address = 0x48;

// Has a handle open for a scope.
template <class Handle>
class Opened {
 public:
  template <class... Arguments>
  explicit Opened(const Handle& handle, const Arguments&... arguments) : handle_(handle) {
    HINOKI_CHECK_EQ(handle.open(arguments...).code(), E_OK);
  }
  ~Opened() { HINOKI_CHECK_EQ(handle_.close().code(), E_OK); }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;

 private:
  const Handle& handle_;
};

inline void check_converter() { HINOKI_CHECK_EQ(quarter.read().value_or(0), 256); }

inline void check_sensor() {
  const uint8_t temperature_register[] = {0};
  uint8_t degrees[2] = {};
  HINOKI_CHECK(i2c.transfer(sensor_address, temperature_register, degrees, 50ms));
  HINOKI_CHECK_EQ(degrees[0], 25);
}

inline void check_spi_loop() {
  uint8_t bytes[] = {0x35};
  HINOKI_CHECK(spi.exchange(bytes));
  HINOKI_CHECK_EQ(bytes[0], 0x35);
}

// A block device of the app's own, which behaves as flash does.
struct RamFlash {
  static constexpr uint32_t block_size = 512;
  static inline uint8_t cells[2 * block_size];

  static ER read(const HinokiBlockDevice*, uint32_t address, void* buffer, size_t size) {
    std::memcpy(buffer, cells + address, size);
    return E_OK;
  }
  static ER program(const HinokiBlockDevice*, uint32_t address, const void* bytes, size_t size) {
    while (size-- != 0) cells[address + size] &= static_cast<const uint8_t*>(bytes)[size];
    return E_OK;
  }
  static ER erase(const HinokiBlockDevice*, uint32_t block) {
    std::memset(cells + block * block_size, 0xff, block_size);
    return E_OK;
  }

  static constexpr HinokiBlockDevice device{block_size, 2,     4,       false, read,
                                            program,    erase, nullptr, 0};

  static void open_empty_store() {
    std::memset(cells, 0xff, sizeof cells);
    HINOKI_CHECK(hinoki::open_store(device));
  }
};
