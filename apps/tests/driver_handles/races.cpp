// A task in a driver is terminated, or overtaken by another that uses the same device.
#include "devices.h"

namespace {

void terminate_helper() { ter_tsk(HELPER); }

constexpr hinoki::Setting<uint32_t> first(1);
constexpr hinoki::Setting<uint32_t> second(2);

void fill_store() {
  RamFlash::open_empty_store();
  HINOKI_CHECK(first.set(1) && second.set(2));
}

void check_store(uint32_t least, uint32_t seconds_value) {
  const uint32_t found = first.get().value_or(0);
  HINOKI_CHECK(found == least || found == 11);
  HINOKI_CHECK(hinoki::Setting<char>(3).set('c') && hinoki::open_store(RamFlash::device));
  HINOKI_CHECK(first.get().value_or(0) == found && second.get().value_or(0) == seconds_value);
}

}  // namespace

HINOKI_TEST(a_conversion_is_overtaken) {
  const Opened converter(quarter);
  race(check_converter, check_converter);
}

HINOKI_TEST(a_conversion_is_terminated) {
  const Opened converter(quarter);
  race([] { quarter.read().ignore(); }, terminate_helper);
  check_converter();
}

HINOKI_TEST(an_i2c_transfer_is_terminated) {
  const Opened bus(i2c);
  race(
      [] {
        uint8_t byte[1];
        i2c.read(sensor_address, byte).ignore();
      },
      terminate_helper);
  check_sensor();
}

HINOKI_TEST(an_spi_transfer_is_overtaken) {
  const Opened bus(spi);
  race(check_spi_loop, check_spi_loop);
}

HINOKI_TEST(an_spi_transfer_is_terminated) {
  const Opened bus(spi);
  race(
      [] {
        uint8_t byte[] = {0xc3};
        spi.exchange(byte).ignore();
      },
      terminate_helper);
  check_spi_loop();
}

HINOKI_TEST(a_wait_is_overtaken_by_its_edge) {
  const Opened driver(output, false);
  const Opened sensor(input);
  HINOKI_CHECK(input.watch(hinoki::Edge::rising));
  race([] { HINOKI_CHECK_EQ(input.wait_edge().value_or(0), 1); }, [] { output.write(true); });
}

HINOKI_TEST(a_setting_is_overtaken) {
  fill_store();
  race([] { HINOKI_CHECK(first.set(11)); }, [] { HINOKI_CHECK(second.set(22)); });
  check_store(11, 22);
}

HINOKI_TEST(a_setting_is_terminated) {
  fill_store();
  race([] { first.set(11).ignore(); }, terminate_helper);
  check_store(1, 2);
}

#ifdef LINE
HINOKI_TEST(a_writer_on_rs485_is_terminated) {
  static constexpr hinoki::Serial line(LINE);
  static constexpr uint8_t sent[] = {1, 2, 3};
  const Opened port(line, hinoki::SerialFormat{.baud = 38400, .gap = 1ms});
  HINOKI_CHECK(line.set_direction_pin(OUTPUT_PIN));
  race([] { line.write(sent).ignore(); }, terminate_helper);
  uint8_t heard[9];
  const size_t size = line.read_frame(heard, 2ms).value_or(0);
  HINOKI_CHECK(size == 0 || size == sizeof sent);
  HINOKI_CHECK(!input.read());
}
#endif
