/* Editors read this before each source. It hides the CPU that stands in for the board's in Clang.
 */
#ifdef __clang__
#pragma clang system_header
#undef __arm
#undef __arm__
#undef __thumb__
#undef __APCS_32__
#undef __ARMEB__
#undef __ARMEL__
#undef __ARM_ARCH
#undef __ARM_ARCH_4T__
#undef __ARM_ARCH_ISA_ARM
#undef __ARM_ARCH_ISA_THUMB
#undef __ARM_BIG_ENDIAN
#undef __ARM_DWARF_EH__
#undef __ARM_EABI__
#undef __SOFTFP__
#undef __VFP_FP__
#undef __NetBSD__
#undef __unix__
/* Otherwise <malloc.h> and <stdlib.h> would declare two different functions named free. */
#define __nothrow__
#endif
