/*
 * Factoring over GF(q), in three stages: into parts without repeated factors, each of those into
 * products of factors of one degree, and each product by the method of Cantor and Zassenhaus.
 * Its draws come from a fixed seed, so a call takes the same steps on every machine.
 */
#include "gf2n/poly/split.h"

#include "gf2n/poly/frobenius.h"

/* In a field up to this degree, trying every element is the fastest way to the roots. */
#define SEARCHED_FIELD_DEGREE 11

/* The most degrees that share one gcd. Both decide which steps are paid for, so cannot be tuned. */
#define MAX_DEGREES_PER_GCD ((size_t)96)

typedef struct {
    poly_ring *ring;
    found_factors *found; /* NULL if only `least_degree` is wanted */
    size_t multiplicity;  /* of the part in hand */
    bool stops_at_least;
    size_t least_degree; /* of the factors so far; 0 if there are none */
    uint64_t seed;
} splitter;

/* Takes `factor`, and leaves it zero. */
static void record(splitter *s, poly *factor)
{
    found_factors *found = s->found;
    if (found->count == found->capacity) {
        const size_t capacity = 2 * found->capacity + 8;
        struct found_factor *entries = gf2n_task_allocate(s->ring->work, capacity, sizeof *entries);
        if (entries == NULL)
            return;
        if (found->count > 0)
            memcpy(entries, found->entries, found->count * sizeof *entries);
        gf2n_task_release(s->ring->work, found->entries);
        found->entries = entries;
        found->capacity = capacity;
    }
    found->entries[found->count++] =
        (struct found_factor){*factor, s->multiplicity, s->ring->outer};
    *factor = (poly){0};
}

static void record_root(splitter *s, const uint64_t *root)
{
    poly factor = {0};
    gf2n_ring_add_term(s->ring, &factor, s->ring->field->one, 1);
    gf2n_ring_add_term(s->ring, &factor, root, 0);
    record(s, &factor);
}

/* a ← a + x */
static void add_x_vartime(poly_ring *ring, poly *a)
{
    gf2n_ring_add_term(ring, a, ring->field->one, 1);
    gf2n_ring_trim_vartime(ring, a);
}

/* Factors of equal degree */

static void try_every_element_vartime(splitter *s, const poly *f)
{
    poly_ring *ring = s->ring;
    const size_t size = (size_t)1 << ring->field->degree;
    poly values = {0};

    gf2n_task_spend(ring->work, f->length * gf2n_ring_multiple_price(ring, size));
    for (uint64_t i = size; i-- > 0;)
        gf2n_ring_add_term(ring, &values, &i, (size_t)i);
    gf2n_ring_evaluate(ring, &values, f, &values);
    for (uint64_t i = 0; i < size && ring_ok(ring); i++) {
        if (small_item(ring->field, values.words, (size_t)i) == 0)
            record_root(s, &i);
    }
    gf2n_ring_free(ring, &values);
}

/* x² + bx + c has the roots b·r and b·r + b, where r² + r = c/b². They differ, so b is not 0. */
static NEVER_INLINE void solve_quadratic_vartime(splitter *s, const poly *f)
{
    const gf2n_field *field = s->ring->field;
    element b, root;

    if (!gf2n_task_spend(s->ring->work, 1000 + 3 * field->degree * field->sqr_price))
        return;
    ring_get(s->ring, b, f, 1);
    ring_get(s->ring, root, f, 0);
    gf2n_div(field, root, root, b);
    gf2n_div(field, root, root, b);
    gf2n_solve(field, root, root);
    gf2n_mul(field, root, root, b);
    record_root(s, root);
    words_add(root, b, field->words);
    record_root(s, root);
}

static NEVER_INLINE void draw_vartime(splitter *s, poly *out, size_t length)
{
    element coefficient;
    gf2n_ring_resize(s->ring, out, 0);
    for (size_t i = length; i-- > 0;) {
        gf2n_bits_draw(coefficient, s->ring->field->degree, &s->seed);
        gf2n_ring_add_term(s->ring, out, coefficient, i);
    }
    gf2n_ring_trim_vartime(s->ring, out);
}

