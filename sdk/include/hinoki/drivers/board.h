// Which drivers the board has, for an app that runs on several. See docs/drivers.md.
//
// Each of these is 1 or 0: HINOKI_HAS_ADC, HINOKI_HAS_DAC, HINOKI_HAS_PWM, HINOKI_HAS_CAPTURE.
// HINOKI_ANALOG_MILLIVOLTS is the full scale of the first two.
#pragma once

#include <hinoki/board.h>
#include <hinoki_settings.h>

#if !HINOKI_KERNEL
#error "the drivers need the kernel: give the app a .cfg file"
#elif !__has_include(<sys_drivers.h>)
#error "this board has no drivers: its folder lacks sys_drivers.h (see docs/porting.md)"
#elif !defined(HINOKI_DRIVERS)
#error "the drivers are built only if one of the app's own files includes a driver's header"
#endif

#include <kernel.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys_drivers.h>

// The typed handles need C++20. The drivers themselves compile faster without them.
#if defined(__cplusplus) && __cplusplus >= 202002L && !defined(HINOKI_WITHOUT_HANDLES_)
#define HINOKI_HANDLES_ 1
extern "C++" {
#include <hinoki/detail/driver_handles.h>
}
#else
#define HINOKI_HANDLES_ 0
#endif
