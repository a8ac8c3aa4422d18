/* Whole numbers with a sign, such as exponents and orders. All is in variable time. */
#ifndef GF2N_SUPPORT_INTEGER_H
#define GF2N_SUPPORT_INTEGER_H

#include "gf2n.h"
#include "gf2n/support/bits.h"

/* Twice the largest field's, so that any two exponents in it can be multiplied. */
#define INTEGER_BITS (2 * GF2N_MAX_DEGREE)
#define INTEGER_WORDS (INTEGER_BITS / 64)
#define INTEGER_BYTES (INTEGER_BITS / 8)

/* A digit holds more than three bits; then a sign and a NUL. */
#define INTEGER_TEXT_SIZE (INTEGER_BITS / 3 + 2)

/* {0} is zero, which is never negative. The top word is not zero, and those above it are. */
typedef struct {
    bool negative;
    size_t length;
    uint64_t words[INTEGER_WORDS + 1]; /* least significant first, with room for a carry */
} integer;

static inline size_t integer_bits_vartime(const integer *a)
{
    return gf2n_bits_length_vartime(a->words, a->length);
}

/* out += in·factor + carry, on that many words, which may be the same. Returns the next word. */
uint64_t gf2n_words_mul_add_vartime(uint64_t *out, const uint64_t *in, size_t words,
                                    uint64_t factor, uint64_t carry);

/* Each returns `out`. The second makes 2^n − 1. */
integer *gf2n_integer_set(integer *out, uint64_t value);
integer *gf2n_integer_set_mersenne(integer *out, size_t n);

/* Mends `length` after the words were written, and says whether the number is within the limit. */
bool gf2n_integer_trim(integer *a, size_t length);

/* The lowest `size` bytes of a number in words, big-endian. */
void gf2n_words_to_bytes(uint8_t *out, size_t size, const uint64_t *words);

/* Decimal, in `size` bytes, which must hold it. Returns where in `out` the text starts. */
const char *gf2n_integer_text_vartime(char *out, size_t size, const integer *a);

bool gf2n_magnitude_is_less(const integer *a, const integer *b);
void gf2n_integer_negate(integer *a);

/* Each replaces a. It is false, and a is lost, if the result passes INTEGER_BITS. */
bool gf2n_integer_add(integer *a, const integer *b);
bool gf2n_integer_subtract(integer *a, const integer *b); /* b is not a */
bool gf2n_integer_mul(integer *a, const integer *b);
bool gf2n_integer_mul_add(integer *a, uint64_t factor, uint64_t addend); /* on the magnitude */
bool gf2n_integer_pow(integer *a, const integer *exponent);              /* which is not negative */

/* Rounds towards zero, and tells whether b, not zero, divides a. `quotient` may be a, or NULL. */
bool gf2n_integer_divide(integer *quotient, const integer *a, const integer *b);

/* Divides the magnitude by a divisor from 1 to 2^63, and returns the remainder. */
uint64_t gf2n_integer_divide_by_word_vartime(integer *a, uint64_t divisor);

#endif
