// The two channels of the ST16C2550. Its byte registers sit in the low half of 16-bit words.
#pragma once

#include <t_config.h>

#include "common/register.h"

namespace hinoki::board {

struct Ier : Register<Ier, uint16_t> {
  using Register::Register;
  static constexpr Bit<0> received{};
  static constexpr Bit<1> ready_to_send{};
};

class Channel {
 public:
  static constexpr uint32_t highest_baud = 7'372'800 / 16;
  static constexpr uint16_t lcr_8n1 = 0x03;

  // The bits of status().
  static constexpr uint8_t received = 0x01;
  static constexpr uint8_t overrun = 0x02;
  static constexpr uint8_t parity_error = 0x04;
  static constexpr uint8_t framing_error_or_break = 0x18;
  static constexpr uint8_t ready_to_send = 0x20;
  static constexpr uint8_t idle = 0x40;

  explicit Channel(int port) : base_(is_b(port) ? b_base : 0xba000000) {}

  static bool is_b(int port) { return TNUM_PORT == 1 || port == 1; }

  Register16 data() const { return Register16{base_}; }
  Ier ier() const { return Ier{base_ + 2}; }
  Register16 fcr() const { return Register16{base_ + 4}; }
  Register16 mcr() const { return Register16{base_ + 8}; }

  // Reading LSR clears its errors, whoever reads it and why, so they are noted here.
  uint8_t status() const {
    const uint8_t bits = Register16{base_ + 10}.read();
#ifdef HINOKI_DRIVER_SERIAL
    constexpr uint8_t errors = overrun | parity_error | framing_error_or_break;
    if ((bits & errors) != 0) noted_errors() |= bits & errors;
#endif
    return bits;
  }
  bool has(uint8_t status_bit) const { return (status() & status_bit) != 0; }
  uint8_t& noted_errors() const { return noted_errors_[base_ == b_base ? 1 : 0]; }

  void set_format(uint16_t line_control, uint32_t divisor) const {
    constexpr uint16_t divisor_access = 0x80;
    const Register16 lcr{base_ + 6};
    lcr.write(divisor_access);
    Register16{base_}.write(divisor & 0xff);
    Register16{base_ + 2}.write(divisor >> 8);
    lcr.write(line_control);
  }

 private:
  static constexpr uintptr_t b_base = 0xbb000000;
  static inline uint8_t noted_errors_[2];

  uintptr_t base_;
};

}  // namespace hinoki::board
