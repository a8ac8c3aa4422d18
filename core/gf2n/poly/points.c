/*
 * Evaluation and interpolation, by a tree of products. Each node has M = ∏(x + p) over its points.
 * A polynomial has the same values there as its remainder modulo M, so evaluation takes remainders
 * on the way down. Lagrange's formula,
 *
 *     a = Σ w_i·M/(x + p_i),   with w_i = a(p_i)/M′(p_i),
 *
 * is summed on the way up: a node's sum is left·M_right + right·M_left. The leaves work on all
 * their points at once, as arrays.
 */
#include "gf2n/poly/division.h"

#define LEAF_POINTS_LOG 6
#define LEAF_POINTS ((size_t)1 << LEAF_POINTS_LOG)

/* Horner's rule takes this many points at a time, so that they stay in the cache. */
#define HORNER_POINTS ((size_t)1024)

/* The longest polynomial for which Horner's rule, on many points, is faster than a tree. */
static size_t horner_length(const poly_ring *ring)
{
    if (ring->field->degree <= SMALL_DEGREE)
        return 512;
    return ring->field->words <= 2 ? 256 : 128;
}

/* A run of points. In a tree the root is 1, and the halves of node i are 2i and 2i + 1. */
typedef struct {
    size_t index, first, count;
} node;

typedef struct {
    const poly *points;
    poly *products; /* M, by index */
    size_t size;
} tree;

static node left_of(node n)
{
    return (node){2 * n.index, n.first, n.count >> 1};
}

static node right_of(node n)
{
    return (node){2 * n.index + 1, n.first + (n.count >> 1), n.count - (n.count >> 1)};
}

/* a ← a·(x + root) */
static void mul_linear(poly_ring *ring, poly *a, const uint64_t *root, poly *spare)
{
    gf2n_ring_resize(ring, spare, 0);
    gf2n_ring_add_range(ring, spare, 1, a, 0, a->length);
    gf2n_ring_add_multiple(ring, spare, root, 0, a);
    poly_swap(a, spare);
}

/* A leaf's M, and if `weights` is not NULL its Lagrange sum, both by one point after another. */
static NEVER_INLINE void expand_leaf(poly_ring *ring, poly *product, poly *sum, const poly *points,
                                     const poly *weights, node leaf)
{
    element item;
    poly spare = {0};

    gf2n_ring_add_term(ring, product, ring->field->one, 0);
    for (size_t i = leaf.first; i < leaf.first + leaf.count && ring_ok(ring); i++) {
        if (weights != NULL) {
            ring_get(ring, item, points, i);
            mul_linear(ring, sum, item, &spare);
            ring_get(ring, item, weights, i);
            gf2n_ring_add_multiple(ring, sum, item, 0, product);
        }
        ring_get(ring, item, points, i);
        mul_linear(ring, product, item, &spare);
    }
    gf2n_ring_free(ring, &spare);
}

static void multiply_up(poly_ring *ring, const tree *t, node n)
{
    ASSERT(n.index < t->size);
    if (n.count <= LEAF_POINTS) {
        expand_leaf(ring, &t->products[n.index], NULL, t->points, NULL, n);
        return;
    }
    multiply_up(ring, t, left_of(n));
    multiply_up(ring, t, right_of(n));
    gf2n_ring_mul(ring, &t->products[n.index], &t->products[2 * n.index],
                  &t->products[2 * n.index + 1]);
}

static bool build_tree(poly_ring *ring, tree *t, const poly *points, node root)
{
    *t = (tree){.points = points, .size = 4 * ((root.count >> LEAF_POINTS_LOG) + 1)};
    t->products = gf2n_task_allocate(ring->work, t->size, sizeof *t->products);
    if (t->products != NULL)
        multiply_up(ring, t, root);
    return ring_ok(ring);
}

static void free_tree(poly_ring *ring, tree *t)
{
    if (t->products != NULL)
        gf2n_ring_free_each(ring, t->products, t->size);
    gf2n_task_release(ring->work, t->products);
}

/* Evaluation */

static void add_to_each(const gf2n_field *field, void *items, const void *item, size_t count)
{
    if (field->degree <= 8) {
        const uint8_t value = *(const uint8_t *)item;
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)items)[i] ^= value;
    } else if (field->degree <= SMALL_DEGREE) {
        const uint16_t value = *(const two_byte_item *)item;
        for (size_t i = 0; i < count; i++)
            ((two_byte_item *)items)[i] ^= value;
    } else {
        for (size_t i = 0; i < count; i++)
            words_add((uint64_t *)items + i * field->words, item, field->words);
    }
}

/* The run's values start as zeros. */
static void horner(poly_ring *ring, poly *values, const poly *a, const poly *points, node run)
{
    if (!ring_ok(ring))
        return;
    void *sums = ring_item(ring, values, run.first);
    for (size_t i = a->length; i-- > 0;) {
        add_to_each(ring->field, sums, ring_item(ring, a, i), run.count);
        if (i > 0)
            gf2n_array_mul(ring->field, sums, sums, ring_item(ring, points, run.first), run.count);
    }
}

static void reduce_down(poly_ring *ring, poly *values, const poly *a, const tree *t, node n)
{
    poly rest = {0};
    divisor d = {0};

    gf2n_ring_copy(ring, &rest, a);
    if (a->length > n.count) {
        gf2n_divisor_set(ring, &d, &t->products[n.index], a->length - n.count);
        gf2n_divisor_reduce(ring, &d, NULL, &rest);
        gf2n_divisor_free(ring, &d);
    }
    if (n.count <= horner_length(ring)) {
        horner(ring, values, &rest, t->points, n);
    } else {
        reduce_down(ring, values, &rest, t, left_of(n));
        reduce_down(ring, values, &rest, t, right_of(n));
    }
    gf2n_ring_free(ring, &rest);
}

