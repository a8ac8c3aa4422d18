/*
 * An extension of degree two, x² = t₁·x + t₀, in closed form. Deep towers consist of these, so
 * a product by t₁ or t₀ matters. They are public and mostly 0, 1 or c·x, and are branched on.
 */
#include "base/bytes.h"
#include "gf2n/field/extension.h"

typedef struct {
    extension_field extension;
    element over_t1;
    uint64_t own_price; /* of quadratic_mul */
} quadratic_field;

/* The two coefficients of an element, in scratch. */
typedef struct {
    uint64_t *low, *high;
} pair;

static void quadratic_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                          const uint64_t *b, uint64_t *scratch);

static pair take_pair(const gf2n_field *field, uint64_t **scratch)
{
    const size_t words = modulus_of(field)->base->words;
    *scratch += 2 * words;
    return (pair){*scratch - 2 * words, *scratch - words};
}

static pair split(const gf2n_field *field, const uint64_t *a, uint64_t **scratch)
{
    const pair halves = take_pair(field, scratch);
    bits_extract(halves.low, a, 0, modulus_of(field)->width);
    bits_extract(halves.high, a, modulus_of(field)->width, modulus_of(field)->width);
    return halves;
}

static void join(const gf2n_field *field, uint64_t *out, pair halves)
{
    const size_t width = modulus_of(field)->width;
    if (field->words == 1) {
        *out = *halves.low | *halves.high << width;
        return;
    }
    words_clear(out, field->words);
    words_copy(out, halves.low, words_for(width));
    gf2n_bits_add(out, width, halves.high, 0, width);
}

static void add_times_constant(const gf2n_field *field, uint64_t *out, const uint64_t *constant,
                               const uint64_t *a, uint64_t *scratch);

/* sum += top·x² */
static void add_reduced(const gf2n_field *field, pair sum, const uint64_t *top, uint64_t *scratch)
{
    const pair tail = split(field, modulus_of(field)->tail, &scratch);
    add_times_constant(modulus_of(field)->base, sum.low, tail.low, top, scratch);
    add_times_constant(modulus_of(field)->base, sum.high, tail.high, top, scratch);
}

/* constant·a, if the constant is c or c·x with c in the base. Otherwise it returns false. */
static bool times_monomial(const gf2n_field *field, uint64_t *out, const uint64_t *constant,
                           const uint64_t *a, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair c = split(field, constant, &scratch);
    const bool has_x = !field_is_zero_vartime(base, c.high);
    if (has_x && !field_is_zero_vartime(base, c.low))
        return false;

    const pair x = split(field, a, &scratch), product = take_pair(field, &scratch);
    words_clear(product.low, 2 * base->words);
    if (has_x) {
        add_times_constant(base, product.high, c.high, x.low, scratch);
        add_times_constant(base, c.low, c.high, x.high, scratch);
        add_reduced(field, product, c.low, scratch);
    } else {
        add_times_constant(base, product.low, c.low, x.low, scratch);
        add_times_constant(base, product.high, c.low, x.high, scratch);
    }
    join(field, out, product);
    return true;
}

/* out += constant·a, in a time that depends on the constant. */
static void add_times_constant(const gf2n_field *field, uint64_t *out, const uint64_t *constant,
                               const uint64_t *a, uint64_t *scratch)
{
    uint64_t *product = scratch;
    scratch += field->words;

    if (field_equal_vartime(field, constant, field->one)) {
        words_add(out, a, field->words);
        return;
    }
    if (field->mul != quadratic_mul || !times_monomial(field, product, constant, a, scratch))
        field->mul(field, product, constant, a, scratch);
    words_add(out, product, field->words);
}

/* Karatsuba: a₀b₀ + ((a₀ + a₁)(b₀ + b₁) + a₀b₀ + a₁b₁)·x + a₁b₁·x² */
static void quadratic_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                          const uint64_t *b, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair x = split(field, a, &scratch), y = split(field, b, &scratch);
    const pair product = take_pair(field, &scratch);
    uint64_t *top = x.high;

    base->mul(base, product.low, x.low, y.low, scratch);
    words_add(x.low, x.high, base->words);
    words_add(y.low, y.high, base->words);
    base->mul(base, product.high, x.low, y.low, scratch);
    base->mul(base, top, x.high, y.high, scratch);
    words_add(product.high, product.low, base->words);
    words_add(product.high, top, base->words);
    add_reduced(field, product, top, scratch);
    join(field, out, product);
}

/* (a₀ + a₁x)² = a₀² + a₁²·x² */
static void quadratic_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                          uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair x = split(field, a, &scratch), square = take_pair(field, &scratch);

    base->sqr(base, square.low, x.low, scratch);
    base->sqr(base, x.high, x.high, scratch);
    words_clear(square.high, base->words);
    add_reduced(field, square, x.high, scratch);
    join(field, out, square);
}

