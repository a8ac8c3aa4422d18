#include "gf2n/text/reader.h"

bool gf2n_reader_open(reader *in, task *work, const char *what, const char *typed, size_t limit)
{
    *in = (reader){.work = work, .typed = typed};
    if (typed == NULL)
        return task_fail(work, GF2N_ERROR_SYNTAX, "there is no %s", what);
    for (size_t length = 0; typed[length] != '\0'; length++) {
        if (length == limit)
            return task_fail(work, GF2N_ERROR_LIMIT, "the %s is longer than the limit of %zu bytes",
                             what, limit);
    }
    in->text = gf2n_plain_text(work, typed);
    return in->text != NULL;
}

size_t gf2n_reader_mark(reader *in)
{
    while (in->text[in->at] == ' ')
        in->at++;
    return in->at;
}

char gf2n_reader_peek(reader *in)
{
    return in->text[gf2n_reader_mark(in)];
}

bool gf2n_reader_accept(reader *in, const char *token)
{
    gf2n_reader_mark(in);
    reader ahead = *in;
    for (; *token != '\0'; token++, ahead.at++) {
        const char next = gf2n_reader_peek(&ahead);
        if (*token == '?' ? !plain_is_letter(next) : next != *token)
            return false;
    }
    *in = ahead;
    return true;
}

bool gf2n_reader_expect(reader *in, char wanted)
{
    const char token[] = {wanted, '\0'}, quoted[] = {'\'', wanted, '\'', '\0'};
    return gf2n_reader_accept(in, token) || gf2n_reader_fail(in, quoted);
}

char gf2n_reader_accept_bracket(reader *in)
{
    if (gf2n_reader_accept(in, "("))
        return ')';
    return gf2n_reader_accept(in, "{") ? '}' : '\0';
}

/* Errors */

bool gf2n_reader_place_error(const reader *in, size_t at)
{
    if (!task_failed(in->work))
        return true;
    const gf2n_error error = in->work->error;
    const char *text = error.position > 0 ? strchr(error.message, ':') + 2 : error.message;
    return gf2n_error_set(&in->work->error, error.status, reader_position(in, at), "%s", text);
}

bool gf2n_reader_fail(reader *in, const char *wanted)
{
    const size_t start = gf2n_reader_mark(in);
    if (in->text[start] == '\0')
        return reader_fail_at(in, start, GF2N_ERROR_SYNTAX, "expected %s, found the end", wanted);
    while (plain_is_letter(in->text[in->at]) || plain_is_digit(in->text[in->at]))
        in->at++;
    in->at += in->at == start;
    return reader_fail_at(in, start, GF2N_ERROR_SYNTAX, "expected %s, found %s", wanted,
                          reader_quote(in, start));
}

/* Numbers */

bool gf2n_read_decimal(reader *in, uint64_t *number)
{
    bool fits = true;
    *number = 0;
    for (gf2n_reader_mark(in); plain_is_digit(in->text[in->at]);) {
        fits = fits && !__builtin_mul_overflow(*number, 10, number) &&
               !__builtin_add_overflow(*number, in->text[in->at] - '0', number);
        in->at++;
        if (in->ignores_spaces)
            gf2n_reader_mark(in);
    }
    return fits;
}

/* -1 for any other character. */
static int digit_value(char c)
{
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : plain_is_digit(c) ? c - '0' : -1;
}

static bool is_digit_in(char c, unsigned radix)
{
    return (unsigned)digit_value(c) < radix;
}

static unsigned radix_of_prefix(const char *text)
{
    if (text[0] != '0')
        return 10;
    const unsigned radix = text[1] == 'x' ? 16 : text[1] == 'o' ? 8 : text[1] == 'b' ? 2 : 10;
    return radix != 10 && is_digit_in(text[2], radix) ? radix : 10;
}

numeral gf2n_read_numeral(reader *in, bool grouped)
{
    numeral number = {.start = gf2n_reader_mark(in)};
    number.radix = radix_of_prefix(in->text + number.start);
    number.first_digit = number.start + (number.radix == 10 ? 0 : 2);

    for (size_t at = number.first_digit; is_digit_in(in->text[at], number.radix);) {
        number.digits++;
        number.end = ++at;
        at += in->text[at] == '_';
        while (grouped && number.radix != 10 && in->text[at] == ' ')
            at++;
    }
    in->at = number.end;
    return number;
}