/* Modulo each factor, of this degree, a ← its trace down to GF(q) and then down to GF(2). */
static void trace_vartime(poly_ring *ring, frobenius_map *map, poly *a, size_t degree)
{
    poly conjugate = {0};

    gf2n_ring_copy(ring, &conjugate, a);
    for (size_t i = 1; i < degree && ring_ok(ring); i++) {
        gf2n_frobenius_apply_vartime(ring, map, &conjugate);
        gf2n_ring_add(ring, a, &conjugate);
    }
    gf2n_ring_trim_vartime(ring, a);
    gf2n_ring_copy(ring, &conjugate, a);
    gf2n_task_spend(ring->work, 2 * (ring->field->degree - 1) *
                                    gf2n_ring_mul_price(ring, map->modulus.f.length - 1));
    for (size_t i = 1; i < ring->field->degree && ring_ok(ring); i++) {
        gf2n_divisor_sqr_vartime(ring, &map->modulus, &conjugate, &conjugate);
        gf2n_ring_add(ring, a, &conjugate);
    }
    gf2n_ring_trim_vartime(ring, a);
    gf2n_ring_free(ring, &conjugate);
}

/* A random trace is 0 modulo about half of the factors. Moves their product from `f` to `part`. */
static void split_in_two_vartime(splitter *s, poly *part, poly *f, size_t degree)
{
    poly_ring *ring = s->ring;
    frobenius_map map = {0};

    gf2n_frobenius_set_vartime(ring, &map, f);
    do {
        draw_vartime(s, part, 2 * degree); /* enough to be uniform modulo any two factors */
        trace_vartime(ring, &map, part, degree);
        gf2n_ring_paid_gcd_vartime(ring, part, f, part);
    } while (ring_ok(ring) && (part->length == 1 || part->length == f->length));
    gf2n_frobenius_free(ring, &map);
    gf2n_ring_quotient_vartime(ring, f, part);
}

/* Records the factors of `f`, which are distinct and all of this degree, and frees it. */
static void split_equal_degree_vartime(splitter *s, poly *f, size_t degree)
{
    poly_ring *ring = s->ring;
    const bool has_roots = degree == 1 && !ring->packed;

    while (f->length > 1 && ring_ok(ring)) {
        poly part = {0};
        if (f->length == degree + 1) {
            record(s, f);
        } else if (has_roots && f->length == 3) {
            solve_quadratic_vartime(s, f);
            break;
        } else if (has_roots && ring->field->degree <= SEARCHED_FIELD_DEGREE) {
            try_every_element_vartime(s, f);
            break;
        } else {
            split_in_two_vartime(s, &part, f, degree);
            if (part.length > f->length) /* the shorter recurses, which bounds the depth */
                poly_swap(&part, f);
            split_equal_degree_vartime(s, &part, degree);
        }
    }
    gf2n_ring_free(ring, f);
}

/* Factors of distinct degrees. x^(q^k) + x is the product of all those whose degree divides k. */

static bool wants_more(const splitter *s)
{
    return ring_ok(s->ring) && !(s->stops_at_least && s->least_degree > 0);
}

static void take_product_vartime(splitter *s, poly *product, size_t degree)
{
    if (s->least_degree == 0)
        s->least_degree = degree;
    if (s->found != NULL)
        split_equal_degree_vartime(s, product, degree);
    gf2n_ring_free(s->ring, product);
}

/* The factors of `f` have degrees from `first` up, and tests[i] is x^(q^(first + i)) + x. */
static void sort_by_degree_vartime(splitter *s, poly *f, const poly *tests, size_t first)
{
    for (size_t degree = first; f->length > 1 && wants_more(s); degree++) {
        poly product = {0};
        if (f->length - 1 < 2 * degree) {
            take_product_vartime(s, f, f->length - 1);
            return;
        }
        gf2n_ring_paid_gcd_vartime(s->ring, &product, &tests[degree - first], f);
        if (product.length > 1) {
            gf2n_ring_quotient_vartime(s->ring, f, &product);
            take_product_vartime(s, &product, degree);
        }
        gf2n_ring_free(s->ring, &product);
    }
}

/* Fills `tests` for the next `count` degrees, and gives their product. `power` is x^(q^k). */
static void multiply_tests_vartime(poly_ring *ring, frobenius_map *map, poly *product, poly *tests,
                                   poly *power, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gf2n_frobenius_apply_vartime(ring, map, power);
        gf2n_ring_copy(ring, &tests[i], power);
        add_x_vartime(ring, &tests[i]);
        if (i == 0)
            gf2n_ring_copy(ring, product, &tests[0]);
        else if (gf2n_task_spend(ring->work, 3 * gf2n_ring_mul_price(ring, tests[i].length)))
            gf2n_divisor_mul_vartime(ring, &map->modulus, product, product, &tests[i]);
    }
}

/*
 * A gcd costs many products, so a run of degrees shares one. Runs start short, since small factors
 * are common. Unless the splitter stops at the least degree, `f` has no repeated factor.
 */
