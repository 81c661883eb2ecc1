/* The header that an application includes: kernel, serial ports, log and error checks. */
#pragma once

#include <kernel.h>
#include <serial.h>

/* Both yield the result of `call`, and log it if it is an error. _syscall then aborts. */
#define syscall(call) hinoki_log_error((call), #call, __FILE__, __LINE__)
#define _syscall(call) hinoki_abort_on_error((call), #call, __FILE__, __LINE__)

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#ifdef __cplusplus
extern "C" {
#endif

/* Shuts down in order, from any context. */
__attribute__((__noreturn__)) void kernel_exit(void) HINOKI_NOEXCEPT;

/* Logs that `call`, at this file and line, gave `error`. For any context. */
void t_perror(UINT priority, const char* file, int line, const char* call,
              ER error) HINOKI_NOEXCEPT;

/* As in JSP, applications declare itron_strerror themselves, so it is also known by this name. */
const char* hinoki_error_name(ER error) HINOKI_NOEXCEPT;

/* What syscall() expands to. */
Inline ER hinoki_log_error(ER result, const char* call, const char* file, int line) {
  if (result < 0) t_perror(LOG_ERROR, file, line, call, result);
  return result;
}

/* What _syscall() expands to. */
Inline ER hinoki_abort_on_error(ER result, const char* call, const char* file, int line) {
  if (result < 0) {
    t_perror(LOG_EMERG, file, line, call, result);
    kernel_abort();
  }
  return result;
}

#ifdef __cplusplus
}
#endif
#endif
