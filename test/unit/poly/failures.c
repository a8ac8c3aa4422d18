/*
 * Bad operands, limits, budgets and lack of memory, and what is left in freed memory. The linker
 * sends the library's calloc and free through this file.
 */
#include "model.h"

enum {
    MOST_BLOCKS = 4096
};

static struct {
    bool watching;
    size_t allocations, failing_allocation; /* counted from 1 */
    struct {
        void *at;
        size_t size;
    } live[MOST_BLOCKS];
    size_t live_count;
    uint64_t freed_digest; /* of the bytes of every block, as it is freed */
} heap;

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

void *__wrap_calloc(size_t count, size_t size)
{
    if (heap.watching && ++heap.allocations == heap.failing_allocation)
        return NULL;
    void *memory = __real_calloc(count, size);
    if (heap.watching) {
        assert_true(heap.live_count < MOST_BLOCKS);
        heap.live[heap.live_count].at = memory;
        heap.live[heap.live_count++].size = count * size;
    }
    return memory;
}

void __wrap_free(void *memory)
{
    for (size_t i = heap.live_count; i-- > 0;) {
        if (heap.live[i].at != memory)
            continue;
        for (size_t j = 0; j < heap.live[i].size; j++)
            heap.freed_digest = 31 * heap.freed_digest + ((uint8_t *)memory)[j];
        heap.live[i] = heap.live[--heap.live_count];
        break;
    }
    __real_free(memory);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

static void watch_heap(size_t failing_allocation)
{
    heap.allocations = heap.live_count = 0;
    heap.freed_digest = 0;
    heap.failing_allocation = failing_allocation;
    heap.watching = true;
}

/* Every call that can fail, on the same operands. */

typedef struct {
    gf2n_field *field;
    gf2n_poly a, b, points;
    gf2n_poly out[3];
    gf2n_factors factors;
    uint64_t array[1024];
    size_t count;
    gf2n_error error;
} operands;

typedef enum {
    FROM_ARRAY,
    ADD,
    MUL,
    EVAL_ARRAY,
    INTERPOLATE,
    DERIVATIVE,
    DIV,
    GCD,
    XGCD,
    EUCLID,
    POW_MOD,
    FACTOR,
    ROOTS,
    IS_IRREDUCIBLE,
    CALLS,
    /* These take the coefficients as an array. */
    RECURRENCE = CALLS,
    SYSTEMATIC,
    ECHELON,
    KERNEL,
    SOLVE,
    TRANSFORM,
} call_name;

static bool makes_transform(const gf2n_field *field, gf2n_error *error)
{
    gf2n_transform *transform = gf2n_transform_new_vartime(field, NULL, 1, NULL, error);
    const bool made = transform != NULL;
    gf2n_transform_free(transform);
    return made;
}

static bool run(call_name name, operands *o)
{
    const gf2n_field *field = o->field;
    const gf2n_poly *a = &o->a, *b = &o->b;
    gf2n_poly *out = o->out;
    gf2n_error *error = &o->error;

    switch (name) {
    case FROM_ARRAY:
        return gf2n_poly_from_array(field, out, a->coefficients, a->length, error);
    case ADD:
        return gf2n_poly_add(field, out, a, b, error);
    case MUL:
        return gf2n_poly_mul(field, out, a, b, error);
    case EVAL_ARRAY:
        return gf2n_poly_eval_array(field, o->array, a, o->points.coefficients, o->points.length,
                                    error);
    case INTERPOLATE:
        return gf2n_poly_interpolate(field, out, o->points.coefficients, a->coefficients,
                                     o->points.length, error);
    case DERIVATIVE:
        return gf2n_poly_derivative_vartime(field, out, a, error);
    case DIV:
        return gf2n_poly_div_vartime(field, out, out + 1, a, b, error);
    case GCD:
        return gf2n_poly_gcd_vartime(field, out, a, b, error);
    case XGCD:
        return gf2n_poly_xgcd_vartime(field, out, out + 1, out + 2, a, b, error);
    case EUCLID:
        return gf2n_poly_euclid_vartime(field, out, out + 1, out + 2, a, b, 1, error);
    case POW_MOD:
        return gf2n_poly_pow_mod_vartime(field, out, a, (uint8_t[]){5}, 1, b, error);
    case FACTOR:
        return gf2n_poly_factor_vartime(field, &o->factors, a, error);
    case ROOTS:
        return gf2n_poly_roots_vartime(field, o->array, &o->count, a, error);
    case RECURRENCE:
        return gf2n_poly_recurrence(field, out, &o->count, a->coefficients, a->length, error);
    case SYSTEMATIC:
        return gf2n_matrix_systematic(field, o->array, a->coefficients, 2, 4, error) ||
               error->status == GF2N_ERROR_NO_RESULT;
    case ECHELON:
        return gf2n_matrix_echelon_vartime(field, o->array, &o->count, NULL, a->coefficients, 2, 4,
                                           error);
    case KERNEL:
        return gf2n_matrix_kernel_vartime(field, o->array, 4, &o->count, a->coefficients, 2, 4,
                                          error);
    case SOLVE:
        return gf2n_matrix_solve_vartime(field, o->array, a->coefficients, a->coefficients, 2, 4, 4,
                                         error);
    case TRANSFORM:
        return makes_transform(field, error);
    default:
        return gf2n_poly_is_irreducible_vartime(field, out, a, error) ||
               error->status == GF2N_ERROR_REDUCIBLE;
    }
}

static void free_outputs(operands *o)
{
    FREE_POLYS(&o->out[0], &o->out[1], &o->out[2]);
    gf2n_factors_free(&o->factors);
}

/* Tries a call. If that fails, it must be with this status, and with no output changed. */
static bool succeeds(call_name name, operands *o, gf2n_status otherwise)
{
    static uint8_t earlier_result[1];
    static operands before;

    for (size_t i = 0; i < COUNT_OF(o->out); i++)
        o->out[i] = (gf2n_poly){.coefficients = earlier_result, .length = 1};
    o->error = (gf2n_error){0};
    memcpy(&before, o, sizeof before);
    const bool succeeded = run(name, o);
    if (!succeeded) {
        assert_int_equal(o->error.status, otherwise);
        assert_memory_equal(o, &before, offsetof(operands, error));
    }
    free_outputs(o);
    return succeeded;
}

static void assert_refused(call_name name, operands *o, gf2n_status status, const char *message)
{
    assert_false(succeeds(name, o, status));
    assert_string_equal(o->error.message, message);
}

static void open_operands(operands *o, const char *spec, size_t length, uint64_t seed)
{
    *o = (operands){.field = open_field("%s", spec)};
    draw_monic(o->field, &o->a, length - 1, &seed);
    draw_monic(o->field, &o->b, length / 2, &seed);
    draw_distinct(o->field, &o->points, gf2n_degree(o->field) == 1 ? 2 : length, &seed);
}

static void close_operands(operands *o)
{
    FREE_POLYS(&o->a, &o->b, &o->points);
    gf2n_free(o->field);
}

/* Bad operands */

static void zero_is_refused_where_it_has_no_answer(void **state)
{
    operands o;
    (void)state;
    open_operands(&o, "aes", 5, 1);
    memset(o.b.coefficients, 0, o.b.length);
    assert_refused(DIV, &o, GF2N_ERROR_RANGE, "the divisor is the zero polynomial");
    assert_refused(POW_MOD, &o, GF2N_ERROR_RANGE, "the modulus is the zero polynomial");
    memset(o.a.coefficients, 0, o.a.length);
    for (call_name name = FACTOR; name < CALLS; name++)
        assert_refused(name, &o, GF2N_ERROR_RANGE, "the polynomial is zero");
    *(uint8_t *)o.a.coefficients = 7;
    assert_refused(IS_IRREDUCIBLE, &o, GF2N_ERROR_RANGE, "the polynomial is a constant");
    assert_false(gf2n_poly_div_vartime(o.field, NULL, NULL, &o.a, &o.b, NULL));
    close_operands(&o);
}

static void equal_points_are_refused(void **state)
{
    static const char *const specs[] = {"aes", "binius32"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        operands o;
        value point;
        open_operands(&o, specs[i], 200, 2);
        coefficient_of(o.field, point, &o.points, 3);
        gf2n_array_set(o.field, o.points.coefficients, 199, point);
        assert_refused(INTERPOLATE, &o, GF2N_ERROR_RANGE, "two of the points are equal");
        close_operands(&o);
    }
}

static void items_beyond_the_field_are_refused(void **state)
{
    static const size_t degrees[] = {1, 7, 9, 17, 127};
    char spec[20], message[80];
    (void)state;
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        operands o;
        value too_large = {0};
        snprintf(spec, sizeof spec, "sparse(%zu)", degrees[i]);
        open_operands(&o, spec, 9, 3);
        too_large[degrees[i] / 64] = UINT64_C(1) << degrees[i] % 64;
        gf2n_array_set(o.field, o.a.coefficients, 1, too_large);
        for (call_name name = 0; name < CALLS; name++) {
            snprintf(message, sizeof message, "%s 1 is too large for GF(2^%zu)",
                     name == INTERPOLATE ? "value" : "coefficient", degrees[i]);
            assert_refused(name, &o, GF2N_ERROR_RANGE, message);
        }
        close_operands(&o);
    }
}

