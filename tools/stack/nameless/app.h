#pragma once

#include <t_services.h>

void call_wrapper();
void call_virtual();
void resume_coroutine();
