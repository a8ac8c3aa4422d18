/* Reading the words and numbers of a spec, a polynomial or an expression. */
#ifndef GF2N_TEXT_READER_H
#define GF2N_TEXT_READER_H

#include "gf2n/field/field.h"
#include "gf2n/text/plain.h"

/*
 * Offsets count in the plain text, and errors turn them into positions in what was typed. Spaces
 * are skipped between tokens. A function that returns false has failed `work`, unless it only asks.
 */
typedef struct {
    task *work;
    const char *typed;
    char *text; /* plain */
    size_t at;
    bool ignores_spaces; /* even within a decimal number, as in a spec */
} reader;

/* `what` is "spec" or the like, and `limit` is in bytes. */
bool gf2n_reader_open(reader *in, task *work, const char *what, const char *typed, size_t limit);

/* Both skip spaces, and give the next character or its offset. */
char gf2n_reader_peek(reader *in);
size_t gf2n_reader_mark(reader *in);

/* Consumes `token` if it comes next, with or without spaces in it. A '?' matches any letter. */
bool gf2n_reader_accept(reader *in, const char *token);
bool gf2n_reader_expect(reader *in, char wanted);

/* Consumes '(' or '{' if one comes next, and returns its partner; else 0. */
char gf2n_reader_accept_bracket(reader *in);

/* Errors */

static inline size_t reader_position(const reader *in, size_t at)
{
    return gf2n_plain_origin(in->typed, at) + 1;
}

#define reader_fail_at(in, at, status, ...) \
    (gf2n_error_set(task_error((in)->work), status, reader_position(in, at), __VA_ARGS__), false)

/* What was typed from `start` up to here. It lives to the end of the enclosing block. */
#define reader_quote(in, start) \
    gf2n_plain_quote((char[QUOTE_SIZE]){0}, (in)->typed, start, (in)->at)

/* Whether the task is sound. If it is not, its error gets the position of `at`. */
bool gf2n_reader_place_error(const reader *in, size_t at);

/* Fails with "expected …, found …" about the word or sign that comes next. */
bool gf2n_reader_fail(reader *in, const char *wanted);

/* Numbers */

/* A decimal number, with a digit next. If it does not fit, this is false but no failure. */
bool gf2n_read_decimal(reader *in, uint64_t *number);

/* Hex in braces, which must fit in `bits` bits. */
bool gf2n_read_element(reader *in, uint64_t *out, size_t bits);

/* A number of any length: decimal, or after 0x, 0o or 0b. An underscore may part its digits. */
typedef struct {
    size_t start, first_digit, end;
    size_t digits;
    unsigned radix;
} numeral;

/* A digit must come next. If `grouped`, spaces too may part the digits after a prefix. */
numeral gf2n_read_numeral(reader *in, bool grouped);

/* Fails about what comes next, which should have been another of its digits. */
bool gf2n_reader_fail_digit(reader *in, const numeral *number);

/* Hex with spaces anywhere, colons between bytes and perhaps 0x; and the same in braces. */
bool gf2n_read_hex(reader *in, numeral *number);
bool gf2n_read_braces(reader *in, numeral *number);

/* Whether it fits in `bits` bits. Either way it overwrites words_for(bits) words. */
bool gf2n_numeral_value(const reader *in, const numeral *number, uint64_t *out, size_t bits);

/* The same in the task's memory, as 4 bits for each digit, or NULL. `bits` gets its length. */
uint64_t *gf2n_numeral_words(const reader *in, const numeral *number, size_t *bits);

/* Hex as the bytes of an element, in that order. It fails with no position. */
bool gf2n_hex_to_element(const reader *in, const numeral *number, const gf2n_field *field,
                         gf2n_order order, uint64_t *out);

/* Whether it has no prefix, and no digit but 0 and 1. */
bool gf2n_numeral_looks_binary(const reader *in, const numeral *number);

#endif
