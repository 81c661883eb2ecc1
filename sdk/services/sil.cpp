#include <sil.h>
#include <t_config.h>

// Some ports of JSP lacked this, so apps bring their own.
[[gnu::weak]] void sil_dly_nse(UINT nanoseconds) noexcept {
  // The empty statement keeps the subtraction, the comparison and the branch as three instructions.
  for (UINT left = nanoseconds; left > HINOKI_DELAY_LOOP_NS;) {
    left -= HINOKI_DELAY_LOOP_NS;
    asm volatile("" : "+r"(left));
  }
}
