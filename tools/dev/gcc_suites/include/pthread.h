/* The two POSIX calls with which the thread_local tests start their threads. */
#pragma once

#include <bits/gthr.h>

#define pthread_t __gthread_t
#define pthread_create(thread, attributes, function, argument) \
  __gthread_create(thread, function, argument)
#define pthread_join __gthread_join
