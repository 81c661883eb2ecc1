/* What the configuration decides about this port, for C, C++ and assembly. */
#pragma once

#include "hinoki_config.h"
#include "hinoki_settings.h"

/* With direct handlers, the kernel leaves priority 1 to them and masks with I alone. */
#if HINOKI_DIRECT_INTERRUPT_COUNT
#define HINOKI_H8_LOCK_MASK 0x80
#else
#define HINOKI_H8_LOCK_MASK 0xc0
#endif

/* The bytes of each vector's entry stub. */
#define HINOKI_H8_STUB_SIZE 28
