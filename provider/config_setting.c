#include "config_setting.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "host/errors.h"

setting setting_look_up(const provider_ctx *provider, const char *prefix, const char *name)
{
    setting found;

    (void)snprintf(found.key, sizeof found.key, "%s%s", prefix, name);
    found.value = host_parameter(&provider->host, found.key);
    return found;
}

bool setting_refuse(const provider_ctx *provider, const setting *bad, const char *format, ...)
{
    char fault[256];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    return FAIL(&provider->host, REASON_INVALID_CONFIG, "%s = %.100s: %s", bad->key, bad->value,
                fault);
}

/* Zero unless the whole text is a 16-bit number, in decimal or after 0x. */
static unsigned parse_code_point(const char *text)
{
    const bool hex = strncmp(text, "0x", 2) == 0 || strncmp(text, "0X", 2) == 0;
    const char *digits = hex ? text + 2 : text;

    if (digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")] != '\0')
        return 0;
    const unsigned long value = strtoul(digits, NULL, hex ? 16 : 10);
    return value <= 0xFFFF ? (unsigned)value : 0;
}

/* Who else uses a code point. Other providers may load after us, so they cannot be asked. */
static const char *standard_owner(unsigned code_point)
{
    static const struct {
        unsigned first, last;
        const char *owner;
    } assigned[] = {
        {0x0001, 0x0029, "a standard curve"}, {0x0100, 0x0104, "a standard finite-field group"},
        {0x0200, 0x0202, "ML-KEM"},           {0x11EB, 0x11EE, "a hybrid of ML-KEM"},
        {0xFF01, 0xFF02, "explicit curves"},
    };

    for (size_t i = 0; i < COUNT_OF(assigned); i++)
        if (code_point >= assigned[i].first && code_point <= assigned[i].last)
            return assigned[i].owner;
    if ((code_point & 0x0F0F) == 0x0A0A && code_point >> 8 == (code_point & 0xFF))
        return "GREASE";
    return NULL;
}

bool setting_read_code_point(const provider_ctx *provider, const setting *from, const char *text,
                             unsigned *code_point)
{
    *code_point = parse_code_point(text);
    if (*code_point == 0)
        return setting_refuse(provider, from, "%smust be a number from 0x0001 to 0xFFFF",
                              text == from->value ? "" : "the code point ");

    const char *owner = standard_owner(*code_point);
    return owner == NULL || setting_refuse(provider, from, "already the code point of %s", owner);
}
