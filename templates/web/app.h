#pragma once

#include <atomic>

void sample();
void start_serving();
void serve(int server);

inline std::atomic<unsigned> latest_millivolts;
