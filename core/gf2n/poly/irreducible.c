/*
 * Over GF(q), x^(q^k) + x is the product of the irreducible polynomials whose degree divides k.
 * Ben-Or's test takes gcds with it for each k up to half the degree d, and so stops early on most
 * polynomials. Rabin's needs only the k that divide d, and that x^(q^d) = x. We begin with the
 * first and, over GF(2), where a square is far cheaper than a product, end with the second.
 */
#include "gf2n/binary/divsteps.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/poly/split.h"

/* Over GF(2) the sieve finds most factors of lower degree than this. */
#define FIRST_BINARY_GCD 16

/*
 * Every irreducible polynomial of degree k but x divides x^(2^k − 1) + 1. Modulo that, f is the sum
 * of its pieces of 2^k − 1 bits, so a gcd of that short length finds its factors of degree k.
 */
static bool passes_sieve_vartime(task *work, const gf2n_field *ring, const uint64_t *tail)
{
    const size_t n = ring->degree;
    const element one = {1};
    element folded;

    for (size_t period = 15; 4 * period < n; period = 2 * period + 1) {
        if (!gf2n_task_spend(work, gf2n_binary_gcd_price(period) + 4 * (n / period) + ring->words))
            return false;
        words_clear(folded, words_for(period));
        bit_flip(folded, n % period);
        for (size_t at = 0; at < n; at += period)
            gf2n_bits_add(folded, 0, tail, at, min_size(period, n - at));
        if (!gf2n_binary_coprime_vartime(ring->cpu, period, one, folded, work->scratch))
            return false;
    }
    return true;
}

static bool tower_coprime_vartime(task *work, const modulus *f, const uint64_t *value)
{
    const uint64_t mark = work->allocations;
    poly_ring ring;
    poly a = {0}, b = {0};

    gf2n_ring_init(&ring, work, f->base, RING_PUBLIC);
    gf2n_ring_import_modulus(&ring, &a, f);
    gf2n_ring_import_packed(&ring, &b, value, f->length);
    gf2n_ring_gcd_vartime(&ring, &a, &a, &b);
    gf2n_task_release_since(work, mark);
    return a.length == 1 && !task_failed(work);
}

static uint64_t inverse_price(const gf2n_field *field)
{
    if (field->kind == FIELD_FLAT)
        return 2 * gf2n_binary_gcd_price(field->degree);
    if (field->kind != FIELD_TOWER)
        return field->mul_price + inverse_price(field->below);
    const uint64_t squares = modulus_of(field)->length == 2 ? 0 : field->degree;
    return squares * field->sqr_price + 2 * top_bit(modulus_of(field)->length) * field->mul_price +
           inverse_price(modulus_of(field)->base);
}

static bool coprime_vartime(task *work, const gf2n_field *ring, const uint64_t *value)
{
    const modulus *f = modulus_of(ring);
    if (f->width == 1)
        return gf2n_task_spend(work, gf2n_binary_gcd_price(f->length)) &&
               gf2n_binary_coprime_vartime(ring->cpu, f->length, f->tail, value, work->scratch);
    const uint64_t step =
        inverse_price(f->base) + 2 * gf2n_items_mul_add_price(f->base, f->length >> 1);
    return gf2n_task_spend(work, f->length * step) && tower_coprime_vartime(work, f, value);
}

/* x² + t₁x + t₀ has a root if t₁ = 0, or if r² + r = t₀/t₁² has one. */
static bool quadratic_is_irreducible_vartime(task *work, const gf2n_field *ring)
{
    const gf2n_field *base = modulus_of(ring)->base;
    uint64_t *t0 = work->scratch, *t1 = t0 + base->words, *rest = t1 + base->words;
    if (!gf2n_task_spend(work, inverse_price(base) + 4 * base->mul_price))
        return false;

    bits_extract(t0, modulus_of(ring)->tail, 0, base->degree);
    bits_extract(t1, modulus_of(ring)->tail, base->degree, base->degree);
    base->inv(base, t1, t1, rest);
    base->sqr(base, t1, t1, rest);
    base->mul(base, t0, t0, t1, rest);
    return base->trace(base, t0, rest) == 1;
}

/*
 * Multiplies together the x^(q^k) + x, for every k up to `ben_or_steps` and beyond that for the k
 * that divide d, and takes the product's gcd with the modulus each time that k has doubled.
 */
