/* AKI-H8/3069F: the functions that JSP gives to drivers. All may be called from anywhere, and no
 * interrupt comes between their read and their write. The build defines a name as a macro where the
 * app has its own function of that name. */
#pragma once

#include <sil.h>

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#ifdef __cplusplus
extern "C" {
#endif

/* What was last written to each direction register, by port number. */
extern UB hinoki_port_directions[];

#define HINOKI_CHANGE_REGISTER(type, address, kept, added) \
  const unsigned saved = hinoki_mask_all();                \
  volatile type* const place = (volatile type*)(address);  \
  *place = (type)((*place & (kept)) | (added));            \
  hinoki_restore_mask(saved)

Inline unsigned hinoki_port_number(UINT port) { return port < 6 ? port + 1 : port + 2; }

Inline void hinoki_change_directions(UINT port, UB kept, UB added) {
  const unsigned number = hinoki_port_number(port);
  const unsigned saved = hinoki_mask_all();
  hinoki_port_directions[number] = (UB)((hinoki_port_directions[number] & kept) | added);
  sil_wrb_mem((VP)(0xfee000 + number - 1), (VB)hinoki_port_directions[number]);
  hinoki_restore_mask(saved);
}

#ifndef bitset
/** Sets one bit, from 0 to 7, of a byte. */
Inline void bitset(volatile void* address, UB bit) {
  HINOKI_CHANGE_REGISTER(UB, address, 0xff, 1 << bit);
}
#endif
#ifndef bitclr
/** Clears one bit, from 0 to 7, of a byte. */
Inline void bitclr(volatile void* address, UB bit) {
  HINOKI_CHANGE_REGISTER(UB, address, ~(1 << bit), 0);
}
#endif

#ifndef h8_anb_reg
/** ANDs a value into a register of 8 bits. */
Inline void h8_anb_reg(volatile void* address, UB bits) {
  HINOKI_CHANGE_REGISTER(UB, address, bits, 0);
}
#endif
#ifndef h8_orb_reg
/** ORs a value into a register of 8 bits. */
Inline void h8_orb_reg(volatile void* address, UB bits) {
  HINOKI_CHANGE_REGISTER(UB, address, ~0u, bits);
}
#endif

#ifndef h8_anh_reg
/** ANDs a value into a register of 16 bits. */
Inline void h8_anh_reg(volatile void* address, UH bits) {
  HINOKI_CHANGE_REGISTER(UH, address, bits, 0);
}
#endif
#ifndef h8_orh_reg
/** ORs a value into a register of 16 bits. */
Inline void h8_orh_reg(volatile void* address, UH bits) {
  HINOKI_CHANGE_REGISTER(UH, address, ~0u, bits);
}
#endif

#ifndef h8_anw_reg
/** ANDs a value into a register of 32 bits. */
Inline void h8_anw_reg(volatile void* address, UW bits) {
  HINOKI_CHANGE_REGISTER(UW, address, bits, 0);
}
#endif
#ifndef h8_orw_reg
/** ORs a value into a register of 32 bits. */
Inline void h8_orw_reg(volatile void* address, UW bits) {
  HINOKI_CHANGE_REGISTER(UW, address, ~0u, bits);
}
#endif

#ifndef sil_reb_ddr
/** The outputs of a port such as IO_PORT4. The register cannot be read, so this is a copy. */
Inline UB sil_reb_ddr(UINT port) { return hinoki_port_directions[hinoki_port_number(port)]; }
#endif
#ifndef sil_wrb_ddr
/** Makes these pins of the port outputs, and the others inputs. */
Inline void sil_wrb_ddr(UINT port, UB bits) { hinoki_change_directions(port, 0, bits); }
#endif
#ifndef sil_anb_ddr
/** Makes the pins that are 0 in `bits` inputs. */
Inline void sil_anb_ddr(UINT port, UB bits) { hinoki_change_directions(port, bits, 0); }
#endif
#ifndef sil_orb_ddr
/** Makes the pins that are 1 in `bits` outputs. */
Inline void sil_orb_ddr(UINT port, UB bits) { hinoki_change_directions(port, 0xff, bits); }
#endif

#ifdef __cplusplus
}
#endif
#endif
