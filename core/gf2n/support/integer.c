#include "gf2n/support/integer.h"

#include "base/bytes.h"

/* Not every compiler has a type of 128 bits, so this multiplies half words. */
uint64_t gf2n_words_mul_add_vartime(uint64_t *out, const uint64_t *in, size_t words,
                                    uint64_t factor, uint64_t carry)
{
    const uint64_t f0 = factor & UINT32_MAX, f1 = factor >> 32;
    for (size_t i = 0; i < words; i++) {
        const uint64_t a0 = in[i] & UINT32_MAX, a1 = in[i] >> 32;
        const uint64_t low = a0 * f0 + (out[i] & UINT32_MAX) + (carry & UINT32_MAX);
        const uint64_t first = a1 * f0 + (out[i] >> 32) + (low >> 32);
        const uint64_t second = a0 * f1 + (carry >> 32) + (first & UINT32_MAX);
        out[i] = second << 32 | (low & UINT32_MAX);
        carry = a1 * f1 + (first >> 32) + (second >> 32);
    }
    return carry;
}

bool gf2n_integer_trim(integer *a, size_t length)
{
    a->length = words_for(gf2n_bits_length_vartime(a->words, length));
    a->negative = a->negative && a->length > 0;
    return a->length <= INTEGER_WORDS;
}

integer *gf2n_integer_set(integer *out, uint64_t value)
{
    *out = (integer){.length = value != 0, .words = {value}};
    return out;
}

integer *gf2n_integer_set_mersenne(integer *out, size_t n)
{
    *out = (integer){.length = words_for(n)};
    memset(out->words, 0xff, out->length * sizeof *out->words);
    out->words[out->length - 1] = last_word_mask(n);
    return out;
}

void gf2n_words_to_bytes(uint8_t *out, size_t size, const uint64_t *words)
{
    for (size_t i = 0; i < size; i++)
        out[size - 1 - i] = (uint8_t)bits_peek(words, 8 * i, 8);
}

const char *gf2n_integer_text_vartime(char *out, size_t size, const integer *a)
{
    integer rest = *a;
    char *first = out + size - 1;
    *first = '\0';
    do
        *--first = (char)('0' + gf2n_integer_divide_by_word_vartime(&rest, 10));
    while (rest.length > 0);
    if (a->negative)
        *--first = '-';
    return first;
}

bool gf2n_magnitude_is_less(const integer *a, const integer *b)
{
    return gf2n_words_mask_less(a->words, b->words, max_size(a->length, b->length)) != 0;
}

void gf2n_integer_negate(integer *a)
{
    a->negative = !a->negative && a->length > 0;
}

/* |out| = |larger| − |smaller|. `out` may be either. */
static void subtract_magnitudes(integer *out, const integer *larger, const integer *smaller)
{
    bool borrow = false;
    for (size_t i = 0; i < larger->length; i++) {
        const uint64_t a = larger->words[i], b = smaller->words[i];
        out->words[i] = a - b - borrow;
        borrow = a < b || (a == b && borrow);
    }
    gf2n_integer_trim(out, larger->length);
}

bool gf2n_integer_add(integer *a, const integer *b)
{
    const size_t length = max_size(a->length, b->length);
    if (a->negative == b->negative) {
        a->words[length] = gf2n_words_mul_add_vartime(a->words, b->words, length, 1, 0);
    } else if (gf2n_magnitude_is_less(a, b)) {
        a->negative = b->negative;
        subtract_magnitudes(a, b, a);
    } else {
        subtract_magnitudes(a, a, b);
    }
    return gf2n_integer_trim(a, length + 1);
}

/* a − b = −(−a + b) */
bool gf2n_integer_subtract(integer *a, const integer *b)
{
    gf2n_integer_negate(a);
    const bool fits = gf2n_integer_add(a, b);
    gf2n_integer_negate(a);
    return fits;
}

bool gf2n_integer_mul_add(integer *a, uint64_t factor, uint64_t addend)
{
    if (factor == 0)
        gf2n_integer_set(a, 0);
    a->words[a->length] =
        gf2n_words_mul_add_vartime(a->words, a->words, a->length, factor - 1, addend);
    return gf2n_integer_trim(a, a->length + 1);
}

bool gf2n_integer_mul(integer *a, const integer *b)
{
    integer product = {.negative = a->negative != b->negative};
    const size_t length = a->length + b->length;
    if (length > INTEGER_WORDS + 1)
        return false;
    for (size_t i = 0; i < a->length; i++)
        product.words[i + b->length] =
            gf2n_words_mul_add_vartime(product.words + i, b->words, b->length, a->words[i], 0);
    *a = product;
    return gf2n_integer_trim(a, length);
}

bool gf2n_integer_pow(integer *a, const integer *exponent)
{
    const integer base = *a;
    gf2n_integer_set(a, 1);
    for (size_t i = integer_bits_vartime(exponent); i-- > 0;) {
        if (!gf2n_integer_mul(a, a) || (bit_at(exponent->words, i) && !gf2n_integer_mul(a, &base)))
            return false;
    }
    return true;
}

/* Long division, in which each bit of the quotient replaces one of a. */
bool gf2n_integer_divide(integer *quotient, const integer *a, const integer *b)
{
    integer result = *a, remainder = {0};
    for (size_t i = integer_bits_vartime(a); i-- > 0;) {
        gf2n_integer_mul_add(&remainder, 2, bit_at(a->words, i));
        const bool fits = !gf2n_magnitude_is_less(&remainder, b);
        if (fits)
            subtract_magnitudes(&remainder, &remainder, b);
        bits_poke(result.words, i, bit_at(a->words, i) ^ fits, 1);
    }
    result.negative = a->negative != b->negative;
    gf2n_integer_trim(&result, a->length);
    if (quotient != NULL)
        *quotient = result;
    return remainder.length == 0;
}

/* The same, on as many bits at a time as fit in a word beside the remainder. */
uint64_t gf2n_integer_divide_by_word_vartime(integer *a, uint64_t divisor)
{
    const size_t step = divisor <= UINT32_MAX ? 32 : 1;
    uint64_t remainder = 0;
    for (size_t at = 64 * a->length; at > 0;) {
        at -= step;
        const uint64_t bits = bits_peek(a->words, at, step);
        remainder = remainder << step | bits;
        bits_poke(a->words, at, bits ^ remainder / divisor, step);
        remainder %= divisor;
    }
    gf2n_integer_trim(a, a->length);
    return remainder;
}