static void split_distinct_degrees_vartime(splitter *s, poly *f)
{
    poly_ring *ring = s->ring;
    poly *tests = gf2n_task_allocate(ring->work, MAX_DEGREES_PER_GCD, sizeof *tests);
    poly power = {0}, common = {0};
    frobenius_map map = {0};

    add_x_vartime(ring, &power);
    for (size_t done = 0, count; 2 * (done + 1) < f->length && wants_more(s); done += count) {
        count = min_size(min_size(done + 1, MAX_DEGREES_PER_GCD), (f->length - 1) / 2 - done);
        if (map.modulus.f.length != f->length) {
            gf2n_frobenius_set_vartime(ring, &map, f);
            gf2n_divisor_reduce(ring, &map.modulus, NULL, &power);
            gf2n_ring_trim_vartime(ring, &power);
        }
        multiply_tests_vartime(ring, &map, &common, tests, &power, count);
        gf2n_ring_paid_gcd_vartime(ring, &common, f, &common);
        if (common.length > 1) {
            gf2n_ring_quotient_vartime(ring, f, &common);
            sort_by_degree_vartime(s, &common, tests, done + 1);
        }
    }
    if (f->length > 1 && wants_more(s))
        take_product_vartime(s, f, f->length - 1);
    if (tests != NULL)
        gf2n_ring_free_each(ring, tests, MAX_DEGREES_PER_GCD);
    gf2n_task_release(ring->work, tests);
    gf2n_frobenius_free(ring, &map);
    gf2n_ring_free(ring, &power);
    gf2n_ring_free(ring, &common);
    gf2n_ring_free(ring, f);
}

/* Repeated factors */

static NEVER_INLINE void square_root_vartime(poly_ring *ring, poly *out, const poly *square)
{
    const gf2n_field *field = ring->field;
    element coefficient;

    gf2n_ring_resize(ring, out, 0);
    for (size_t i = (square->length + 1) / 2; i-- > 0 && ring_ok(ring);) {
        ring_get(ring, coefficient, square, 2 * i);
        if (!ring->packed && gf2n_task_spend(ring->work, 60 + 2 * field->mul_price))
            gf2n_sqrt(field, coefficient, coefficient);
        gf2n_ring_add_term(ring, out, coefficient, i);
    }
}

/*
 * In characteristic two, gcd(f, f′) is the greatest square that divides f. The rest of f has each
 * factor of odd multiplicity once, and the square's root has the multiplicities halved.
 */
void gf2n_find_factors_vartime(poly_ring *ring, found_factors *found, poly *f)
{
    splitter s = {.ring = ring, .found = found};
    poly square = {0};

    for (s.multiplicity = 1; f->length > 1 && ring_ok(ring); s.multiplicity *= 2) {
        gf2n_ring_derivative(ring, &square, f);
        gf2n_ring_trim_vartime(ring, &square);
        gf2n_ring_paid_gcd_vartime(ring, &square, f, &square);
        if (square.length > 1)
            gf2n_ring_quotient_vartime(ring, f, &square);
        split_distinct_degrees_vartime(&s, f);
        square_root_vartime(ring, f, &square);
    }
    gf2n_ring_free(ring, &square);
    gf2n_ring_free(ring, f);
}

void gf2n_find_equal_factors_vartime(poly_ring *ring, found_factors *found, poly *f, size_t degree)
{
    split_equal_degree_vartime(&(splitter){.ring = ring, .found = found}, f, degree);
}

void gf2n_find_linear_factors_vartime(poly_ring *ring, found_factors *found, poly *f)
{
    if (f->length > 2) {
        frobenius_map map = {0};
        poly test = {0};
        gf2n_frobenius_set_vartime(ring, &map, f);
        add_x_vartime(ring, &test);
        gf2n_frobenius_apply_vartime(ring, &map, &test);
        add_x_vartime(ring, &test);
        gf2n_ring_paid_gcd_vartime(ring, f, f, &test);
        gf2n_ring_free(ring, &test);
        gf2n_frobenius_free(ring, &map);
    }
    gf2n_find_equal_factors_vartime(ring, found, f, 1);
}

size_t gf2n_find_least_factors_vartime(poly_ring *ring, found_factors *found_or_null, poly *f)
{
    splitter s = {.ring = ring, .found = found_or_null, .stops_at_least = true};
    split_distinct_degrees_vartime(&s, f);
    return ring_ok(ring) ? s.least_degree : 0;
}
