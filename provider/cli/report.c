#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/asn1.h>
#include <openssl/err.h>

#include "base/compiler.h"
#include "system/process.h"

enum {
    MESSAGE_CAPACITY = 3 * PATH_MAX,
    ESCAPE_LENGTH = sizeof("\\xNN") - 1
};

static char reason[512], last_error[MESSAGE_CAPACITY];
static int stdout_error;

/* Not the C0 or C1 controls, nor Unicode's line separators and overrides of direction. */
static bool is_printable(unsigned long character)
{
    return character >= 0x20 && !(character >= 0x7F && character <= 0x9F) &&
           !(character >= 0x2028 && character <= 0x202E) &&
           !(character >= 0x2066 && character <= 0x2069);
}

const char *report_escape(char *out, size_t capacity, const char *text)
{
    const unsigned char *next = (const unsigned char *)text;
    size_t used = 0;

    while (*next != '\0' && used + ESCAPE_LENGTH < capacity) {
        unsigned long character;
        const int length = UTF8_getc(next, (int)strnlen((const char *)next, 4), &character);

        if (length > 0 && is_printable(character)) {
            memcpy(out + used, next, (size_t)length);
            used += (size_t)length;
            next += length;
        } else {
            used += (size_t)snprintf(out + used, capacity - used, "\\x%02x", *next++);
        }
    }
    out[used] = '\0';
    return out;
}

/* The next call reuses the text. */
static PRINTF_FORMAT(1, 0) const char *format_escaped(const char *format, va_list arguments)
{
    static char text[MESSAGE_CAPACITY], escaped[MESSAGE_CAPACITY];

    vsnprintf(text, sizeof(text), format, arguments);
    return report_escape(escaped, sizeof(escaped), text);
}

void report_error(const char *format, ...)
{
    va_list arguments;

    report_flush();
    va_start(arguments, format);
    OPENSSL_strlcpy(last_error, format_escaped(format, arguments), sizeof(last_error));
    va_end(arguments);
    fprintf(stderr, "hqctool: %s\n", last_error);
}

const char *report_last_error(void)
{
    return last_error;
}

void report_vprint(const char *format, va_list arguments)
{
    fputs(format_escaped(format, arguments), stdout);
}

void report_print(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report_vprint(format, arguments);
    va_end(arguments);
}

void report_flush(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && stdout_error == 0)
        stdout_error = errno != 0 ? errno : EIO;
}

int report_exit_status(int status)
{
    report_flush();
    if (stdout_error == 0)
        return status;
    report_error("cannot write to standard output: %s", strerror(stdout_error));
    return EXIT_FAILURE;
}

bool report_is_from_module(unsigned long error)
{
    return ERR_GET_LIB(error) >= ERR_LIB_USER;
}

static void describe(unsigned long error, const char *detail)
{
    const char *summary =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    const bool detail_suffices =
        summary == NULL || (report_is_from_module(error) && detail[0] != '\0');

    if (detail_suffices)
        snprintf(reason, sizeof(reason), "%s", detail);
    else
        snprintf(reason, sizeof(reason), "%s%s%s", summary, detail[0] != '\0' ? ": " : "", detail);
}

const char *report_openssl_reason(void)
{
    unsigned long cause = 0, error;
    const char *detail;

    snprintf(reason, sizeof(reason), "OpenSSL gives no reason");
    /* A module's first error says the most; failing that, the first of all. */
    while ((error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0) {
        if (cause == 0 || (report_is_from_module(error) && !report_is_from_module(cause))) {
            cause = error;
            describe(error, detail);
        }
    }
    return reason;
}
