// The cases run in TESTER. HELPER has a higher priority, and RIVAL the highest.
#pragma once

using Job = void (*)();

// Returns when HELPER has ended or waits.
void start_helper(Job job);
// Sweeps `job` in HELPER, while the interrupt starts `rival` in RIVAL. Returns when both have
// ended.
void race(Job job, Job rival);
bool is_dormant(int task);

void run_helper();
void run_rival();
void start_rival_if_due();
