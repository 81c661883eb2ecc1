#include "simulator/aki_h8/serial_eeprom.h"

#include <utility>

namespace hinoki::simulator::aki_h8 {
namespace {

// The start bit, two of opcode and six of address.
constexpr unsigned eeprom_command_bits = 9;
enum EepromOpcode : std::uint8_t { eeprom_extended, eeprom_write, eeprom_read, eeprom_erase };
// With the first opcode, the address's top two bits say what to do.
enum EepromExtension : std::uint8_t { forbid_writes, write_all, erase_all, allow_writes };

}  // namespace

void SerialEeprom::set_pins(bool selected, bool clock, bool input) {
  const bool rises = !std::exchange(clock_, clock) && clock;
  if (!selected) {
    bits_ = command_ = 0;
    output_ = true;
  } else if (rises && (bits_ != 0 || input)) {
    take_bit(input);
  }
}

void SerialEeprom::take_bit(bool input) {
  if (++bits_ <= eeprom_command_bits) command_ = command_ << 1 | (input ? 1 : 0);
  if (bits_ < eeprom_command_bits) return;
  const unsigned data_bits = bits_ - eeprom_command_bits;
  const unsigned extension = address() >> 4;
  data_ = data_ << 1 | (input ? 1 : 0);

  if (opcode() == eeprom_read) {
    // A zero comes first, and then one word after another.
    const unsigned place = data_bits - 1;
    output_ = data_bits != 0 &&
              (words_[(address() + place / 16) % words_.size()] << place % 16 & 0x8000) != 0;
  } else if (opcode() == eeprom_write || (opcode() == eeprom_extended && extension == write_all)) {
    if (data_bits == 16) store(data_);
  } else if (opcode() == eeprom_erase || extension == erase_all) {
    store(0xFFFF);
  } else {
    may_write_ = extension == allow_writes;
  }
}

void SerialEeprom::store(std::uint16_t value) {
  if (!may_write_) return;
  if (opcode() == eeprom_extended) {
    words_.fill(value);
  } else {
    words_[address()] = value;
  }
}

}  // namespace hinoki::simulator::aki_h8
