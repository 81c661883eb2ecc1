#pragma once

#include <kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

void worker(VP_INT unused);
void overflow_in_handler(VP_INT unused);

#ifdef __cplusplus
}
#endif
