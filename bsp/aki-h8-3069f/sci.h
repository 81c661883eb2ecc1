// The registers of the three serial communication interfaces (SCI).
#pragma once

#include <t_config.h>

#include "common/register.h"

namespace hinoki::board {

struct Scr : Register<Scr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7> tie{};  // interrupt while TDRE is set
  static constexpr Bit<6> rie{};  // interrupt while RDRF or an error is set
  static constexpr Bit<5> te{};
  static constexpr Bit<4> re{};
  static constexpr Bit<2> teie{};  // interrupt while TEND is set
  static constexpr uint8_t running = te.mask | re.mask;
};

// Writing 0 clears a flag only if it was read as 1; writing 1 does nothing.
struct Ssr : Register<Ssr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7, Access::write_zero_clears> tdre{};  // transmit register empty
  static constexpr Bit<6, Access::write_zero_clears> rdrf{};  // receive register full
  static constexpr Bit<5, Access::write_zero_clears> orer{};  // overrun
  static constexpr Bit<4, Access::write_zero_clears> fer{};   // framing error
  static constexpr Bit<3, Access::write_zero_clears> per{};   // parity error
  static constexpr Bit<2, Access::read_only> tend{};          // transmission ended
  // Reception stops while one is set.
  static constexpr uint8_t errors = orer.mask | fer.mask | per.mask;
};

// The nearest rate, which is clock / (32 * 4^cks * divisor).
struct SciRate {
  constexpr explicit SciRate(uint32_t wanted) : baud(wanted) {
    for (;; ++cks) {
      divisor = (unit() + baud / 2) / baud;
      if (divisor <= 256 || cks == 3) return;
    }
  }

  constexpr uint32_t unit() const { return HINOKI_CLOCK_HZ / 32 >> 2 * cks; }
  constexpr uint32_t states_per_bit() const { return 32 * divisor << 2 * cks; }
  constexpr bool is_within(uint32_t thousandths) const {
    const uint32_t ideal = baud * divisor;
    const uint32_t error = ideal > unit() ? ideal - unit() : unit() - ideal;
    return divisor >= 1 && divisor <= 256 && error * 1000 <= ideal * thousandths;
  }

  uint32_t baud;
  uint32_t cks = 0;
  uint32_t divisor = 0;
};

class Sci {
 public:
  explicit Sci(int port) : base_(0xffffb0 + 8 * number(port)) {}

  // Ports 1 and 2 are SCI0 and SCI1, in the order that the numbering gives.
  static int number(int port) { return port == 3 ? 2 : static_cast<int>(port == CONSOLE_PORTID); }
  static unsigned sending_pin(int port) {
    return port == 3 ? HINOKI_PIN(0xB, 6) : HINOKI_PIN(9, number(port));
  }
  static unsigned receiving_pin(int port) { return sending_pin(port) + (port == 3 ? 1 : 2); }

  Register8 smr() const { return Register8{base_}; }
  Register8 brr() const { return Register8{base_ + 1}; }
  Scr scr() const { return Scr{base_ + 2}; }
  Register8 tdr() const { return Register8{base_ + 3}; }
  Ssr ssr() const { return Ssr{base_ + 4}; }
  Register8 rdr() const { return Register8{base_ + 5}; }
  Register8 scmr() const { return Register8{base_ + 6}; }

  // `mode` is SMR without its clock bits.
  [[gnu::always_inline]] void configure(uint8_t mode, const SciRate& rate) const {
    scr().write(0);
    smr().write(mode | rate.cks);
    brr().write(rate.divisor - 1);
    // The new rate needs one bit time to settle. A turn takes at least six states.
    for (uint32_t turns = rate.states_per_bit() / 6 + 1; turns != 0; --turns) asm volatile("");
    scr().write(Scr::running);
  }

  // Gives the byte that `status` announces, or -1, and clears its flags.
  [[gnu::always_inline]] int take_byte(uint8_t status) const {
    const uint8_t raised = status & (Ssr::rdrf.mask | Ssr::errors);
    if (raised == 0) return -1;
    const int byte = (status & Ssr::rdrf.mask) != 0 ? rdr().read() : -1;
    ssr().update(raised, 0);
    return byte;
  }

 private:
  uintptr_t base_;
};

}  // namespace hinoki::board