static bool has_no_factor_vartime(task *work, const gf2n_field *ring, size_t ben_or_steps)
{
    const size_t d = modulus_of(ring)->length, half = d / 2, last = ben_or_steps >= half ? half : d;
    const size_t first_gcd = ring->kind == FIELD_FLAT ? FIRST_BINARY_GCD : 1;
    const uint64_t power_price = modulus_of(ring)->width * ring->sqr_price;
    element x, power, difference, product;

    if (!gf2n_task_can_afford(work,
                              last * power_price + min_size(ben_or_steps, half) * ring->mul_price))
        return false;
    gf2n_extension_x(ring, x);
    gf2n_extension_x(ring, power);
    gf2n_one(ring, product);
    for (size_t k = 1; k <= last; k++) {
        const bool counts = k <= half && (k <= ben_or_steps || d % k == 0);
        if (!gf2n_task_spend(work, power_price + (counts ? ring->mul_price : 0)))
            return false;
        gf2n_field_frobenius(ring, power, power, modulus_of(ring)->width, work->scratch);
        if (counts) {
            words_copy(difference, power, ring->words);
            words_add(difference, x, ring->words);
            ring->mul(ring, product, product, difference, work->scratch);
        }
        const bool doubled = k >= first_gcd && k <= ben_or_steps && (k & (k - 1)) == 0;
        if ((doubled || k == half) && !coprime_vartime(work, ring, product))
            return false;
    }
    return last == half || field_equal_vartime(ring, power, x);
}

bool gf2n_extension_try_vartime(task *work, gf2n_field *ring, const uint64_t *tail,
                                bool likely_reducible)
{
    const size_t length = modulus_of(ring)->length;
    const bool is_flat = ring->kind == FIELD_FLAT;

    if (is_flat && length > 1 && ((tail[0] & 1) == 0 || !passes_sieve_vartime(work, ring, tail)))
        return false;
    if (!gf2n_extension_set_tail_vartime(work, ring, tail) ||
        !gf2n_task_spend(work, 4 * ring->mul_price + 200))
        return false;
    if (length == 1)
        return true;
    if (is_flat)
        return has_no_factor_vartime(work, ring,
                                     FIRST_BINARY_GCD + (likely_reducible ? length / 8 : 0));
    return length == 2 ? quadratic_is_irreducible_vartime(work, ring)
                       : has_no_factor_vartime(work, ring, length);
}

bool gf2n_extension_check_vartime(task *work, gf2n_field *ring, const uint64_t *tail)
{
    if (gf2n_extension_try_vartime(work, ring, tail, false))
        return true;
    if (ring->kind == FIELD_FLAT)
        return task_fail(work, GF2N_ERROR_REDUCIBLE,
                         "the modulus of degree %zu is reducible over GF(2)", ring->degree);
    return task_fail(work, GF2N_ERROR_REDUCIBLE,
                     "the modulus of degree %zu is reducible over GF(2^%zu)",
                     modulus_of(ring)->length, modulus_of(ring)->width);
}

static bool check_array_vartime(task *work, const gf2n_field *base, const void *coefficients,
                                size_t degree)
{
    element tail;
    if (degree == 0 || degree > GF2N_MAX_DEGREE / base->degree)
        return task_fail(work, GF2N_ERROR_LIMIT, "the degree is %zu; it must be from 1 to %zu",
                         degree, GF2N_MAX_DEGREE / base->degree);
    if (!is_given(coefficients, "the array of coefficients", &work->error))
        return false;
    const size_t i = gf2n_items_find_too_large(base, coefficients, degree);
    if (i < degree)
        return task_fail(work, GF2N_ERROR_RANGE,
                         "coefficient %zu is too large for its base, GF(2^%zu)", i, base->degree);
    if (degree == 1)
        return true;
    items_pack(base, tail, coefficients, degree);
    gf2n_field *ring = gf2n_extension_new(work, base, degree);
    return ring != NULL && gf2n_extension_check_vartime(work, ring, tail);
}

bool gf2n_is_irreducible_vartime(const gf2n_field *base, const void *coefficients, size_t degree,
                                 gf2n_error *error)
{
    task work;
    if (gf2n_task_begin_in(&work, base, "this test") && gf2n_task_add_scratch(&work))
        check_array_vartime(&work, base, coefficients, degree);
    return gf2n_task_end(&work, error);
}
