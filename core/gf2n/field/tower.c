/* An extension of degree three or more over a base larger than GF(2). */
#include "gf2n/field/items.h"
#include "gf2n/field/kronecker.h"

/* The modulus, in the forms that the two reductions read. */
typedef struct {
    void *tail_items; /* the tail as an array over the base */
    size_t tail_length, term_count;
    uint16_t *exponents; /* of the terms that are not zero */
    bool by_rows;
} tower_reducer;

typedef struct {
    extension_field extension;
    tower_reducer reducer;
    kronecker_plan kronecker;
} tower_field;

static const tower_reducer *reducer_of(const gf2n_field *field)
{
    ASSERT(field->kind == FIELD_TOWER && modulus_of(field)->length != 2);
    return &((const tower_field *)field)->reducer;
}

/* Karatsuba's product over the base */

/* Whether a schoolbook product, one row at a time, is faster than splitting again. */
static bool is_leaf(const gf2n_field *base, size_t count)
{
    if (base->degree <= SMALL_DEGREE)
        return count <= 8 * items_vector_bytes(base);
    return count <= (base->kind == FIELD_FLAT && base->words <= 2 ? 4 : 1);
}

static void multiply_by_rows(const gf2n_field *base, void *out, const void *a, const void *b,
                             size_t count, uint64_t *scratch)
{
    items_clear(base, out, 2 * count);
    for (size_t i = 0; i < count; i++) {
        item_get(base, scratch, a, i);
        gf2n_items_scale(base, item_at(base, out, i), scratch, b, count, true,
                         scratch + base->words);
    }
}

/* The sum of the `low` first items of `in` and the `high` that follow. */
static void add_halves(const gf2n_field *base, void *out, const void *in, size_t low, size_t high)
{
    memcpy(out, in, low * item_bytes(base));
    items_add(base, out, item_at(base, in, low), high);
}

/* Writes 2·count items, of which the last is zero. */
static void multiply(const gf2n_field *base, void *out, const void *a, const void *b, size_t count,
                     uint64_t *scratch)
{
    if (is_leaf(base, count)) {
        multiply_by_rows(base, out, a, b, count, scratch);
        return;
    }
    const size_t high = count >> 1, low = count - high;
    void *middle = scratch, *upper = item_at(base, out, 2 * low);
    scratch += items_words(base, 2 * low);

    /* `out` is free for now, so it holds the two sums. */
    add_halves(base, out, a, low, high);
    add_halves(base, item_at(base, out, low), b, low, high);
    multiply(base, middle, out, item_at(base, out, low), low, scratch);
    multiply(base, out, a, b, low, scratch);
    multiply(base, upper, item_at(base, a, low), item_at(base, b, low), high, scratch);
    items_add(base, middle, out, 2 * low);
    items_add(base, middle, upper, 2 * high);
    items_add(base, item_at(base, out, low), middle, 2 * low);
}

static size_t multiply_scratch_words(const gf2n_field *base, size_t count)
{
    const size_t low = (count + 1) >> 1;
    if (count == 1)
        return 3 * base->words + base->mul_scratch_words;
    return items_words(base, 2 * low) + multiply_scratch_words(base, low);
}

static uint64_t multiply_price(const gf2n_field *base, size_t count)
{
    const bool is_short_flat = base->kind == FIELD_FLAT && base->words <= 2;
    if (count <= (base->degree <= 16 ? 256 : is_short_flat ? 4 : 1))
        return count * gf2n_items_mul_add_price(base, count);
    return 3 * multiply_price(base, (count + 1) >> 1) + 4 * items_words(base, count) + 20;
}

/* Reduction, from the top down */

/* For dense moduli: c·x^(length+i) ≡ c·x^i·tail, for one coefficient c at a time. */
static void reduce_by_rows(const gf2n_field *field, void *wide, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const size_t length = modulus_of(field)->length;
    for (size_t i = length - 1; i-- > 0;) {
        item_get(base, scratch, wide, length + i);
        gf2n_items_scale(base, item_at(base, wide, i), scratch, reducer_of(field)->tail_items,
                         reducer_of(field)->tail_length, true, scratch + base->words);
    }
}

/*
 * For sparse moduli: the same for `gap` coefficients at once, one term of the tail at a time. With
 * gap = length − deg(tail), what is added lies wholly below those coefficients.
 */
static void reduce_by_terms(const gf2n_field *field, void *wide, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const tower_reducer *reducer = reducer_of(field);
    const size_t length = modulus_of(field)->length, gap = length + 1 - reducer->tail_length;

    for (size_t left = length - 1; left > 0;) {
        const size_t count = min_size(left, gap);
        left -= count;
        const void *run = item_at(base, wide, length + left);
        for (size_t i = 0; i < reducer->term_count; i++) {
            void *target = item_at(base, wide, left + reducer->exponents[i]);
            item_get(base, scratch, reducer->tail_items, reducer->exponents[i]);
            if (field_equal_vartime(base, scratch, base->one))
                items_add(base, target, run, count);
            else
                gf2n_items_scale(base, target, scratch, run, count, true, scratch + base->words);
        }
    }
}

static void reduce(const gf2n_field *field, uint64_t *out, void *wide, uint64_t *scratch)
{
    if (reducer_of(field)->by_rows)
        reduce_by_rows(field, wide, scratch);
    else
        reduce_by_terms(field, wide, scratch);
    items_pack(modulus_of(field)->base, out, wide, modulus_of(field)->length);
}

