#pragma once

#include <t_services.h>

void call_wrapper();
void resume_coroutine();
