#pragma once

#include <kernel.h>

void main_task(VP_INT unused);
