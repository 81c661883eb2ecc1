/* The system log. It works in every context and never waits. Formatting is deferred, so a format
 * and its %s strings must outlive the call. */
#pragma once

#include <t_stddef.h>

#define LOG_EMERG 0u
#define LOG_ALERT 1u
#define LOG_CRIT 2u
#define LOG_ERROR 3u
#define LOG_WARNING 4u
#define LOG_NOTICE 5u
#define LOG_INFO 6u
#define LOG_DEBUG 7u

#define LOG_MASK(priority) (1u << (priority))
#define LOG_UPTO(priority) ((1u << ((priority) + 1)) - 1)

/* Only comments and assertions are printed. */
#define LOG_TYPE_INH 1u
#define LOG_TYPE_ISR 2u
#define LOG_TYPE_CYC 3u
#define LOG_TYPE_EXC 4u
#define LOG_TYPE_TEX 5u
#define LOG_TYPE_TSKSTAT 6u
#define LOG_TYPE_DSP 7u
#define LOG_TYPE_SVC 8u
#define LOG_TYPE_COMMENT 9u
#define LOG_TYPE_ASSERT 10u
#define LOG_ENTER 0x00u
#define LOG_LEAVE 0x80u

#define TMAX_LOGINFO 6

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#include <itron.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  UINT logtype;
  SYSTIM logtim;
  VP_INT loginfo[TMAX_LOGINFO];
} SYSLOG;

/* Takes at most five arguments, for %d %u %x %X %p %c and %s. */
ER syslog(UINT priority, const char* format, ...) HINOKI_NOEXCEPT;

/* Stamps a record with the time, and buffers or prints it as its priority demands. */
ER vwri_log(UINT priority, SYSLOG* record) HINOKI_NOEXCEPT;
/* Takes the oldest record. Returns how many were lost since the last read, or E_OBJ. */
ER_UINT vrea_log(SYSLOG* record) HINOKI_NOEXCEPT;
/* Chooses the priorities that are buffered, and those that are printed at once by polling. */
ER vmsk_log(UINT buffered, UINT polled) HINOKI_NOEXCEPT;

/* Prints a format of syslog's, a character at a time through `put`. */
void syslog_printf(const char* format, VP_INT* arguments, void (*put)(char));
/* Prints one record in the same way. */
void syslog_print(SYSLOG* record, void (*put)(char));
/* Prints and removes every buffered record. */
void syslog_output(void (*put)(char));

/* Logs a record of this LOG_TYPE with six values. */
ER _syslog_6(UINT priority, UINT type, VP_INT a, VP_INT b, VP_INT c, VP_INT d, VP_INT e,
             VP_INT f) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#ifdef OMIT_SYSLOG
/* A function, so that a call whose result is ignored draws no warning. */
Inline ER hinoki_omitted_syslog(UINT priority, ...) {
  (void)priority;
  return E_OK;
}
#define syslog hinoki_omitted_syslog
#define vwri_log hinoki_omitted_syslog
#define vmsk_log hinoki_omitted_syslog
#define vrea_log(record) hinoki_omitted_syslog(0, record)
#define _syslog_6 hinoki_omitted_syslog
#endif

#define _syslog_5(priority, type, a, b, c, d, e) _syslog_6(priority, type, a, b, c, d, e, (VP_INT)0)
#define _syslog_4(priority, type, a, b, c, d) _syslog_5(priority, type, a, b, c, d, (VP_INT)0)
#define _syslog_3(priority, type, a, b, c) _syslog_4(priority, type, a, b, c, (VP_INT)0)
#define _syslog_2(priority, type, a, b) _syslog_3(priority, type, a, b, (VP_INT)0)
#define _syslog_1(priority, type, a) _syslog_2(priority, type, a, (VP_INT)0)
#define _syslog_0(priority, type) _syslog_1(priority, type, (VP_INT)0)

/* Through SIZE, so that an integer of any width converts without a warning. */
#define HINOKI_LOG_VALUE(value) ((VP_INT)(SIZE)(value))

#define syslog_5(priority, format, a, b, c, d, e)                                      \
  _syslog_6(priority, LOG_TYPE_COMMENT, HINOKI_LOG_VALUE(format), HINOKI_LOG_VALUE(a), \
            HINOKI_LOG_VALUE(b), HINOKI_LOG_VALUE(c), HINOKI_LOG_VALUE(d), HINOKI_LOG_VALUE(e))
#define syslog_4(priority, format, a, b, c, d) syslog_5(priority, format, a, b, c, d, 0)
#define syslog_3(priority, format, a, b, c) syslog_4(priority, format, a, b, c, 0)
#define syslog_2(priority, format, a, b) syslog_3(priority, format, a, b, 0)
#define syslog_1(priority, format, a) syslog_2(priority, format, a, 0)
#define syslog_0(priority, format) syslog_1(priority, format, 0)
#endif
