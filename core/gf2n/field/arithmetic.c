/* Conjugates, powers and quadratic equations, written once for every representation. */
#include "gf2n/field/arithmetic.h"

/* Conjugates */

void gf2n_field_frobenius(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t count,
                          uint64_t *scratch)
{
    const change_of_basis *change = field_flat_copy(field);
    if (change != NULL && count * field->sqr_price >
                              2 * change_of_basis_price(field) + count * change->field->sqr_price) {
        bit_matrix_apply(&change->there, scratch, a);
        gf2n_field_frobenius(change->field, scratch, scratch, count, scratch + field->words);
        bit_matrix_apply(&change->back, out, scratch);
        return;
    }
    words_copy(out, a, field->words);
    for (size_t i = 0; i < count; i++)
        field->sqr(field, out, out, scratch);
}

void gf2n_field_relative_trace(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               size_t degree, size_t step, uint64_t *scratch)
{
    uint64_t *conjugate = scratch;
    words_copy(conjugate, a, field->words);
    words_copy(out, a, field->words);
    for (size_t done = step; done < degree; done += step) {
        gf2n_field_frobenius(field, conjugate, conjugate, step, scratch + field->words);
        words_add(out, conjugate, field->words);
    }
}

_Static_assert(SOLVE_EXTRA_ELEMENTS *GF2N_MAX_WORDS <= EXTRA_SCRATCH_WORDS, "solve must fit");

/* Powers */

bool gf2n_list_powers(task *work, const gf2n_field *field, const bit_matrix *out, const uint64_t *g)
{
    if (!gf2n_task_spend(work, out->rows * field->mul_price))
        return false;
    words_copy(out->words, field->one, field->words);
    for (size_t i = 1; i < out->rows; i++)
        field->mul(field, bit_matrix_row(out, i), bit_matrix_row(out, i - 1), g, work->scratch);
    return true;
}

void gf2n_field_pow_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            const integer *exponent, uint64_t *scratch)
{
    words_copy(out, field->one, field->words);
    for (size_t bit = integer_bits_vartime(exponent); bit-- > 0;) {
        field->sqr(field, out, out, scratch);
        if (bit_at(exponent->words, bit))
            field->mul(field, out, out, a, scratch);
    }
}

/*
 * a^(2^n) = a, so an exponent may be replaced by the sum of its pieces of n bits, in which a carry
 * out of the top comes in again at the bottom. That sum has n bits, and is zero only if all are.
 * The two pieces past the end, which are zero, take in the last carry.
 */
static void shorten_exponent(uint64_t *sum, const uint8_t *exponent, size_t size, size_t n,
                             uint64_t *piece)
{
    const size_t words = words_for(n + 1);
    uint64_t carry = 0;

    words_clear(sum, words);
    for (uint64_t at = 0; at < 8 * (uint64_t)size + 2 * n; at += n) {
        piece[words - 1] = 0;
        gf2n_read_bits(piece, exponent, size, GF2N_BIG_ENDIAN, at, n);
        for (size_t i = 0; i < words; i++) {
            const uint64_t total = sum[i] + piece[i] + carry;
            carry = ct_barrier((sum[i] & piece[i]) | ((sum[i] | piece[i]) & ~total)) >> 63;
            sum[i] = total;
        }
        carry = ct_barrier(bit_at(sum, n));
        bits_poke(sum, n, carry, 1);
    }
}

/* Four bits at a time, if sixteen powers fit in the scratch. */
static unsigned window_bits(const gf2n_field *field)
{
    return 19 * field->words + 1 <= EXTRA_SCRATCH_WORDS ? 4 : 2;
}

size_t gf2n_field_pow_extra_words(const gf2n_field *field)
{
    return (field->words << window_bits(field)) + 3 * field->words + 1;
}

/* By fixed windows. Every entry of the table is read, and a mask keeps one. */
WIPED void gf2n_field_pow(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                          const uint8_t *exponent, size_t exponent_size, uint64_t *scratch)
{
    const unsigned window = window_bits(field);
    const size_t words = field->words, count = (size_t)1 << window;
    const size_t bits = exponent_size < gf2n_bytes(field) ? 8 * exponent_size : field->degree;
    /* `out` is written last, since it may hold the exponent. */
    uint64_t *result = scratch, *chosen = result + words, *digits = chosen + words;
    uint64_t *powers = digits + words + 1;
    scratch += gf2n_field_pow_extra_words(field);

    shorten_exponent(digits, exponent, exponent_size, field->degree, powers);
    words_copy(powers, field->one, words);
    for (size_t i = 1; i < count; i++)
        field->mul(field, powers + i * words, powers + (i - 1) * words, a, scratch);
    words_copy(result, field->one, words);
    for (size_t left = round_up(bits, window); left > 0; left -= window) {
        const uint64_t digit = bits_peek(digits, left - window, window);
        words_clear(chosen, words);
        for (size_t i = 0; i < count; i++)
            words_add_if(chosen, ct_mask_equal(digit, i), powers + i * words, words);
        gf2n_field_frobenius(field, result, result, window, scratch);
        field->mul(field, result, result, chosen, scratch);
    }
    words_copy(out, result, words);
}

/*
 * Quadratic equations, by the additive form of Hilbert's theorem 90. With t of trace one,
 *
 *     r = Σ a^(2^i)·t^(2^j) over i < j < n      has      r² + r = a + Tr(a)·t
 *
 * Let (A, T, R)_k be the sums of the a^(2^i), of the t^(2^j) and of those products, over indices
 * below k. With ′ for k squarings,
 *
 *     (A, T, R)_(k+m) = (A_k + A_m′,  T_k + T_m′,  R_k + R_m′ + A_k·T_m′)
 *
 * so doubling and adding one reach R_n in at most 2·log₂ n products.
 */

/* sum ← (A, T, R)_(length+m), from `first` for length and `sum` for m. They may be the same. */
static void join_partial_sums(const gf2n_field *field, uint64_t *sum, const uint64_t *first,
                              size_t length, uint64_t *scratch)
{
    const size_t words = field->words;
    uint64_t *later = scratch;
    scratch += 3 * words;

    for (size_t at = 0; at < 3 * words; at += words)
        gf2n_field_frobenius(field, later + at, sum + at, length, scratch);
    words_copy(sum, first, 3 * words);
    words_add(sum + words, later + words, 2 * words);
    field->mul(field, later + words, sum, later + words, scratch);
    words_add(sum + 2 * words, later + words, words);
    words_add(sum, later, words);
}

void gf2n_field_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t degree,
                      const uint64_t *of_trace_one, uint64_t *scratch)
{
    const size_t words = field->words;
    uint64_t *single = scratch, *sum = single + 3 * words, *rest = sum + 3 * words;

    if (degree & 1) {
        /* Then the half-trace, Σ a^(4^i) over 2i < n, is a root. */
        gf2n_field_relative_trace(field, out, a, degree, 2, scratch);
        return;
    }
    words_copy(single, a, words);
    words_copy(single + words, of_trace_one, words);
    words_clear(single + 2 * words, words);
    words_copy(sum, single, 3 * words);
    for (unsigned bit = top_bit(degree); bit-- > 0;) {
        join_partial_sums(field, sum, sum, degree >> (bit + 1), rest);
        if (degree >> bit & 1)
            join_partial_sums(field, sum, single, 1, rest);
    }
    words_copy(out, sum + 2 * words, words);
}
