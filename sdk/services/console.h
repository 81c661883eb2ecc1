// The console, as the runtime sees it. These calls work in every context: they use the
// interrupt-driven driver where serial.cfg is configured and the caller may wait, and poll
// otherwise. Output stays in order either way.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// No other task's output or log record comes between the bytes of one call. LF goes out as CR LF
// unless the application has cleared IOCTL_CRLF.
void hinoki_console_write(const char* text, size_t size);

// Waits for one byte and returns as many as have arrived, stopping after a line's end. Returns 0
// only if rel_wai ended the wait. Enter arrives as '\n', whether the terminal sends CR, LF or both.
size_t hinoki_console_read(char* buffer, size_t size);

// Returns once everything written has left the UART. It needs no lock, and polls if it has to, so
// a report calls it before hinoki_board_put to keep earlier output first.
void hinoki_console_flush(void);

// If the serial driver has the console, flushes it and passes the report to the second function.
// A program without that driver then links no code for printing reports.
void hinoki_console_report(const void* report);
void hinoki_print_brief_report(const void* report);

// Logs a text with no conversions at LOG_WARNING, without linking the formatter.
void hinoki_log_warning(const char* text);

// Prints the buffered log records by polling. For shutdown.
void hinoki_log_flush(void);

#ifdef __cplusplus
}
#endif
