/* The constant-time calls on a field's structure, in a field for each of their methods. */
#include "base/compiler.h"
#include "fields.h"
#include "gf2n.h"
#include "require.h"
#include "secret.h"

enum {
    MOST_WORDS = 4,
    ORDER = 3, /* of the matrices */
};

/* A subfield, and its field. */
static const char *const pairs[][2] = {
    {"x+1", "aes"},
    {"x+1", "normal(sparse(20))"},
    {"sparse(4)", "sparse(12)"},
    {"aes", "ghash"},
    {"binius8", "binius128"},
    {"binius32", "normal(binius128)"},
    {"sparse(12)", "sparse(12)/sparse(11)"},
    {"sparse(70)", "sparse(70)/sparse(3)"},
};

typedef uint64_t array[ORDER * ORDER * MOST_WORDS];

/* What the operation under test works on. */
static struct {
    gf2n_field *k, *field;
    gf2n_subfield *subfield;
    uint64_t a[MOST_WORDS], b[MOST_WORDS], factor[MOST_WORDS], condition;
    array coefficients, secret_matrix, public_matrix, out;
} at;

/* Results go here, where no branch looks at them and no compiler may drop them. */
static volatile size_t sink;

static void draw_element(const gf2n_field *field, uint64_t *out)
{
    uint8_t bytes[8 * MOST_WORDS];
    gf2n_from_random(field, out, draw_secret(bytes, sizeof bytes));
}

static void draw(void)
{
    for (size_t i = 0; i < (size_t)ORDER * ORDER; i++) {
        draw_element(at.field, at.a);
        gf2n_array_set(at.field, at.secret_matrix, i, at.a);
    }
    draw_element(at.field, at.b);
    draw_element(at.k, at.factor);
    gf2n_to_coefficients(at.field, at.coefficients, at.b);
    at.condition = at.a[0] & 1;
}

/* Each operation is one call, since the next would overwrite what it left on the stack. */
/* clang-format off */
#define OPERATION(name, call) static void name(void) { call; }
OPERATION(choose, gf2n_select(at.field, at.out, at.condition, at.a, at.b))
OPERATION(swap, gf2n_swap(at.field, at.condition, at.a, at.b))
OPERATION(to_coefficients, gf2n_to_coefficients(at.field, at.out, at.a))
OPERATION(from_coefficients, gf2n_from_coefficients(at.field, at.out, at.coefficients))
OPERATION(reduce, sink = gf2n_reduce(at.field, at.out, (uint8_t *)at.secret_matrix, 40, GF2N_GCM, NULL))
OPERATION(scale, gf2n_subfield_scale(at.subfield, at.out, at.factor, at.a))
OPERATION(frobenius, gf2n_subfield_frobenius(at.subfield, at.out, at.a, 7))
OPERATION(norm, gf2n_subfield_norm(at.subfield, at.out, at.a))
OPERATION(trace, gf2n_subfield_trace(at.subfield, at.out, at.a))
OPERATION(minpoly, sink = gf2n_subfield_minpoly(at.subfield, at.out, at.a, NULL))
OPERATION(matrix_mul, gf2n_matrix_mul(at.field, at.out, at.secret_matrix, at.secret_matrix, ORDER, ORDER, ORDER))
OPERATION(matrix_by_vector, gf2n_matrix_mul(at.field, at.out, at.secret_matrix, at.secret_matrix, ORDER, ORDER, 1))
OPERATION(solve, sink = gf2n_matrix_solve_vartime(at.field, at.out, at.public_matrix, at.secret_matrix, ORDER, ORDER, ORDER, NULL))

#define STEP(run) {"structure " #run, draw, run}
/* clang-format on */

static gf2n_field *parse(const char *spec, backend cpu)
{
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, cpu.name, GF2N_DEFAULT_BUDGET, &error);
    REQUIRE(field != NULL, "%s: %s", spec, error.message);
    return field;
}

/* Zero above the antidiagonal, so that it has an inverse, and its pivots must be looked for. */
static void fill_public_matrix(void)
{
    for (size_t i = 0; i < (size_t)ORDER * ORDER; i++) {
        const uint64_t entry[MOST_WORDS] = {i / ORDER + i % ORDER < ORDER - 1 ? 0 : i};
        gf2n_array_set(at.field, at.public_matrix, i, entry);
    }
}

void try_every_structure_step(backend cpu, field_trial *trial)
{
    static const field_step steps[] = {
        STEP(choose), STEP(swap),    STEP(to_coefficients), STEP(from_coefficients),
        STEP(reduce), STEP(scale),   STEP(frobenius),       STEP(norm),
        STEP(trace),  STEP(minpoly), STEP(matrix_mul),      STEP(matrix_by_vector),
        STEP(solve),
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        at.k = parse(pairs[i][0], cpu);
        at.field = parse(pairs[i][1], cpu);
        at.subfield = gf2n_subfield_new_vartime(at.k, at.field, NULL);
        REQUIRE(at.subfield != NULL, "cannot place %s in %s", pairs[i][0], pairs[i][1]);
        fill_public_matrix();
        for (size_t j = 0; j < COUNT_OF(steps); j++)
            trial(pairs[i][1], &steps[j]);
        gf2n_subfield_free(at.subfield);
        gf2n_free(at.field);
        gf2n_free(at.k);
    }
}