/* The conjugate of a₀ + a₁x is (a₀ + t₁a₁) + a₁x, and the norm is a₀(a₀ + t₁a₁) + t₀a₁². */
static void quadratic_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                          uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair x = split(field, a, &scratch), conjugate = split(field, a, &scratch);
    const pair tail = split(field, modulus_of(field)->tail, &scratch);
    uint64_t *norm = x.low;

    add_times_constant(base, conjugate.low, tail.high, x.high, scratch);
    base->mul(base, norm, x.low, conjugate.low, scratch);
    base->sqr(base, x.high, x.high, scratch);
    add_times_constant(base, norm, tail.low, x.high, scratch);
    base->inv(base, norm, norm, scratch);
    base->mul(base, conjugate.low, conjugate.low, norm, scratch);
    base->mul(base, conjugate.high, conjugate.high, norm, scratch);
    join(field, out, conjugate);
}

/*
 * (r₀ + r₁x)² + r₀ + r₁x = a₀ + a₁x is two equations in the base:
 *
 *     (t₁r₁)² + t₁r₁ = t₁a₁      and      r₀² + r₀ = a₀ + t₀r₁²
 *
 * The first has two roots, whose r₁ differ by 1/t₁. As t₀/t₁² has trace one, just one of them lets
 * the second be solved.
 */
static void quadratic_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair r = split(field, a, &scratch), shift = take_pair(field, &scratch);
    const pair tail = split(field, modulus_of(field)->tail, &scratch);

    base->mul(base, r.high, r.high, tail.high, scratch);
    base->solve(base, r.high, r.high, scratch);
    words_copy(shift.high, ((const quadratic_field *)field)->over_t1, base->words);
    base->mul(base, r.high, r.high, shift.high, scratch);
    base->sqr(base, shift.low, r.high, scratch);
    add_times_constant(base, r.low, tail.low, shift.low, scratch);

    words_keep_if(shift.high, ct_mask_bit(base->trace(base, r.low, scratch)), base->words);
    words_add(r.high, shift.high, base->words);
    base->sqr(base, shift.low, shift.high, scratch);
    add_times_constant(base, r.low, tail.low, shift.low, scratch);
    base->solve(base, r.low, r.low, scratch);
    join(field, out, r);
}

/* The price of add_times_constant, by the same cases. */
static uint64_t constant_price_vartime(const gf2n_field *field, const uint64_t *constant,
                                       uint64_t *scratch)
{
    if (field_equal_vartime(field, constant, field->one))
        return 2 + field->words;
    if (field->kind != FIELD_TOWER || modulus_of(field)->length != 2 ||
        field->mul_price != ((const quadratic_field *)field)->own_price)
        return field->mul_price;

    const gf2n_field *base = modulus_of(field)->base;
    const pair c = split(field, constant, &scratch);
    const pair tail = split(field, modulus_of(field)->tail, &scratch);
    if (field_is_zero_vartime(base, c.high))
        return 20 + 2 * constant_price_vartime(base, c.low, scratch);
    if (!field_is_zero_vartime(base, c.low))
        return field->mul_price;
    return 20 + 2 * constant_price_vartime(base, c.high, scratch) +
           constant_price_vartime(base, tail.low, scratch) +
           constant_price_vartime(base, tail.high, scratch);
}

extension_field *gf2n_quadratic_new(task *work, const gf2n_field *base)
{
    return gf2n_field_new(work, sizeof(quadratic_field), FIELD_TOWER, 2 * base->degree, base);
}

void gf2n_quadratic_set_tail_vartime(gf2n_field *ring, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(ring)->base;
    const pair tail = split(ring, modulus_of(ring)->tail, &scratch);
    const uint64_t shared_price = 20 + 4 * ring->words +
                                  constant_price_vartime(base, tail.low, scratch) +
                                  constant_price_vartime(base, tail.high, scratch);
    ring->mul = quadratic_mul;
    ring->sqr = quadratic_sqr;
    ring->inv = quadratic_inv;
    ring->mul_price = ((quadratic_field *)ring)->own_price = shared_price + 3 * base->mul_price;
    ring->sqr_price = shared_price + 2 * base->sqr_price;
    ring->mul_scratch_words = 9 * base->words + base->mul_scratch_words;
    ring->scratch_words =
        max_size(2 * ring->words + ring->mul_scratch_words, 7 * base->words + base->scratch_words);
}

void gf2n_quadratic_finish(gf2n_field *field, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const pair tail = split(field, modulus_of(field)->tail, &scratch);
    base->inv(base, ((quadratic_field *)field)->over_t1, tail.high, scratch);
    field->solve = quadratic_solve;
}
