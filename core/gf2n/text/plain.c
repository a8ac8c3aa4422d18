#include "gf2n/text/plain.h"

#include <stdio.h>
#include <string.h>

#include "base/compiler.h"

#define NOT_UTF8 UINT32_MAX
#define ALPHA 0x3b1

/* The character at text[0], whose bytes are counted in `size`. */
static uint32_t decode_utf8(const char *text, size_t *size)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t c = bytes[0] & (0xffU >> length);

    *size = 1;
    if (bytes[0] < 0xc0)
        return bytes[0] < 0x80 ? bytes[0] : NOT_UTF8;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return NOT_UTF8;
        c = c << 6 | (bytes[i] & 0x3f);
    }
    if (c < least[length] || c > 0x10ffff)
        return NOT_UTF8;
    *size = length;
    return c;
}

/* The digit or minus sign that c raises, or 0. */
static char superscript(uint32_t c)
{
    if (c == 0xb9)
        return '1';
    if (c == 0xb2 || c == 0xb3 || c == 0x2070 || (c >= 0x2074 && c <= 0x2079))
        return (char)('0' + (c & 15));
    return c == 0x207b ? '-' : '\0';
}

/* Full-width forms, and the bold and italic alphabets of mathematics, as ordinary characters. */
static uint32_t without_style_vartime(uint32_t c)
{
    if (c >= 0xff01 && c <= 0xff5e)
        return c - 0xff01 + '!';
    if (c >= 0x1d400 && c <= 0x1d6a3)
        return 'a' + (c - 0x1d400) % 26;
    if (c >= 0x1d6a8 && c <= 0x1d7c9) {
        /* Each style has 25 capitals, a nabla, 25 small letters and 7 variants. */
        const uint32_t place = (c - 0x1d6a8) % 58;
        return place >= 26 && place <= 50 ? ALPHA + place - 26 : c;
    }
    return c >= 0x1d7ce && c <= 0x1d7ff ? '0' + (c - 0x1d7ce) % 10 : c;
}

/* 0 for a character that is dropped. */
static char plain_character(uint32_t c)
{
    static const struct {
        uint16_t first, last;
        char plain;
    } ranges[] = {
        {'\t', '\r', ' '},     {0xa0, 0xa0, ' '},     {0x2000, 0x200a, ' '}, {0x202f, 0x202f, ' '},
        {0x205f, 0x205f, ' '}, {0x3000, 0x3000, ' '}, {0xad, 0xad, 0},       {0x200b, 0x200f, 0},
        {0x202a, 0x202c, 0},   {0x2060, 0x2062, 0},   {0xfeff, 0xfeff, 0},   {0x2010, 0x2014, '-'},
        {0x2212, 0x2212, '-'}, {0x2295, 0x2295, '+'}, {0xb7, 0xb7, '*'},     {0xd7, 0xd7, '*'},
        {0x2022, 0x2022, '*'}, {0x2217, 0x2219, '*'}, {0x2297, 0x2297, '*'}, {0x22c5, 0x22c5, '*'},
        {0xf7, 0xf7, '/'},     {0x2044, 0x2044, '/'}, {0x2215, 0x2215, '/'}, {0x2c6, 0x2c6, '^'},
        {0x210e, 0x210e, 'h'}, {0x425, 0x425, 'x'},   {0x445, 0x445, 'x'}, /* Cyrillic */
    };
    c = without_style_vartime(c);
    if (c >= ' ' && c <= '~')
        return to_lower((char)c);
    if (c >= ALPHA && c <= ALPHA + 24)
        return (char)(PLAIN_GREEK + c - ALPHA);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (c >= ranges[i].first && c <= ranges[i].last)
            return ranges[i].plain;
    }
    return PLAIN_UNKNOWN;
}

static const struct {
    const char *typed, *plain;
} notations[] = {
    /* Python and HTML */
    {"**", "^"},
    {"<sup>", "^("},
    {"</sup>", ")"},
    /* TeX */
    {"\\cdot", "*"},
    {"\\times", "*"},
    {"\\oplus", "+"},
    {"\\,", " "},
    {"\\;", " "},
    {"\\alpha", "\x80"},
    {"\\beta", "\x81"},
    {"\\gamma", "\x82"},
    {"\\zeta", "\x85"},
    {"\\theta", "\x87"},
    {"\\lambda", "\x8a"},
    {"\\xi", "\x8d"},
    {"\\omega", "\x98"},
    /* Magma, GAP and PARI/GP */
    {"$.1", "x"},
    {"Z(2)^0", "1"},
    {"Mod(1, 2)", "1"},
    {"Mod(1,2)", "1"},
};

/* One character or notation at a time. */
typedef struct {
    const char *typed;
    bool in_dollars; /* the whole text is a formula of TeX */
    bool raised;     /* among superscripts */
    size_t at, size; /* of the current piece, in `typed` */
    size_t plain_at, plain_size;
    char plain[5];
} cursor;

