/*
 * Euclid's algorithm, with the half-gcd recursion for long operands. A step is
 * (a, b) ← (b, a + q·b). Quotients whose degrees sum to at most k depend only on the top 2k + 1
 * terms of a, and the matching ones of b. So those tops take the steps first, and the product of
 * their 2×2 matrices is then applied to the rest by fast multiplication.
 */
#include "gf2n/poly/division.h"

/* Two rows that take each step together. Columns S and T are the matrix of the steps so far. */
enum {
    REMAINDER,
    S,
    T,
    COLUMNS
};

typedef struct {
    poly a[COLUMNS], b[COLUMNS];
    size_t columns; /* 1 if the matrix is not wanted */
} euclid;

/* Up to this sum of degrees, single steps are faster. They cost less if they keep no matrix. */
static size_t short_run(const poly_ring *ring, const euclid *e)
{
    size_t with_matrix = ring->field->words <= 2 ? 96 : 24;
    if (ring->field->degree <= SMALL_DEGREE)
        with_matrix = ring->packed ? 2048 : 512;
    return e->columns == 1 ? 8 * with_matrix : with_matrix;
}

static void start_matrix(poly_ring *ring, euclid *e)
{
    e->columns = COLUMNS;
    gf2n_ring_add_term(ring, &e->a[S], ring->field->one, 0);
    gf2n_ring_add_term(ring, &e->b[T], ring->field->one, 0);
}

static void free_rows(poly_ring *ring, euclid *e)
{
    gf2n_ring_free_each(ring, e->a, COLUMNS);
    gf2n_ring_free_each(ring, e->b, COLUMNS);
}

/* out += a·b */
static void add_product_vartime(poly_ring *ring, poly *out, const poly *a, const poly *b)
{
    poly product = {0};
    gf2n_ring_mul(ring, &product, a, b);
    gf2n_ring_add(ring, out, &product);
    gf2n_ring_trim_vartime(ring, out);
    gf2n_ring_free(ring, &product);
}

/* Cancels a's leading terms one by one. Most quotients have only two. */
static void subtract_by_terms_vartime(poly_ring *ring, euclid *e)
{
    poly *a = &e->a[REMAINDER];
    const poly *b = &e->b[REMAINDER];
    element inverse, term;

    gf2n_ring_leading_inverse_vartime(ring, inverse, b);
    while (a->length >= b->length && ring_ok(ring)) {
        const size_t shift = a->length - b->length;
        ring_get(ring, term, a, a->length - 1);
        if (!ring->packed)
            gf2n_mul(ring->field, term, term, inverse);
        for (size_t i = 0; i < e->columns; i++) {
            gf2n_ring_add_multiple(ring, &e->a[i], term, shift, &e->b[i]);
            gf2n_ring_trim_vartime(ring, &e->a[i]);
        }
    }
}

static void step_vartime(poly_ring *ring, euclid *e)
{
    if (e->a[REMAINDER].length < e->b[REMAINDER].length + 32) {
        subtract_by_terms_vartime(ring, e);
    } else {
        poly quotient = {0};
        gf2n_ring_divide_vartime(ring, &quotient, &e->a[REMAINDER], &e->b[REMAINDER]);
        for (size_t i = S; i < e->columns; i++)
            add_product_vartime(ring, &e->a[i], &quotient, &e->b[i]);
        gf2n_ring_free(ring, &quotient);
    }
    for (size_t i = 0; i < e->columns; i++)
        poly_swap(&e->a[i], &e->b[i]);
}

/* Over GF(2), the top word decides the steps whose degrees sum to at most this. */
#define WORD_RUN 31

