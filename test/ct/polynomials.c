/* The calls on polynomials that are constant time, in a field for each layout and method. */
#include "base/compiler.h"
#include "base/ct.h"
#include "fields.h"
#include "gf2n_poly.h"
#include "require.h"
#include "secret.h"

enum {
    MOST_ITEMS = 2600,
    MOST_WORDS = 33,
};

/* The lengths reach short factors, each way to multiply words, and trees of points. */
static const struct {
    const char *spec;
    size_t length, points;
} subjects[] = {
    {"x+1", 2600, 2},     {"sparse(5)", 9, 7},      {"aes", 90, 5},
    {"binius16", 520, 3}, {"sparse(33)", 260, 260}, {"ghash", 40, 5},
    {"binius128", 9, 5},  {"nist163", 9, 5},        {"x^1025+x^294+1/x^2+x+1", 6, 2},
};

typedef uint64_t array[MOST_ITEMS];

/* What the operation under test works on. */
static struct {
    gf2n_field *field;
    size_t length, count;
    array a_items, b_items, points, values;
    gf2n_poly a, b, short_b, out;
    uint64_t point[MOST_WORDS];
} at;

/* Results go here, where no compiler may drop them. */
static volatile bool sink;

static void draw_items(void *items, size_t count)
{
    uint8_t bytes[8 * MOST_WORDS];
    REQUIRE(count * gf2n_array_stride(at.field) <= sizeof(array), "%zu items do not fit", count);
    for (size_t i = 0; i < count; i++) {
        gf2n_from_random(at.field, at.point, draw_secret(bytes, gf2n_bytes(at.field)));
        gf2n_array_set(at.field, items, i, at.point);
    }
}

/* They are a secret plus 0, 1, 2 and so on, and so differ. */
static void draw_points(void)
{
    uint64_t point[MOST_WORDS] = {0};
    draw_items(at.points, 1);
    for (size_t i = 0; i < at.count; i++) {
        gf2n_add(at.field, point, at.point, (uint64_t[MOST_WORDS]){i});
        gf2n_array_set(at.field, at.points, i, point);
    }
}

static void draw(void)
{
    gf2n_poly_free(&at.out);
    draw_items(at.a_items, at.a.length);
    draw_items(at.b_items, at.b.length);
    draw_points();
}

/* Each operation is one call, since the next would overwrite what it left on the stack. */
/* clang-format off */
#define OPERATION(name, call) static void name(void) { call; }
OPERATION(from_array, sink = gf2n_poly_from_array(at.field, &at.out, at.a_items, at.length, NULL))
OPERATION(add, sink = gf2n_poly_add(at.field, &at.out, &at.a, &at.b, NULL))
OPERATION(mul, sink = gf2n_poly_mul(at.field, &at.out, &at.a, &at.b, NULL))
OPERATION(mul_short, sink = gf2n_poly_mul(at.field, &at.out, &at.a, &at.short_b, NULL))
OPERATION(square, sink = gf2n_poly_mul(at.field, &at.out, &at.a, &at.a, NULL))
OPERATION(eval, gf2n_poly_eval(at.field, at.point, &at.short_b, at.point))
OPERATION(eval_array, sink = gf2n_poly_eval_array(at.field, at.values, &at.a, at.points, at.count, NULL))
OPERATION(interpolate, sink = gf2n_poly_interpolate(at.field, &at.out, at.points, at.a_items, at.count, NULL))

#define STEP(run) {"polynomial " #run, draw, run}
/* clang-format on */

void try_every_polynomial_step(backend cpu, field_trial *trial)
{
    static const field_step steps[] = {
        STEP(from_array), STEP(add),  STEP(mul),        STEP(mul_short),
        STEP(square),     STEP(eval), STEP(eval_array), STEP(interpolate),
    };
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        gf2n_error error;
        at.field = gf2n_parse_with_vartime(subjects[i].spec, cpu.name, GF2N_DEFAULT_BUDGET, &error);
        REQUIRE(at.field != NULL, "%s: %s", subjects[i].spec, error.message);
        at.length = subjects[i].length;
        at.count = subjects[i].points;
        at.a = (gf2n_poly){.coefficients = at.a_items, .length = at.length};
        at.b = (gf2n_poly){.coefficients = at.b_items, .length = 2 * at.length / 3};
        at.short_b = (gf2n_poly){.coefficients = at.b_items, .length = 3};
        for (size_t j = 0; j < COUNT_OF(steps); j++) {
            sink = true;
            trial(subjects[i].spec, &steps[j]);
            REQUIRE(sink, "%s: %s failed", subjects[i].spec, steps[j].name);
        }
        gf2n_poly_free(&at.out);
        gf2n_free(at.field);
    }
}