/* Limits */

/* The lengths claim more than the arrays hold, so a refusal must come before any reading. */
static void degrees_past_the_limit_are_refused(void **state)
{
    operands o;
    (void)state;
    open_operands(&o, "ghash", 3, 4);
    o.a.length = o.points.length = GF2N_MAX_POLY_DEGREE + 2;
    for (call_name name = 0; name < CALLS; name++)
        assert_refused(name, &o, GF2N_ERROR_LIMIT,
                       name == INTERPOLATE
                           ? "the polynomial through these points has degree 131073; the limit is "
                             "131072"
                           : "a polynomial has degree 131073; the limit is 131072");
    o.a.length = SIZE_MAX;
    assert_false(succeeds(MUL, &o, GF2N_ERROR_LIMIT));
    o.a.length = GF2N_MAX_POLY_DEGREE + 1;
    assert_refused(MUL, &o, GF2N_ERROR_LIMIT, "the product has degree 131073; the limit is 131072");
    close_operands(&o);
}

/* (x^h + 1)(x^h + 1) = (x + 1)^2h, where h is a power of two. */
static void the_greatest_degree_works(void **state)
{
    const size_t half = GF2N_MAX_POLY_DEGREE / 2;
    gf2n_field *field = open_field("x+1");
    gf2n_poly a = {0}, b = {0};
    gf2n_factors list = {0};
    (void)state;

    assert_true(gf2n_poly_from_array(field, &a, NULL, half + 1, NULL));
    ((uint8_t *)a.coefficients)[0] = ((uint8_t *)a.coefficients)[half] = 1;
    assert_true(gf2n_poly_from_array(field, &b, a.coefficients, a.length, NULL));
    assert_true(gf2n_poly_mul(field, &a, &a, &b, NULL));
    assert_true(gf2n_poly_factor_vartime(field, &list, &a, NULL));
    assert_int_equal(list.count, 1);
    assert_int_equal(list.factors[0].multiplicity, GF2N_MAX_POLY_DEGREE);
    assert_int_equal(list.factors[0].poly.length, 2);
    assert_memory_equal(list.factors[0].poly.coefficients, ((uint8_t[]){1, 1}), 2);
    gf2n_factors_free(&list);
    FREE_POLYS(&a, &b);
    gf2n_free(field);
}