/* Takes them in registers, until b is shorter than `stop`, and gives their matrix by rows. */
static void steps_in_word_vartime(uint64_t m[4], uint64_t a, uint64_t b, size_t stop)
{
    uint64_t a_s = 1, a_t = 0, b_s = 0, b_t = 1;
    while (b >> (stop - 1) != 0) {
        for (const unsigned degree = top_bit(b); a >> degree != 0;) {
            const unsigned shift = top_bit(a) - degree;
            a ^= b << shift;
            a_s ^= b_s << shift;
            a_t ^= b_t << shift;
        }
        const uint64_t remainder = a, s = a_s, t = a_t;
        a = b, a_s = b_s, a_t = b_t;
        b = remainder, b_s = s, b_t = t;
    }
    m[0] = a_s, m[1] = a_t, m[2] = b_s, m[3] = b_t;
}

static void advance_by_word_vartime(poly_ring *ring, euclid *e, size_t stop)
{
    const poly *a = &e->a[REMAINDER], *b = &e->b[REMAINDER];
    const size_t shift = a->length - min_size(a->length, 64);
    uint64_t m[4];

    steps_in_word_vartime(m, bits_peek(a->words, shift, a->length - shift),
                          bits_peek(b->words, shift, b->length - shift), stop - shift);
    for (size_t i = 0; i < e->columns; i++) {
        /* The kernel takes an even number of words. */
        const size_t length = round_up(max_size(e->a[i].length, e->b[i].length) + WORD_RUN, 128);
        if (gf2n_task_spend(ring->work, 150 + length / 32) &&
            gf2n_ring_resize(ring, &e->a[i], length) && gf2n_ring_resize(ring, &e->b[i], length))
            binary_kernels_for(ring->field->cpu)
                ->apply_transition(e->a[i].words, e->b[i].words, m, length / 64);
        gf2n_ring_trim_vartime(ring, &e->a[i]);
        gf2n_ring_trim_vartime(ring, &e->b[i]);
    }
}

/* Multiplies a column by the matrix of `steps`. */
static void apply_matrix_vartime(poly_ring *ring, const euclid *steps, poly *a, poly *b)
{
    poly new_a = {0}, new_b = {0};
    add_product_vartime(ring, &new_a, &steps->a[S], a);
    add_product_vartime(ring, &new_a, &steps->a[T], b);
    add_product_vartime(ring, &new_b, &steps->b[S], a);
    add_product_vartime(ring, &new_b, &steps->b[T], b);
    gf2n_ring_move(ring, a, &new_a);
    gf2n_ring_move(ring, b, &new_b);
}

/* Moves the terms from x^shift up out of `a`; and puts such terms back. */

static void split_vartime(poly_ring *ring, poly *top, poly *a, size_t shift)
{
    gf2n_ring_slice(ring, top, a, shift, a->length - shift);
    gf2n_ring_resize(ring, a, shift);
    gf2n_ring_trim_vartime(ring, a);
}

static void join_vartime(poly_ring *ring, poly *a, const poly *top, size_t shift)
{
    gf2n_ring_add_range(ring, a, shift, top, 0, top->length);
    gf2n_ring_trim_vartime(ring, a);
}

static void advance_vartime(poly_ring *ring, euclid *e, size_t stop);

static void advance_by_tops_vartime(poly_ring *ring, euclid *e, size_t stop, size_t shift)
{
    euclid tops = {0};
    start_matrix(ring, &tops);
    split_vartime(ring, &tops.a[REMAINDER], &e->a[REMAINDER], shift);
    split_vartime(ring, &tops.b[REMAINDER], &e->b[REMAINDER], shift);
    advance_vartime(ring, &tops, stop - shift);
    for (size_t i = 0; i < e->columns; i++)
        apply_matrix_vartime(ring, &tops, &e->a[i], &e->b[i]);
    join_vartime(ring, &e->a[REMAINDER], &tops.a[REMAINDER], shift);
    join_vartime(ring, &e->b[REMAINDER], &tops.b[REMAINDER], shift);
    free_rows(ring, &tops);
}