bool gf2n_reader_fail_digit(reader *in, const numeral *number)
{
    return gf2n_reader_fail(in, number->radix == 16  ? "a hex digit"
                                : number->radix == 8 ? "an octal digit"
                                                     : "a binary digit");
}

bool gf2n_read_hex(reader *in, numeral *number)
{
    *number = (numeral){.start = gf2n_reader_mark(in), .radix = 16};
    in->at += strncmp(in->text + in->at, "0x", 2) == 0 ? 2 : 0;
    number->first_digit = gf2n_reader_mark(in);
    do {
        const size_t before = number->digits;
        for (; is_digit_in(gf2n_reader_peek(in), 16); in->at++)
            number->digits++;
        if (number->digits == before)
            return gf2n_reader_fail(in, "a hex digit");
        number->digits += before > 0 && (number->digits - before) % 2 == 1; /* 1:2 is 102 */
    } while (gf2n_reader_accept(in, ":"));
    number->end = in->at;
    return true;
}

bool gf2n_read_braces(reader *in, numeral *number)
{
    const size_t start = gf2n_reader_mark(in);
    const bool read =
        gf2n_reader_expect(in, '{') && gf2n_read_hex(in, number) && gf2n_reader_expect(in, '}');
    number->start = start;
    return read;
}

bool gf2n_read_element(reader *in, uint64_t *out, size_t bits)
{
    numeral number;
    size_t length;
    if (!gf2n_read_braces(in, &number))
        return false;
    return gf2n_numeral_value(in, &number, out, bits) ||
           (gf2n_numeral_words(in, &number, &length) != NULL &&
            reader_fail_at(in, number.start, GF2N_ERROR_RANGE,
                           "%s has %zu bits, too large for its base, GF(2^%zu)",
                           reader_quote(in, number.start), length, bits));
}

/* Horner's rule, on nine digits at a time. */
static bool decimal_value(const char *text, const numeral *number, uint64_t *out, size_t bits)
{
    size_t used = 0;
    for (size_t at = number->first_digit; at < number->end;) {
        uint32_t factor = 1, group = 0;
        for (; at < number->end && factor < 1000000000; at++) {
            if (plain_is_digit(text[at])) {
                factor *= 10;
                group = 10 * group + (uint32_t)(text[at] - '0');
            }
        }
        const uint64_t carry = gf2n_words_mul_add_vartime(out, out, used, factor - 1, group);
        if (carry != 0 && used == words_for(bits))
            return false;
        if (carry != 0)
            out[used++] = carry;
    }
    return gf2n_bits_length_vartime(out, used) <= bits;
}

bool gf2n_numeral_value(const reader *in, const numeral *number, uint64_t *out, size_t bits)
{
    words_clear(out, words_for(bits));
    if (number->radix == 10)
        return decimal_value(in->text, number, out, bits);

    size_t place = 0;
    for (size_t at = number->end; at-- > number->first_digit;) {
        const int digit = digit_value(in->text[at]);
        if (in->text[at] == ':')
            place += place & 4; /* 1:2 is two bytes */
        if (digit > 0) {
            const size_t length = top_bit((uint64_t)digit) + 1;
            if (place + length > bits)
                return false;
            bits_poke(out, place, (uint64_t)digit, length);
        }
        place += digit < 0 ? 0 : top_bit(number->radix);
    }
    return true;
}

uint64_t *gf2n_numeral_words(const reader *in, const numeral *number, size_t *bits)
{
    const size_t words = words_for(4 * number->digits);
    uint64_t *value = gf2n_task_allocate(in->work, words, sizeof *value);
    *bits = value != NULL && gf2n_numeral_value(in, number, value, 64 * words)
                ? gf2n_bits_length_vartime(value, words)
                : 0;
    return value;
}

bool gf2n_numeral_looks_binary(const reader *in, const numeral *number)
{
    return number->radix == 10 &&
           number->start + strspn(in->text + number->start, "01_") >= number->end;
}
