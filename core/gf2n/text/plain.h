/*
 * Text as it is pasted from a paper, a web page or another program, rewritten in the few characters
 * that the parsers know. "𝑋⁸ − α·x**2" becomes "x^(8) - A*x^2", where A is the byte for alpha.
 *
 * Plain text has lower-case ASCII, ' ' for every space, one byte from PLAIN_GREEK on for each Greek
 * letter, and PLAIN_UNKNOWN for anything else. Invisible characters are dropped.
 */
#ifndef GF2N_TEXT_PLAIN_H
#define GF2N_TEXT_PLAIN_H

#include "gf2n/support/task.h"

enum {
    PLAIN_UNKNOWN = 0x7f,
    PLAIN_GREEK = 0x80,
    QUOTE_SIZE = 48
};

/* No locale applies. */

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool plain_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool plain_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (unsigned char)c >= PLAIN_GREEK;
}

/* In the task's memory, or NULL. */
char *gf2n_plain_text(task *work, const char *typed);

/* Where in `typed` the character at this offset of its plain text came from. */
size_t gf2n_plain_origin(const char *typed, size_t at);

/*
 * What was typed for the plain text from `start` up to `end`, in quotes and cut short if need be.
 * An unknown character is given by its number, so the result is safe to print.
 */
const char *gf2n_plain_quote(char out[QUOTE_SIZE], const char *typed, size_t start, size_t end);

#endif