/* The operations */

static void tower_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const size_t length = modulus_of(field)->length, size = items_words(base, length);
    uint64_t *wide = scratch, *a_items = wide + 2 * size, *b_items = a_items + size;

    items_unpack(base, a_items, a, length);
    items_unpack(base, b_items, b, length);
    multiply(base, wide, a_items, b_items, length, b_items + size);
    reduce(field, out, wide, a_items);
}

static void tower_mul_by_kronecker(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                   const uint64_t *b, uint64_t *scratch)
{
    const modulus *f = modulus_of(field);
    uint64_t *wide = scratch, *rest = wide + items_words(f->base, 2 * f->length);

    gf2n_kronecker_mul(&((const tower_field *)field)->kronecker, f, wide, a, b, rest);
    reduce(field, out, wide, rest);
}

static void tower_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a, uint64_t *scratch)
{
    const gf2n_field *base = modulus_of(field)->base;
    const size_t length = modulus_of(field)->length, size = items_words(base, length);
    uint64_t *wide = scratch, *items = wide + 2 * size, *rest = items + size;

    items_unpack(base, items, a, length);
    gf2n_items_square(base, items, length, rest);
    gf2n_items_spread(base, wide, items, length);
    reduce(field, out, wide, items);
}

/* Set-up */

extension_field *gf2n_tower_new(task *work, const gf2n_field *base, size_t length)
{
    tower_field *tower =
        gf2n_field_new(work, sizeof *tower, FIELD_TOWER, length * base->degree, base);
    if (tower == NULL)
        return NULL;
    tower->reducer.tail_items = gf2n_task_keep(gf2n_task_allocate(work, length, item_bytes(base)));
    tower->reducer.exponents = gf2n_task_keep(gf2n_task_allocate(work, length, sizeof(uint16_t)));
    if (kronecker_suits(base, length))
        gf2n_kronecker_init(work, &tower->kronecker, base->degree, length);
    return task_failed(work) ? NULL : &tower->extension;
}

/* Lists the tail's terms, picks the faster reduction, and returns the price. */
static uint64_t plan_reduction_vartime(gf2n_field *ring)
{
    const gf2n_field *base = modulus_of(ring)->base;
    const size_t length = modulus_of(ring)->length;
    tower_reducer *reducer = &((tower_field *)ring)->reducer;
    size_t products = 0;
    element coefficient = {0};

    items_unpack(base, reducer->tail_items, modulus_of(ring)->tail, length);
    reducer->term_count = 0;
    reducer->tail_length = 1;
    for (size_t i = 0; i < length; i++) {
        item_get(base, coefficient, reducer->tail_items, i);
        if (field_is_zero_vartime(base, coefficient))
            continue;
        reducer->exponents[reducer->term_count++] = (uint16_t)i;
        reducer->tail_length = i + 1;
        products += !field_equal_vartime(base, coefficient, base->one);
    }
    const size_t gap = length + 1 - reducer->tail_length;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a tail is no longer than `length`. */
    const size_t runs = (length + gap - 2) / gap;
    const uint64_t by_rows = (length - 1) * gf2n_items_mul_add_price(base, reducer->tail_length);
    const uint64_t by_terms = runs * (products * gf2n_items_mul_add_price(base, gap) +
                                      reducer->term_count * (8 + items_words(base, gap)));
    reducer->by_rows = by_rows < by_terms;
    return price_min(by_rows, by_terms);
}

void gf2n_tower_set_tail_vartime(gf2n_field *ring)
{
    const gf2n_field *base = modulus_of(ring)->base;
    const size_t length = modulus_of(ring)->length;
    const uint64_t shared_price = plan_reduction_vartime(ring) + 4 * length * base->words + 20;

    ring->mul = tower_mul;
    ring->sqr = tower_sqr;
    ring->inv = gf2n_tower_inv;
    ring->mul_depth = WIPE_FIELD;

    ring->mul_price = shared_price + multiply_price(base, length);
    ring->sqr_price = shared_price + (base->degree <= SMALL_DEGREE ? 40 : length * base->sqr_price);
    ring->mul_scratch_words = 4 * items_words(base, length) + multiply_scratch_words(base, length);

    const kronecker_plan *plan = &((tower_field *)ring)->kronecker;
    const modulus *f = modulus_of(ring);
    const uint64_t price =
        kronecker_suits(base, length) ? shared_price + gf2n_kronecker_price(f) : UINT64_MAX;
    /* That price overstates its time by a fifth or so, as measured over a base of 128 bits. */
    if (price < ring->mul_price + ring->mul_price / 4) {
        ring->mul = tower_mul_by_kronecker;
        if (base->depth == WIPE_SHORT && ring->words <= UNROLLED_WORDS)
            ring->mul_depth = WIPE_LANES;
        ring->mul_scratch_words =
            max_size(ring->mul_scratch_words,
                     items_words(base, 2 * length) + gf2n_kronecker_scratch_words(plan, f));
    }
    ring->mul_price = price_min(ring->mul_price, price);
    ring->scratch_words =
        max_size(2 * ring->words + ring->mul_scratch_words, gf2n_tower_inverse_scratch_words(f));
}
