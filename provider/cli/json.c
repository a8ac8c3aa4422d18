#include "json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <openssl/asn1.h>

enum {
    INDENT = 2,
    REPLACEMENT_CHARACTER = 0xFFFD,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    LAST_SURROGATE = 0xDFFF,
    SUPPLEMENTARY_PLANES = 0x10000,
    LAST_CHARACTER = 0x10FFFF
};

static int depth;
static bool is_empty; /* the innermost open object or array */

/* Strings */

static unsigned long take_character(const char **text)
{
    unsigned long character;
    const int length = UTF8_getc((const unsigned char *)*text, (int)strnlen(*text, 4), &character);
    const bool is_valid = length > 0 && character <= LAST_CHARACTER &&
                          (character < HIGH_SURROGATES || character > LAST_SURROGATE);

    *text += is_valid ? length : 1;
    return is_valid ? character : REPLACEMENT_CHARACTER;
}

static void put_string(const char *text)
{
    putchar('"');
    while (*text != '\0') {
        const unsigned long character = take_character(&text);

        if (character == '"' || character == '\\')
            printf("\\%c", (int)character);
        else if (character >= ' ' && character <= '~')
            putchar((int)character);
        else if (character < SUPPLEMENTARY_PLANES)
            printf("\\u%04lx", character);
        else /* a UTF-16 pair, of ten bits each */
            printf("\\u%04lx\\u%04lx", HIGH_SURROGATES + ((character - SUPPLEMENTARY_PLANES) >> 10),
                   LOW_SURROGATES + (character & 0x3FF));
    }
    putchar('"');
}

/* Structure */

static void begin_value(const char *key)
{
    if (depth > 0)
        printf("%s\n%*s", is_empty ? "" : ",", INDENT * depth, "");
    is_empty = false;
    if (key != NULL) {
        put_string(key);
        fputs(": ", stdout);
    }
}

static void begin_container(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    depth++;
    is_empty = true;
}

static void end_container(char bracket)
{
    depth--;
    if (!is_empty)
        printf("\n%*s", INDENT * depth, "");
    is_empty = false;
    putchar(bracket);
    if (depth == 0)
        putchar('\n');
}

void json_begin_object(const char *key)
{
    begin_container(key, '{');
}

void json_end_object(void)
{
    end_container('}');
}

void json_begin_array(const char *key)
{
    begin_container(key, '[');
}

void json_end_array(void)
{
    end_container(']');
}

/* Values */

void json_text(const char *key, const char *text)
{
    begin_value(key);
    if (text != NULL)
        put_string(text);
    else
        fputs("null", stdout);
}

void json_integer(const char *key, long long value)
{
    begin_value(key);
    printf("%lld", value);
}

void json_number(const char *key, double value, int decimals)
{
    begin_value(key);
    if (__builtin_isfinite(value))
        printf("%.*f", decimals, value);
    else
        fputs("null", stdout);
}

void json_bool(const char *key, bool value)
{
    begin_value(key);
    fputs(value ? "true" : "false", stdout);
}

void json_null(const char *key)
{
    json_text(key, NULL);
}
