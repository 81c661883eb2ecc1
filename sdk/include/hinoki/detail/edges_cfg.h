// For edges.cfg.
#pragma once

#include <kernel.h>

#ifdef __cplusplus
extern "C" void hinoki_edge_handler(VP_INT interrupt);
#else
void hinoki_edge_handler(VP_INT interrupt);
// The driver refers to this, so that the link fails without the .cfg.
const volatile char hinoki_edges_cfg = 0;
#endif