/* Takes steps until b is shorter than `stop`. It starts no longer than a. */
static void advance_vartime(poly_ring *ring, euclid *e, size_t stop)
{
    const poly *a = &e->a[REMAINDER], *b = &e->b[REMAINDER];
    while (b->length >= stop && ring_ok(ring)) {
        const size_t k = a->length - stop;
        if (a->length > 3 * k && a->length > short_run(ring, e)) {
            advance_by_tops_vartime(ring, e, stop, a->length - (2 * k + 1));
            return;
        }
        if (k > short_run(ring, e))
            advance_vartime(ring, e, a->length - (k >> 1));
        if (b->length < stop || !ring_ok(ring))
            return;
        if (ring->packed && a->length - b->length <= WORD_RUN)
            advance_by_word_vartime(ring, e, a->length - min_size(a->length - stop, WORD_RUN));
        else
            step_vartime(ring, e);
    }
}

/* Stops with the first remainder of fewer than `stop` terms, from b on, in the row e->b. */
static void descend_vartime(poly_ring *ring, euclid *e, const poly *a, const poly *b, size_t stop)
{
    gf2n_ring_copy(ring, &e->a[REMAINDER], a);
    gf2n_ring_copy(ring, &e->b[REMAINDER], b);
    if (b->length >= stop && ring_ok(ring))
        step_vartime(ring, e);
    advance_vartime(ring, e, stop);
}

/* Leaves the monic gcd, with its cofactors, in the row e->a. */
static void run_vartime(poly_ring *ring, euclid *e, const poly *a, const poly *b)
{
    element inverse;
    descend_vartime(ring, e, a, b, 1);
    gf2n_ring_leading_inverse_vartime(ring, inverse, &e->a[REMAINDER]);
    for (size_t i = 0; i < e->columns; i++)
        gf2n_ring_scale(ring, &e->a[i], inverse);
}

void gf2n_ring_gcd_vartime(poly_ring *ring, poly *out, const poly *a, const poly *b)
{
    euclid e = {.columns = 1};
    run_vartime(ring, &e, a, b);
    gf2n_ring_move(ring, out, &e.a[REMAINDER]);
    free_rows(ring, &e);
}

/* Sparse operands often end within three steps, so those are paid for singly, before the rest. */
void gf2n_ring_paid_gcd_vartime(poly_ring *ring, poly *out, const poly *a, const poly *b)
{
    poly pair[2] = {0};
    gf2n_ring_copy(ring, &pair[0], a);
    gf2n_ring_copy(ring, &pair[1], b);
    for (size_t i = 0;
         i < 3 && pair[1].length > 0 && gf2n_ring_pay_division(ring, &pair[0], &pair[1]); i++) {
        gf2n_ring_divide_vartime(ring, NULL, &pair[0], &pair[1]);
        poly_swap(&pair[0], &pair[1]);
    }
    gf2n_task_spend(ring->work,
                    top_bit(pair[1].length + 1) * gf2n_ring_mul_price(ring, pair[1].length));
    gf2n_ring_gcd_vartime(ring, out, &pair[0], &pair[1]);
    gf2n_ring_free_each(ring, pair, 2);
}

void gf2n_ring_xgcd_vartime(poly_ring *ring, poly out[3], const poly *a, const poly *b)
{
    euclid e = {0};
    start_matrix(ring, &e);
    run_vartime(ring, &e, a, b);
    for (size_t i = 0; i < COLUMNS; i++)
        gf2n_ring_move(ring, &out[i], &e.a[i]);
    free_rows(ring, &e);
}

void gf2n_ring_euclid_vartime(poly_ring *ring, poly out[3], const poly *a, const poly *b,
                              size_t degree)
{
    euclid e = {0};
    start_matrix(ring, &e);
    descend_vartime(ring, &e, a, b, min_size(degree, b->length) + 1);
    for (size_t i = 0; i < COLUMNS; i++)
        gf2n_ring_move(ring, &out[i], &e.b[i]);
    free_rows(ring, &e);
}
