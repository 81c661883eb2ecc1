#pragma once

#include <t_services.h>

void main_task(VP_INT unused);
