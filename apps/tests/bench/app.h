#pragma once

#include <kernel.h>

void shell(VP_INT unused);
void serve_second_port(VP_INT unused);