/* In GF(2)[x] the longer factor has over GF2N_MAX_PRODUCT_WORDS, and so is taken in halves. */
static void a_product_may_outgrow_the_multiplier(void **state)
{
    gf2n_field *field = open_field("sparse(1024)");
    gf2n_poly a = {0}, b = {0}, product = {0};
    value point, x, y;
    uint64_t seed = 8;
    (void)state;

    draw_poly(field, &a, GF2N_MAX_PRODUCT_WORDS / 32 + 1, &seed);
    draw_poly(field, &b, 4, &seed);
    draw(field, point, &seed);
    assert_true(gf2n_poly_mul(field, &product, &a, &b, NULL));
    gf2n_poly_eval(field, x, &a, point);
    gf2n_poly_eval(field, y, &b, point);
    gf2n_mul(field, x, x, y);
    gf2n_poly_eval(field, y, &product, point);
    assert_same(field, x, y);
    FREE_POLYS(&a, &b, &product);
    gf2n_free(field);
}

/* The least budget, of a rising series, that the call fits. */
static uint64_t needed_budget(call_name name, operands *o, const char *spec, const char *backend)
{
    for (uint64_t budget = 5000;; budget += budget / 4) {
        gf2n_free(o->field);
        o->field = gf2n_parse_with_vartime(spec, backend, budget, NULL);
        if (o->field != NULL && succeeds(name, o, GF2N_ERROR_BUDGET))
            return budget;
        if (o->field != NULL)
            assert_contains(o->error.message, "finding factors takes more than the budget of ");
    }
}

