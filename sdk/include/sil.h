/* The system interface layer: what a device driver needs apart from the kernel. */
#pragma once

/* The order matters. */
/* clang-format off */
#include <t_stddef.h>
#include <itron.h>
#include <tool_defs.h>
#include <sys_defs.h>
#include <cpu_defs.h>
#include <t_syslog.h>
/* clang-format on */

/* A value of 16 or 32 bits with its bytes in the opposite order. */
#define SIL_REV_ENDIAN_H(value) ((VH)__builtin_bswap16((UH)(value)))
#define SIL_REV_ENDIAN_W(value) ((VW)__builtin_bswap32((UW)(value)))

/* SIL_LOC_INT masks every interrupt, in any context. SIL_UNL_INT returns to the state that the
 * declaration SIL_PRE_LOC has recorded. Make no kernel call in between. */
#define SIL_PRE_LOC const unsigned hinoki_sil_saved_mask = hinoki_sil_current_mask()
#define SIL_LOC_INT() ((void)hinoki_sil_saved_mask, (void)hinoki_mask_all())
#define SIL_UNL_INT() hinoki_restore_mask(hinoki_sil_saved_mask)

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#ifdef __cplusplus
extern "C" {
#endif

/* Spins for at least this long. */
void sil_dly_nse(UINT nanoseconds) HINOKI_NOEXCEPT;

/* For SIL_PRE_LOC. */
Inline unsigned hinoki_sil_current_mask(void) {
  const unsigned mask = hinoki_mask_all();
  hinoki_restore_mask(mask);
  return mask;
}

/* Reads 8 bits, in one access. */
Inline VB sil_reb_mem(VP address) { return *(volatile VB*)address; }
/* Reads 16 bits, in one access. */
Inline VH sil_reh_mem(VP address) { return *(volatile VH*)address; }
/* Reads 32 bits, in one access. */
Inline VW sil_rew_mem(VP address) { return *(volatile VW*)address; }
/* Writes 8 bits, in one access. */
Inline void sil_wrb_mem(VP address, VB value) { *(volatile VB*)address = value; }
/* Writes 16 bits, in one access. */
Inline void sil_wrh_mem(VP address, VH value) { *(volatile VH*)address = value; }
/* Writes 32 bits, in one access. */
Inline void sil_wrw_mem(VP address, VW value) { *(volatile VW*)address = value; }

/* For the calls below. */
Inline VH hinoki_sil_order_h(int endian, VH value) {
  return endian == SIL_ENDIAN ? value : SIL_REV_ENDIAN_H(value);
}
Inline VW hinoki_sil_order_w(int endian, VW value) {
  return endian == SIL_ENDIAN ? value : SIL_REV_ENDIAN_W(value);
}

/* Reads 16 bits from a little-endian device, in one access. */
Inline VH sil_reh_lem(VP address) {
  return hinoki_sil_order_h(SIL_ENDIAN_LITTLE, sil_reh_mem(address));
}
/* Reads 16 bits from a big-endian device, in one access. */
Inline VH sil_reh_bem(VP address) {
  return hinoki_sil_order_h(SIL_ENDIAN_BIG, sil_reh_mem(address));
}
/* Reads 32 bits from a little-endian device, in one access. */
Inline VW sil_rew_lem(VP address) {
  return hinoki_sil_order_w(SIL_ENDIAN_LITTLE, sil_rew_mem(address));
}
/* Reads 32 bits from a big-endian device, in one access. */
Inline VW sil_rew_bem(VP address) {
  return hinoki_sil_order_w(SIL_ENDIAN_BIG, sil_rew_mem(address));
}
/* Writes 16 bits to a little-endian device, in one access. */
Inline void sil_wrh_lem(VP address, VH value) {
  sil_wrh_mem(address, hinoki_sil_order_h(SIL_ENDIAN_LITTLE, value));
}
/* Writes 16 bits to a big-endian device, in one access. */
Inline void sil_wrh_bem(VP address, VH value) {
  sil_wrh_mem(address, hinoki_sil_order_h(SIL_ENDIAN_BIG, value));
}
/* Writes 32 bits to a little-endian device, in one access. */
Inline void sil_wrw_lem(VP address, VW value) {
  sil_wrw_mem(address, hinoki_sil_order_w(SIL_ENDIAN_LITTLE, value));
}
/* Writes 32 bits to a big-endian device, in one access. */
Inline void sil_wrw_bem(VP address, VW value) {
  sil_wrw_mem(address, hinoki_sil_order_w(SIL_ENDIAN_BIG, value));
}

#ifdef __cplusplus
}
#endif
#endif
