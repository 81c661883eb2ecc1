#pragma once

#include "../common/triggers.h"

#ifndef _MACRO_ONLY
void low_task(VP_INT unused);
void partner_task(VP_INT unused);
void event_handler(void);
void tick_handler(void);
#endif
