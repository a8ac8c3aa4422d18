#include "gf2n/field/flat.h"

#include "gf2n/binary/divsteps.h"

static void mul_then_reduce(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            const uint64_t *b, uint64_t *scratch)
{
    const flat_field *ring = flat_of(field);
    gf2n_binary_mul(&ring->product, scratch, a, b, scratch + 2 * ring->words);
    ring->reduce(ring, out, scratch, scratch + 2 * ring->words);
}

static void sqr_then_reduce(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            uint64_t *scratch)
{
    const flat_field *ring = flat_of(field);
    ring->product.kernels->square(scratch, a, ring->words);
    ring->reduce(ring, out, scratch, scratch + 2 * ring->words);
}

/* x^(2n−2)/a */
static void scaled_inverse(const flat_field *ring, uint64_t *out, const uint64_t *a,
                           uint64_t *scratch)
{
    gf2n_binary_scaled_inverse(ring->extension.field.cpu, ring->degree, ring->tail, a, scratch);
    ring->reduce(ring, out, scratch, scratch + 2 * ring->words);
}

static void flat_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a, uint64_t *scratch)
{
    scaled_inverse(flat_of(field), out, a, scratch);
    field->mul(field, out, out, flat_of(field)->unscale, scratch);
}

/* Three reductions */

static void reduce_folding(const flat_field *ring, uint64_t *out, uint64_t *wide,
                           uint64_t *scratch __attribute__((unused)))
{
    ring->kernels->fold(ring, out, wide);
}

/*
 * With u = tail/x^n, the quotient is (wide div x^n)/(1 + u), and 1/(1 + u) is the product of the
 * (1 + u^(2^k)). Each factor is as sparse as the tail and shifts twice as far as the one before,
 * so a tail that reaches to just under x^n costs log n rounds, and a low one a single round.
 */
static void reduce_sparse(const flat_field *ring, uint64_t *out, uint64_t *wide, uint64_t *scratch)
{
    const size_t n = ring->degree;
    uint64_t *quotient = scratch, *before = scratch + ring->words;

    bits_extract(quotient, wide, n, n);
    for (unsigned round = 0; (n - ring->exponents[0]) << round < n; round++) {
        words_copy(before, quotient, ring->words);
        for (size_t i = 0; i < ring->term_count; i++) {
            const size_t shift = (n - ring->exponents[i]) << round;
            if (shift < n)
                gf2n_bits_add(quotient, 0, before, shift, n - shift);
        }
    }
    for (size_t i = 0; i < ring->term_count; i++)
        gf2n_bits_add(wide, ring->exponents[i], quotient, 0, n - ring->exponents[i]);
    bits_extract(out, wide, 0, n);
}

/*
 * Barrett's reduction, as in impl/kernels.h but at any length. Polynomials do not carry, so the
 * quotient is exact and needs no correction.
 */
static void reduce_barrett(const flat_field *ring, uint64_t *out, uint64_t *wide, uint64_t *scratch)
{
    const size_t n = ring->degree, words = ring->words;
    uint64_t *quotient = scratch, *product = quotient + words, *rest = product + 2 * words;

    bits_extract(quotient, wide, n, n);
    gf2n_binary_mul(&ring->product, product, quotient, ring->reciprocal, rest);
    gf2n_bits_add(quotient, 0, product, n, n);
    gf2n_binary_mul(&ring->product, product, quotient, ring->tail, rest);
    words_add(wide, product, words);
    bits_extract(out, wide, 0, n);
}

/* Newton's step r ← r²·f div x^2n doubles the correct terms of x^2n div f. */
static void find_reciprocal(flat_field *ring, uint64_t *scratch)
{
    const size_t n = ring->degree, words = ring->words;
    uint64_t *wide = scratch, *rest = scratch + 2 * words;

    words_clear(ring->reciprocal, words);
    for (size_t correct = 1; correct <= n; correct *= 2) {
        ring->product.kernels->square(wide, ring->reciprocal, words);
        bits_extract(ring->reciprocal, wide, n, n);
        gf2n_binary_mul(&ring->product, wide, ring->reciprocal, ring->tail, rest);
        gf2n_bits_add(ring->reciprocal, 0, wide, n, n);
        words_add(ring->reciprocal, ring->tail, words);
    }
}

/* Choosing among them */

/* Sets ring->fold, if the tail is so short that two folds finish a reduction. */
static void plan_fold(flat_field *ring, size_t tail_bits)
{
    const size_t padding = -ring->degree & 63;
    ring->fold[0] = ring->fold[1] = ring->fold_words = 0;
    if (ring->words == 1 || tail_bits == 0 || tail_bits + padding > 128 ||
        max_size(padding, tail_bits) + tail_bits > ring->degree)
        return;
    ring->fold_words = words_for(tail_bits + padding);
    gf2n_bits_add(ring->fold, padding, ring->tail, 0, tail_bits);
}

