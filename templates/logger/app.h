#pragma once

void run_sampler();
void run_modbus();
void run_shell();
