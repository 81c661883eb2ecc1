#pragma once

#include <kernel.h>

#define TEST_PRIORITY 8

void run_main(VP_INT unused);
void end_time_slice(VP_INT unused);