/* Lists the tail's terms, and returns the price of reducing by them: UINT64_MAX if too many. */
static uint64_t plan_sparse(flat_field *ring, size_t tail_bits)
{
    ring->term_count = 0;
    for (size_t i = words_for(tail_bits); i-- > 0;) {
        for (uint64_t rest = ring->tail[i]; rest != 0; rest ^= UINT64_C(1) << top_bit(rest)) {
            if (ring->term_count == MAX_SPARSE_TERMS)
                return UINT64_MAX;
            ring->exponents[ring->term_count++] = (uint16_t)(64 * i + top_bit(rest));
        }
    }
    if (ring->term_count == 0)
        return UINT64_MAX;
    uint64_t passes = 2;
    for (size_t i = 0; i < ring->term_count; i++) {
        passes++;
        for (size_t shift = ring->degree - ring->exponents[i]; shift < ring->degree; shift *= 2)
            passes++;
    }
    return passes * (4 + (ring->words >> 2));
}

/* Returns the price of a reduction. */
static uint64_t choose_reduction(flat_field *ring, uint64_t *scratch)
{
    const size_t tail_bits = gf2n_bits_length_vartime(ring->tail, ring->words);
    const uint64_t sparse_price = plan_sparse(ring, tail_bits);
    const uint64_t barrett_price = 2 * gf2n_binary_mul_price(ring->words) + 2 * ring->words;
    const bool fused = ring->words <= FUSED_WORDS;

    plan_fold(ring, tail_bits);
    if (ring->fold_words > 0) {
        const bool shifts_are_faster =
            !ring->product.kernels->native && !fused && ring->term_count <= 8;
        ring->reduce = shifts_are_faster ? reduce_sparse : reduce_folding;
        return 2 * ring->words * ring->fold_words;
    }
    ring->reduce = !fused && sparse_price < barrett_price ? reduce_sparse : reduce_barrett;
    if (ring->reduce == reduce_barrett)
        find_reciprocal(ring, scratch);
    return price_min(sparse_price, barrett_price);
}

/* Set-up */

extension_field *gf2n_flat_new(task *work, size_t length)
{
    flat_field *ring = gf2n_field_new(work, sizeof *ring, FIELD_FLAT, length, NULL);
    if (ring == NULL)
        return NULL;
    ring->degree = length;
    ring->words = words_for(length);
    ring->kernels = field_kernels_for(work->cpu);
    return gf2n_binary_plan(work, &ring->product, ring->words, ring->words) ? &ring->extension
                                                                            : NULL;
}

void gf2n_flat_set_tail_vartime(gf2n_field *field, uint64_t *scratch)
{
    flat_field *ring = (flat_field *)field;
    const size_t words = ring->words;

    /* Modulo x, GF(2) has the same elements as modulo x + 1, where x can be inverted. */
    words_copy(ring->tail, ring->degree == 1 ? field->one : modulus_of(field)->tail, words);
    const uint64_t reduction_price = choose_reduction(ring, scratch);
    const bool is_fused = words <= FUSED_WORDS;

    field->mul = is_fused ? ring->kernels->fused[words - 1][ring->fold_words].mul : mul_then_reduce;
    field->sqr = is_fused ? ring->kernels->fused[words - 1][ring->fold_words].sqr : sqr_then_reduce;
    field->inv = flat_inv;
    field->mul_price = gf2n_binary_mul_price(words) + reduction_price;
    field->sqr_price = words + 4 + reduction_price;
    field->depth = ring->product.depth;
    if (words > UNROLLED_WORDS && field->depth < WIPE_LANES) /* Karatsuba's frames add to its own */
        field->depth = WIPE_LANES;
    field->mul_depth = is_fused && ring->product.kernels->native ? WIPE_LEAF : field->depth;
    field->mul_scratch_words =
        (ring->reduce == reduce_folding ? 2 : 5) * words + ring->product.scratch_words;
    field->scratch_words =
        max_size(gf2n_binary_inverse_scratch_words(ring->degree), flat_sqrt_scratch_words(field));
}

/* With s = x^(2n−2), the scaled inverse of 1 is s, and that of s² is 1/s. */
void gf2n_flat_finish(gf2n_field *field, uint64_t *scratch)
{
    flat_field *ring = (flat_field *)field;
    scaled_inverse(ring, ring->unscale, field->one, scratch);
    field->sqr(field, ring->unscale, ring->unscale, scratch);
    scaled_inverse(ring, ring->unscale, ring->unscale, scratch);
}
