/* The types of <threads.h>. The runtime defines its functions. */
#ifndef _MACHINE__THREADS_H_
#define _MACHINE__THREADS_H_

typedef unsigned thrd_t;
typedef unsigned tss_t;
typedef unsigned once_flag;
typedef struct {
  void* __state[5];
  int __type;
} mtx_t;
typedef struct {
  void* __state[2];
} cnd_t;

#define ONCE_FLAG_INIT 0
#define TSS_DTOR_ITERATIONS 4

#endif
