/* lwIP includes this. With SSIZE_MAX, it takes ssize_t from the C library. */
#define SSIZE_MAX __INT_MAX__
