#pragma once

#include <kernel.h>

void main_task(VP_INT unused);
void raise_if_chosen(VP_INT place);
