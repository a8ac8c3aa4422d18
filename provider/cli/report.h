/*
 * What hqctool says. Whoever finds a fault reports it, and its callers only pass the failure on.
 * Text from a file, a name, a config or a server is printed only through these calls, which write
 * its control characters as \xNN, so that it cannot steer a terminal or forge a line.
 */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

#define PRINTF_LIKE(position) PRINTF_FORMAT(position, (position) + 1)

/* Prints one line to stderr. */
void report_error(const char *format, ...) PRINTF_LIKE(1);

/* What report_error last printed, without the program's name. */
const char *report_last_error(void);

/* Reports, and is false. */
#define REPORT_FAILURE(...) (report_error(__VA_ARGS__), false)

/* These print to stdout. The caller ends the line. */
void report_print(const char *format, ...) PRINTF_LIKE(1);
void report_vprint(const char *format, va_list arguments) PRINTF_FORMAT(1, 0);

/* For text that others will print. Cuts it to `capacity`, and returns `out`. */
const char *report_escape(char *out, size_t capacity, const char *text);

/* Flushes stdout, and keeps the cause of a failure for report_exit_status. */
void report_flush(void);

/* `status` if all that was printed to stdout has arrived; else it reports, and gives failure. */
int report_exit_status(int status);

/* Empties OpenSSL's error queue and describes its root cause. The next call reuses the text. */
const char *report_openssl_reason(void);

/* Whether an error of OpenSSL's queue was raised by a loaded module, such as ours. */
bool report_is_from_module(unsigned long error);

#endif
