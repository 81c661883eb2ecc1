#pragma once

#include <kernel.h>

void entry(VP_INT exinf);
void exception_routine(TEXPTN pattern, VP_INT exinf);