static cursor cursor_start(const char *typed)
{
    const char *first = typed, *end = typed + strlen(typed);
    while (is_space(*first))
        first++;
    while (end > first && is_space(end[-1]))
        end--;
    return (cursor){.typed = typed, .in_dollars = *first == '$' && end[-1] == '$'};
}

static bool take_notation(cursor *c)
{
    const char *text = c->typed + c->at;
    for (size_t i = 0; i < COUNT_OF(notations); i++) {
        const char *typed = notations[i].typed;
        const bool is_greek = (unsigned char)notations[i].plain[0] >= PLAIN_GREEK;
        typed += is_greek && *text != '\\' && strlen(typed) > strlen("\\xi"); /* alpha is \alpha */
        if (*text != *typed || strncmp(text, typed, strlen(typed)) != 0)
            continue;
        const size_t size = strlen(typed);
        if (plain_is_digit(typed[size - 1]) && plain_is_digit(text[size]))
            continue; /* $.12 is not $.1 */
        c->size = size;
        c->plain_size = strlen(notations[i].plain);
        memcpy(c->plain, notations[i].plain, c->plain_size);
        return true;
    }
    return false;
}

/* False at the end. */
static bool cursor_advance(cursor *c)
{
    c->at += c->size;
    c->plain_at += c->plain_size;
    c->size = c->plain_size = 0;
    if (c->typed[c->at] == '\0')
        return false;
    if (take_notation(c))
        return true;

    const uint32_t character = decode_utf8(c->typed + c->at, &c->size);
    if (superscript(character) == '\0') {
        c->plain[0] = plain_character(character);
        c->plain_size = c->plain[0] != '\0' && !(c->in_dollars && character == '$');
        return true;
    }
    if (!c->raised) {
        c->plain[c->plain_size++] = '^';
        c->plain[c->plain_size++] = '(';
    }
    c->plain[c->plain_size++] = superscript(character);
    size_t next_size;
    c->raised = superscript(decode_utf8(c->typed + c->at + c->size, &next_size)) != '\0';
    if (!c->raised)
        c->plain[c->plain_size++] = ')';
    return true;
}

char *gf2n_plain_text(task *work, const char *typed)
{
    /* Nothing grows more than the two bytes of "²", which become "^(2)". */
    char *plain = gf2n_task_allocate(work, strlen(typed) + 1, 2);
    for (cursor c = cursor_start(typed); plain != NULL && cursor_advance(&c);)
        memcpy(plain + c.plain_at, c.plain, c.plain_size);
    return plain;
}

static cursor cursor_at(const char *typed, size_t at)
{
    cursor c = cursor_start(typed);
    while (cursor_advance(&c) && c.plain_at + c.plain_size <= at)
        continue;
    return c;
}

size_t gf2n_plain_origin(const char *typed, size_t at)
{
    return cursor_at(typed, at).at;
}

static bool is_unknown(const cursor *c)
{
    return c->plain_size > 0 && c->plain[0] == PLAIN_UNKNOWN;
}

static void describe_unknown(char out[QUOTE_SIZE], const char *text)
{
    size_t size;
    const uint32_t c = decode_utf8(text, &size);
    /* Alphabets that run left to right, punctuation and mathematical signs. */
    const bool is_safe =
        (c >= 0xa1 && c <= 0x52f) || (c >= 0x2010 && c <= 0x2027) || (c >= 0x2070 && c <= 0x2bff);
    if (size == 1)
        snprintf(out, QUOTE_SIZE, "the byte 0x%02x", (unsigned char)*text);
    else if (is_safe)
        snprintf(out, QUOTE_SIZE, "'%.*s' (U+%04X)", (int)size, text, (unsigned)c);
    else
        snprintf(out, QUOTE_SIZE, "the character U+%04X", (unsigned)c);
}

const char *gf2n_plain_quote(char out[QUOTE_SIZE], const char *typed, size_t start, size_t end)
{
    cursor c = cursor_at(typed, start);
    if (is_unknown(&c)) {
        describe_unknown(out, typed + c.at);
        return out;
    }
    size_t used = 1;
    out[0] = '\'';
    for (; c.size > 0 && c.plain_at < end; cursor_advance(&c)) {
        if (is_unknown(&c) || used + c.size + sizeof "...'" > QUOTE_SIZE)
            break;
        if (c.plain_size > 0 && c.plain[0] == ' ') {
            out[used++] = ' ';
        } else if (c.plain_size > 0) {
            memcpy(out + used, typed + c.at, c.size);
            used += c.size;
        }
    }
    while (out[used - 1] == ' ')
        used--;
    snprintf(out + used, QUOTE_SIZE - used, "%s'", c.size > 0 && c.plain_at < end ? "..." : "");
    return out;
}
