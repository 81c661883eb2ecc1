#pragma once

#include <hinoki/test.h>

using Job = void (*)();

inline Job helper_job;
inline Job rival_job;

void start_rival_if_due();
