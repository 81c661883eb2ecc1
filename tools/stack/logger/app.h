#pragma once

void sample();
void write_reports();
