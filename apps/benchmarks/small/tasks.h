#pragma once

#include <kernel.h>

void low_task(VP_INT unused);
void high_task(VP_INT unused);
void start_tick(VP_INT unused);
void tick_handler(void);
