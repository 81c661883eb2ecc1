// A Modbus RTU slave, at 9600 8E1.
//
//   Input registers    0: the latest sample. 1: the same in millivolts. 2, 3: how many there have
//                      been, high word first. 4 to 19: the last sixteen, the newest first.
//   Holding registers  The settings, as settings.h lists them.
#include <hinoki/drivers/serial.h>

#include <optional>

#include "app.h"
#include "sampler.h"
#include "settings.h"
#include "wiring.h"

#ifndef MODBUS_PORT
void run_modbus() {}
#else

using namespace std::chrono_literals;

namespace {

constexpr hinoki::Serial line(MODBUS_PORT);
constexpr uint8_t broadcast = 0;

enum Function : uint8_t { read_holding = 3, read_input = 4, write_holding = 6 };
enum Refusal : uint8_t { none, bad_function, bad_address, bad_value, device_failure };

// It is 0 for a frame that ends with its own.
uint16_t crc_of(hinoki::Bytes bytes) {
  uint16_t crc = 0xffff;
  for (const uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xa001 : crc >> 1;
  }
  return crc;
}

// A request, and then the reply in its place.
struct Frame {
  uint8_t address() const { return bytes[0]; }
  uint8_t function() const { return bytes[1]; }
  unsigned word(size_t offset) const { return bytes[offset] << 8 | bytes[offset + 1]; }
  hinoki::Bytes content() const { return {bytes, size}; }
  void add(uint8_t byte) { bytes[size++] = byte; }

  uint8_t bytes[256];
  size_t size;
};

std::optional<uint16_t> input_register(const Samples& samples, unsigned number) {
  if (number == 0) return samples.latest[0];
  if (number == 1) return millivolts_of(samples.latest[0]);
  if (number == 2) return samples.count >> 16;
  if (number == 3) return samples.count;
  if (number - 4 < samples.latest.size()) return samples.latest[number - 4];
  return std::nullopt;
}

std::optional<uint16_t> holding_register(unsigned number) {
  if (number >= parameters.size()) return std::nullopt;
  return parameters[number]->value.load();
}

Refusal read_registers(Frame& frame, unsigned first, unsigned count) {
  if (count < 1 || count > 125) return bad_value;
  const Samples samples = read_samples();
  frame.size = 2;
  frame.add(2 * count);
  for (unsigned number = first; number < first + count; ++number) {
    const auto value =
        frame.function() == read_input ? input_register(samples, number) : holding_register(number);
    if (!value) return bad_address;
    frame.add(*value >> 8);
    frame.add(*value);
  }
  return none;
}

// Its reply is the request itself.
Refusal write_register(unsigned number, unsigned value) {
  if (number >= parameters.size()) return bad_address;
  const hinoki::Status changed = parameters[number]->change(value);
  return changed ? none : changed == E_PAR ? bad_value : device_failure;
}

Refusal serve(Frame& frame) {
  const uint8_t function = frame.function();
  if (function != read_holding && function != read_input && function != write_holding) {
    return bad_function;
  }
  if (frame.size != 6) return bad_value;
  if (function == write_holding) return write_register(frame.word(2), frame.word(4));
  return read_registers(frame, frame.word(2), frame.word(4));
}

void reply(Frame& frame, Refusal refusal) {
  if (refusal != none) {
    frame.bytes[1] |= 0x80;
    frame.size = 2;
    frame.add(refusal);
  }
  const uint16_t crc = crc_of(frame.content());
  frame.add(crc);
  frame.add(crc >> 8);
  line.write(frame.content()).check();
}

}  // namespace

void run_modbus() {
  // Frames are 3.5 characters apart, and no gap within one exceeds 1.5. The driver waits for one
  // more character than the gap, so a reply keeps its distance too.
  line.open({.baud = 9600, .parity = hinoki::Parity::even, .gap = 2900us}).check();
  line.set_direction_pin(MODBUS_DIRECTION_PIN).check();
  for (Frame frame;;) {
    frame.size = line.read_frame(frame.bytes, hinoki::forever).value();
    if (frame.size < 4 || crc_of(frame.content()) != 0) continue;
    if (frame.address() != modbus_address.value && frame.address() != broadcast) continue;
    frame.size -= 2;
    const Refusal refusal = serve(frame);
    if (frame.address() != broadcast) reply(frame, refusal);
  }
}
#endif