static void the_budget_counts_alike_on_every_back_end(void **state)
{
    static const struct {
        const char *spec;
        size_t length;
    } cases[] = {{"x+1", 1200}, {"x^17+x^3+1", 24}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        operands o;
        open_operands(&o, cases[i].spec, cases[i].length, 5);
        const uint64_t needed = needed_budget(FACTOR, &o, cases[i].spec, current_backend());
        assert_true(needed > 100000);
        assert_int_equal(needed, needed_budget(FACTOR, &o, cases[i].spec, "portable"));
        for (call_name name = ROOTS; i > 0 && name < CALLS; name++)
            assert_true(needed_budget(name, &o, cases[i].spec, current_backend()) > 10000);
        close_operands(&o);
    }
}

/* The first x^q would take 571 squarings of this, so the call does not begin them. */
static void hopeless_work_is_refused_at_once(void **state)
{
    operands o;
    (void)state;
    open_operands(&o, "nist571", 8000, 6);
    for (call_name name = ROOTS; name < CALLS; name++) {
        watch_heap(0);
        assert_false(succeeds(name, &o, GF2N_ERROR_BUDGET));
        heap.watching = false;
        assert_in_range(heap.allocations, 1, 200); /* each squaring would allocate */
    }
    close_operands(&o);
}

/* Memory */

static void any_allocation_may_fail(void **state)
{
    static const struct {
        const char *spec;
        size_t length;
        call_name last;
    } cases[] = {
        {"x+1", 250, TRANSFORM},
        {"binius32", 9, TRANSFORM},
        {"sparse(17)", 260, XGCD},
        {"sparse(64)", 5462, MUL},
        {"normal(sparse(1025))/sparse(2)", 7, MUL},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        operands o;
        open_operands(&o, cases[i].spec, cases[i].length, 7);
        for (call_name name = 0; name <= cases[i].last; name++) {
            size_t failing = 1;
            for (bool done = false; !done; failing += 1 + failing / 24) {
                watch_heap(failing);
                done = succeeds(name, &o, GF2N_ERROR_MEMORY);
                heap.watching = false;
                assert_int_equal(done, heap.allocations < failing);
                assert_int_equal(heap.live_count, 0);
            }
            assert_true(failing > 2);
        }
        close_operands(&o);
    }
}

static void a_product_of_matrices_does_without_memory(void **state)
{
    static const char *const specs[] = {"x+1", "binius32"};
    (void)state;
    for (size_t i = 0; i < 5 * COUNT_OF(specs); i++) {
        uint64_t expected[256] = {0};
        operands o;
        open_operands(&o, specs[i / 5], 256, 9);
        gf2n_matrix_mul(o.field, expected, o.a.coefficients, o.a.coefficients, 16, 16, 16);
        watch_heap(1 + i % 5);
        gf2n_matrix_mul(o.field, o.array, o.a.coefficients, o.a.coefficients, 16, 16, 16);
        heap.watching = false;
        assert_true(heap.allocations > 0 && heap.live_count == 0);
        assert_memory_equal(o.array, expected, sizeof expected);
        close_operands(&o);
    }
}

static uint64_t digest_of_freed_memory(call_name name, const char *spec, uint64_t seed)
{
    operands o;
    open_operands(&o, spec, 150, seed);
    watch_heap(0);
    assert_true(succeeds(name, &o, GF2N_OK));
    heap.watching = false;
    close_operands(&o);
    return heap.freed_digest;
}

static void freed_memory_holds_no_secret(void **state)
{
    static const char *const specs[] = {"x+1", "normal(aes)", "sparse(65)"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        for (call_name name = 0; name <= SYSTEMATIC;
             name = name == INTERPOLATE ? RECURRENCE : name + 1)
            assert_int_equal(digest_of_freed_memory(name, specs[i], 1),
                             digest_of_freed_memory(name, specs[i], 2));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_is_refused_where_it_has_no_answer),
        cmocka_unit_test(equal_points_are_refused),
        cmocka_unit_test(items_beyond_the_field_are_refused),
        cmocka_unit_test(degrees_past_the_limit_are_refused),
        cmocka_unit_test(the_greatest_degree_works),
        cmocka_unit_test(a_product_may_outgrow_the_multiplier),
        cmocka_unit_test(the_budget_counts_alike_on_every_back_end),
        cmocka_unit_test(hopeless_work_is_refused_at_once),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_product_of_matrices_does_without_memory),
        cmocka_unit_test(freed_memory_holds_no_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
