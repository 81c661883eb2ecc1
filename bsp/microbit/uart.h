// The registers of UART0.
#pragma once

#include "nrf51.h"

namespace hinoki::board::uart {

constexpr uintptr_t base = 0x40002000;
constexpr Task start_receiver{base};
constexpr Task start_sender{base + 0x008};
constexpr Event rxdrdy{base + 0x108};
constexpr Event txdrdy{base + 0x11c};
constexpr Register32 intenset{base + 0x304};
constexpr Register32 intenclr{base + 0x308};
constexpr Register32 errorsrc{base + 0x480};  // Writing 1 clears a bit.
constexpr Register32 enable{base + 0x500};
constexpr Register32 pseltxd{base + 0x50c};
constexpr Register32 pselrxd{base + 0x514};
constexpr Register32 rxd{base + 0x518};
constexpr Register32 txd{base + 0x51c};
constexpr Register32 baudrate{base + 0x524};
constexpr Register32 config{base + 0x56c};

constexpr uint32_t rxdrdy_interrupt = 1U << 2;
constexpr uint32_t txdrdy_interrupt = 1U << 7;

constexpr bool has_rate(uint32_t baud) { return baud >= 1200 && baud <= 1'000'000; }
// A fraction of the 16 MHz clock, of which the top 20 bits count.
constexpr uint32_t rate_fraction(uint32_t baud) { return (baud * 1024 + 15625 / 2) / 15625 << 12; }

}  // namespace hinoki::board::uart
