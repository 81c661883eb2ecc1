#pragma once

#include <t_services.h>

// A call's name and arguments, and the bytes that it sends and receives.
struct Call {
  char name[24];
  unsigned long numbers[12];
  unsigned char bytes[300];
  unsigned size;
};

// Leaves in `bytes` and `size` what the call has received.
ER perform(struct Call* call);

void shell(VP_INT unused);
void worker(VP_INT index);