/* A tree gains nothing from more points than the polynomial has terms, so they come in runs. */
void gf2n_ring_evaluate(poly_ring *ring, poly *values, const poly *a, const poly *points)
{
    const bool is_short = a->length <= horner_length(ring);
    const size_t step = is_short ? HORNER_POINTS : a->length;
    poly results = {0};

    gf2n_ring_resize(ring, &results, points->length);
    for (size_t at = 0; at < points->length && ring_ok(ring); at += step) {
        const node run = {1, at, min_size(step, points->length - at)};
        tree t = {0};
        if (is_short)
            horner(ring, &results, a, points, run);
        else if (build_tree(ring, &t, points, run))
            reduce_down(ring, &results, a, &t, run);
        free_tree(ring, &t);
    }
    gf2n_ring_move(ring, values, &results);
}

static WIPED void eval(const gf2n_field *field, uint64_t *out, const gf2n_poly *a,
                       const uint64_t *point, uint64_t *sum)
{
    uint64_t *coefficient = sum + field->words;

    words_clear(sum, field->words);
    for (size_t i = a->length; i-- > 0;) {
        field->mul(field, sum, sum, point, coefficient + field->words);
        item_get(field, coefficient, a->coefficients, i);
        words_add(sum, coefficient, field->words);
    }
    words_copy(out, sum, field->words);
}

void gf2n_poly_eval(const gf2n_field *field, uint64_t *out, const gf2n_poly *a,
                    const uint64_t *point)
{
    CALL_AND_WIPE(field->cpu, field->depth, 2 * field->words + field->mul_scratch_words,
                  eval(field, out, a, point, scratch));
}

static WIPED bool eval_array(const gf2n_field *field, void *out, const gf2n_poly *a,
                             const void *points, size_t count, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly f = {0}, values = {0};

    gf2n_ring_begin(&ring, &work, field, RING_SECRET_ITEMS);
    gf2n_ring_import(&ring, &f, a);
    gf2n_ring_import_array(&ring, &values, points, count, "point");
    gf2n_ring_evaluate(&ring, &values, &f, &values);
    gf2n_ring_to_array(&ring, &values);
    if (ring_ok(&ring) && count > 0)
        memcpy(out, values.words, count * item_bytes(field));
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_eval_array(const gf2n_field *field, void *values, const gf2n_poly *a,
                          const void *points, size_t count, gf2n_error *error)
{
    RETURN_WIPED(field, WIPE_LONG, count > 0 ? values : "", error,
                 eval_array(field, values, a, points, count, error));
}

/* Interpolation */

/* M′(p_i) is the product of the p_i + p_j, so it is zero just if another point equals p_i. */
static bool check_distinct(poly_ring *ring, const poly *derivatives)
{
    uint64_t repeated = 0;
    for (size_t i = 0; i < derivatives->length; i++)
        repeated |= item_mask_zero(ring->field, derivatives->words, i);
    CT_DECLASSIFY(&repeated, sizeof repeated, "the result tells whether the points are distinct");
    return repeated == 0 || task_fail(ring->work, GF2N_ERROR_RANGE, "two of the points are equal");
}

/* Turns the values into Lagrange's weights. */
static void divide_by_derivative(poly_ring *ring, poly *values, const tree *t, node root)
{
    poly derivative = {0}, at_points = {0};

    gf2n_ring_derivative(ring, &derivative, &t->products[root.index]);
    gf2n_ring_resize(ring, &at_points, root.count);
    reduce_down(ring, &at_points, &derivative, t, root);
    if (ring_ok(ring) && check_distinct(ring, &at_points)) {
        gf2n_array_inv(ring->field, derivative.words, at_points.words, root.count);
        gf2n_array_mul(ring->field, values->words, values->words, derivative.words, root.count);
    }
    gf2n_ring_free(ring, &derivative);
    gf2n_ring_free(ring, &at_points);
}

static void sum_up(poly_ring *ring, poly *sum, const poly *weights, const tree *t, node n)
{
    poly other = {0};
    if (n.count <= LEAF_POINTS) {
        expand_leaf(ring, &other, sum, t->points, weights, n);
    } else {
        sum_up(ring, sum, weights, t, left_of(n));
        sum_up(ring, &other, weights, t, right_of(n));
        gf2n_ring_mul(ring, sum, sum, &t->products[2 * n.index + 1]);
        gf2n_ring_mul(ring, &other, &other, &t->products[2 * n.index]);
        gf2n_ring_add(ring, sum, &other);
    }
    gf2n_ring_free(ring, &other);
}

static WIPED bool interpolate(const gf2n_field *field, gf2n_poly *out, const void *point_items,
                              const void *value_items, size_t count, gf2n_error *error)
{
    const node root = {1, 0, count};
    task work;
    poly_ring ring;
    poly points = {0}, values = {0}, sum = {0};
    tree t = {0};

    gf2n_ring_begin(&ring, &work, field, RING_SECRET_ITEMS);
    gf2n_ring_check_length(&ring, count, "the polynomial through these points");
    gf2n_ring_import_array(&ring, &points, point_items, count, "point");
    gf2n_ring_import_array(&ring, &values, value_items, count, "value");
    if (count > 0 && build_tree(&ring, &t, &points, root)) {
        divide_by_derivative(&ring, &values, &t, root);
        sum_up(&ring, &sum, &values, &t, root);
    }
    gf2n_ring_export(&ring, &out, &sum, 1);
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_interpolate(const gf2n_field *field, gf2n_poly *out, const void *points,
                           const void *values, size_t count, gf2n_error *error)
{
    RETURN_WIPED(field, WIPE_LONG, out, error,
                 interpolate(field, out, points, values, count, error));
}
