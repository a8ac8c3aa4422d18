/* Matrices, recurrences and transforms in constant time, at sizes that reach each of their methods.
 */
#include "base/compiler.h"
#include "fields.h"
#include "gf2n_poly.h"
#include "require.h"
#include "secret.h"

enum {
    MOST_WORDS = 3,
    LONG_FACTOR = 2049, /* in sparse(64), for a product by the transform */
};

static const struct {
    const char *spec;
    size_t rows, columns, dimension, width;
} subjects[] = {
    {"x+1", 33, 130, 1, 1},     {"x+1", 3, 70, 1, 3},         {"aes", 5, 70, 7, 1},
    {"binius16", 5, 35, 7, 1},  {"sparse(12)", 2, 3, 3, 130}, {"binius32", 2, 3, 5, 1},
    {"sparse(40)", 2, 3, 6, 1}, {"binius128", 16, 16, 3, 1},  {"normal(sparse(66))", 2, 3, 6, 1},
    {"nist163", 2, 3, 2, 1},
};

typedef uint64_t array[LONG_FACTOR + 100];

/* What the operation under test works on. */
static struct {
    gf2n_field *field;
    gf2n_transform *transform;
    size_t rows, columns, width, count;
    array a, b, out;
    gf2n_poly result;
} at;

/* Results go here, where no branch looks at them and no compiler may drop them. */
static volatile bool sink;
static size_t degree;

static void draw_items(void *items, size_t count)
{
    uint8_t bytes[8 * MOST_WORDS];
    uint64_t element[MOST_WORDS];
    REQUIRE(count * gf2n_array_stride(at.field) <= sizeof(array), "%zu items do not fit", count);
    for (size_t i = 0; i < count; i++) {
        gf2n_from_random(at.field, element, draw_secret(bytes, gf2n_bytes(at.field)));
        gf2n_array_set(at.field, items, i, element);
    }
}

/* Ones on the antidiagonal and zeros below, so that there is a systematic form, whose pivots must
 * be looked for. */
static void draw(void)
{
    uint64_t zero[MOST_WORDS] = {0}, one[MOST_WORDS];
    gf2n_one(at.field, one);
    gf2n_poly_free(&at.result);
    draw_items(at.a, at.count);
    draw_items(at.b, at.count);
    for (size_t row = 0; row < at.rows; row++) {
        for (size_t i = 0; i <= row; i++)
            gf2n_array_set(at.field, at.a, row * at.columns + at.rows - 1 - i,
                           i == row ? one : zero);
    }
}

static void draw_packed(void)
{
    draw();
    gf2n_packed_from_array(at.field, at.b, (const uint8_t *)at.a, at.rows, at.columns);
    draw_secret(at.a, sizeof at.a);
}

/* Each operation is one call, since the next would overwrite what it left on the stack. */
/* clang-format off */
#define OPERATION(name, call) static void name(void) { call; }
#define FACTOR(items) &(gf2n_poly){items, at.count, 0}
OPERATION(product, gf2n_matrix_mul(at.field, at.out, at.a, at.b, at.rows, at.rows, at.columns))
OPERATION(transpose, gf2n_matrix_transpose(at.field, at.out, at.a, at.rows, at.columns))
OPERATION(systematic, sink = gf2n_matrix_systematic(at.field, at.out, at.a, at.rows, at.columns, NULL))
OPERATION(recurrence, sink = gf2n_poly_recurrence(at.field, &at.result, &degree, at.b, 6, NULL))
OPERATION(forward, gf2n_transform_forward(at.transform, at.b, at.width))
OPERATION(inverse, gf2n_transform_inverse(at.transform, at.b, at.width))
OPERATION(derivative, gf2n_transform_derivative(at.transform, at.b, at.width))
OPERATION(from_monomials, gf2n_transform_from_monomials(at.transform, at.b, at.width))
OPERATION(to_monomials, gf2n_transform_to_monomials(at.transform, at.b, at.width))
OPERATION(pack, gf2n_packed_from_array(at.field, at.out, (uint8_t *)at.b, at.rows, at.columns))
OPERATION(unpack, gf2n_packed_to_array(at.field, (uint8_t *)at.out, at.a, at.rows, at.columns))
OPERATION(packed_product, gf2n_packed_mul(at.field, at.out, at.b, at.a, at.rows, at.columns, at.columns))
OPERATION(packed_transpose, gf2n_packed_transpose(at.field, at.out, at.a, at.rows, at.columns))
OPERATION(packed_systematic, sink = gf2n_packed_systematic(at.field, at.out, at.b, at.rows, at.columns, NULL))
OPERATION(long_product, sink = gf2n_poly_mul(at.field, &at.result, FACTOR(at.a), FACTOR(at.b), NULL))

#define STEP(draw, run) {"code " #run, draw, run}
/* clang-format on */

static void open_field(const char *spec, backend cpu)
{
    gf2n_error error;
    at.field = gf2n_parse_with_vartime(spec, cpu.name, GF2N_DEFAULT_BUDGET, &error);
    REQUIRE(at.field != NULL, "%s: %s", spec, error.message);
}

static void try_steps(const char *spec, const field_step *steps, size_t count, field_trial *trial)
{
    for (size_t i = 0; i < count; i++) {
        sink = true;
        trial(spec, &steps[i]);
        REQUIRE(sink, "%s: %s failed", spec, steps[i].name);
    }
    gf2n_poly_free(&at.result);
}

void try_every_code_step(backend cpu, field_trial *trial)
{
    static const field_step steps[] = {
        STEP(draw, product),    STEP(draw, transpose),      STEP(draw, systematic),
        STEP(draw, recurrence), STEP(draw, forward),        STEP(draw, inverse),
        STEP(draw, derivative), STEP(draw, from_monomials), STEP(draw, to_monomials),
    };
    static const field_step packed_steps[] = {
        STEP(draw, pack),
        STEP(draw_packed, unpack),
        STEP(draw_packed, packed_product),
        STEP(draw_packed, packed_transpose),
        STEP(draw_packed, packed_systematic),
    };
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        open_field(subjects[i].spec, cpu);
        at.rows = subjects[i].rows, at.columns = subjects[i].columns, at.width = subjects[i].width;
        at.count = at.rows * at.columns + (at.width << subjects[i].dimension);
        at.transform =
            gf2n_transform_new_vartime(at.field, NULL, subjects[i].dimension, NULL, NULL);
        REQUIRE(at.transform != NULL, "%s has no such transform", subjects[i].spec);
        try_steps(subjects[i].spec, steps, COUNT_OF(steps), trial);
        try_steps(subjects[i].spec, packed_steps,
                  gf2n_degree(at.field) == 1 ? COUNT_OF(packed_steps) : 0, trial);
        gf2n_transform_free(at.transform);
        gf2n_free(at.field);
    }
    open_field("sparse(64)", cpu);
    at.rows = 0, at.count = LONG_FACTOR;
    try_steps("sparse(64)", &(field_step)STEP(draw, long_product), 1, trial);
    gf2n_free(at.field);
}
