#pragma once

#include <t_services.h>

void grow_forest();
void tie_streams();
void jump_to_number();
void end_with_destructor();
void never_return();
