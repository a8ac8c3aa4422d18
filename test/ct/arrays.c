/* Every call on whole arrays, in a field for each kernel and method, and lopsided products. */
#include "base/compiler.h"
#include "base/ct.h"
#include "fields.h"
#include "gf2n.h"
#include "heap.h"
#include "require.h"
#include "secret.h"

enum {
    ITEMS = 67, /* whole vectors and a remainder, on every back end */
    FEW_ITEMS = 3,
    LONG_ITEMS = 1024, /* a narrow field scales so many by another method */
    MOST_WORDS = 3,
    ROWS = 7,
    COLUMNS = 2,
};

static const char *const specs[] = {
    "sparse(5)",   "aes",   "binius16", "sparse(32)", "sparse(33)", "random(64,1)",
    "sparse(113)", "ghash", "nist163",  "binius32",   "binius64",   "binius128",
};

static const char *const embeddings[][2] = {
    {"aes", "binius8"},         {"aes", "binius16"},    {"aes", "ghash"},
    {"sparse(32)", "binius32"}, {"ghash", "binius128"}, {"aes", "sparse(136)"},
};

typedef uint64_t array[ITEMS * MOST_WORDS];

/* What the operation under test works on. */
static struct {
    gf2n_field *field;
    gf2n_map *map;
    gf2n_array_matrix *matrix;
    gf2n_product *product;
    gf2n_order order;
    size_t items, rows;
    uint64_t factor[MOST_WORDS];
    array a, b, out[ROWS];
    uint64_t long_array[LONG_ITEMS];
    void *scratch;
} at;

static void *const outputs[ROWS] = {at.out[0], at.out[1], at.out[2], at.out[3],
                                    at.out[4], at.out[5], at.out[6]};
static const void *const inputs[COLUMNS] = {at.a, at.b};

/* Results go here, where no branch looks at them and no compiler may drop them. */
static volatile bool sink;

static gf2n_field *parse(const char *spec, backend cpu)
{
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, cpu.name, GF2N_DEFAULT_BUDGET, &error);
    REQUIRE(field != NULL, "%s: %s", spec, error.message);
    return field;
}

static void draw_arrays(void)
{
    uint8_t bytes[8 * MOST_WORDS];
    for (size_t i = 0; i <= 2 * (size_t)ITEMS; i++) {
        gf2n_from_random(at.field, at.factor, draw_secret(bytes, sizeof bytes));
        if (i < 2 * (size_t)ITEMS)
            gf2n_array_set(at.field, i & 1 ? at.a : at.b, i >> 1, at.factor);
    }
}

static void draw_long_array(void)
{
    draw_arrays();
    for (size_t i = 0; i < LONG_ITEMS; i++)
        gf2n_array_set(at.field, at.long_array, i, at.factor);
}

static void draw_encoding(void)
{
    draw_arrays();
    REQUIRE(gf2n_array_to_bytes(at.field, (uint8_t *)at.a, at.a, ITEMS, at.order, NULL),
            "cannot write bytes");
    CT_SECRET(at.a, sizeof at.a);
}

static void draw_matrix(void)
{
    draw_arrays();
    gf2n_array_matrix_free(at.matrix);
    heap_enter();
    at.matrix = gf2n_array_matrix_new(at.field, at.a, at.rows, COLUMNS, NULL);
    heap_leave();
    REQUIRE(at.matrix != NULL, "cannot prepare a matrix");
}

static void draw_polynomials(void)
{
    draw_secret(at.a, sizeof at.a);
    draw_secret(at.b, sizeof at.b);
}

/* Each operation is one call, since the next would overwrite what it left on the stack. */
/* clang-format off */
#define OPERATION(name, call) static void name(void) { call; }
OPERATION(add, gf2n_array_add(at.field, at.out, at.a, at.b, at.items))
OPERATION(mul, gf2n_array_mul(at.field, at.out, at.a, at.b, at.items))
OPERATION(scale, gf2n_array_scale(at.field, at.out, at.factor, at.a, at.items))
OPERATION(scale_in_place, gf2n_array_scale(at.field, at.a, at.factor, at.a, at.items))
OPERATION(mul_add, gf2n_array_mul_add(at.field, at.b, at.factor, at.a, at.items))
OPERATION(long_mul_add, gf2n_array_mul_add(at.field, at.long_array, at.factor, at.long_array, LONG_ITEMS))
OPERATION(dot, gf2n_array_dot(at.field, at.factor, at.a, at.b, at.items))
OPERATION(to_bytes, sink = gf2n_array_to_bytes(at.field, (uint8_t *)at.out, at.a, at.items, at.order, NULL))
OPERATION(from_bytes, sink = gf2n_array_from_bytes(at.field, at.out, (uint8_t *)at.a, at.items, at.order, NULL))
OPERATION(matrix_mul, gf2n_array_matrix_mul(at.matrix, outputs, inputs, at.items))
OPERATION(map_forward, gf2n_array_map_apply(at.map, at.out, at.a, at.items))
OPERATION(map_back, sink = gf2n_array_map_invert(at.map, at.out, at.a, at.items))
OPERATION(product, gf2n_product_mul(at.product, at.out[0], at.a, at.b, at.scratch))

#define STEP(draw, run) (&(field_step){"array " #run, draw, run})
/* clang-format on */

static void try_field(const char *spec, backend cpu, field_trial *trial)
{
    static const gf2n_order orders[] = {GF2N_BIG_ENDIAN, GF2N_LITTLE_ENDIAN, GF2N_GCM};
    at.field = parse(spec, cpu);
    for (at.items = FEW_ITEMS; at.items <= ITEMS; at.items += ITEMS - FEW_ITEMS) {
        trial(spec, STEP(draw_arrays, add));
        trial(spec, STEP(draw_arrays, mul));
        trial(spec, STEP(draw_arrays, scale));
        trial(spec, STEP(draw_arrays, scale_in_place));
        trial(spec, STEP(draw_arrays, mul_add));
        trial(spec, STEP(draw_arrays, dot));
    }
    if (gf2n_degree(at.field) <= 32)
        trial(spec, STEP(draw_long_array, long_mul_add));
    at.items = ITEMS;
    for (size_t i = 0; i < COUNT_OF(orders) - (gf2n_degree(at.field) % 8 != 0); i++) {
        at.order = orders[i];
        trial(spec, STEP(draw_arrays, to_bytes));
        trial(spec, STEP(draw_encoding, from_bytes));
    }
    for (at.rows = 1; at.rows <= (gf2n_degree(at.field) <= 16 ? ROWS : 1); at.rows++)
        trial(spec, STEP(draw_matrix, matrix_mul));
    gf2n_array_matrix_free(at.matrix);
    at.matrix = NULL;
    gf2n_free(at.field);
}

static void try_embedding(const char *const pair[2], backend cpu, field_trial *trial)
{
    gf2n_field *from = parse(pair[0], cpu), *to = parse(pair[1], cpu);
    at.map = gf2n_map_new_vartime(from, to, 1, NULL);
    REQUIRE(at.map != NULL, "cannot embed %s in %s", pair[0], pair[1]);
    at.items = ITEMS;
    at.field = from;
    trial(pair[0], STEP(draw_arrays, map_forward));
    at.field = to;
    trial(pair[1], STEP(draw_arrays, map_back));
    gf2n_map_free(at.map);
    gf2n_free(from);
    gf2n_free(to);
}

static void try_product(size_t a_words, size_t b_words, backend cpu, field_trial *trial)
{
    at.product = gf2n_product_new(a_words, b_words, cpu.name, NULL);
    REQUIRE(at.product != NULL, "cannot plan a product of %zu by %zu words", a_words, b_words);
    at.scratch = allocate(gf2n_product_scratch_bytes(at.product));
    trial("GF(2)[x]", STEP(draw_polynomials, product));
    free(at.scratch);
    gf2n_product_free(at.product);
}

void try_every_array_step(backend cpu, field_trial *trial)
{
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        try_field(specs[i], cpu, trial);
    for (size_t i = 0; i < COUNT_OF(embeddings); i++)
        try_embedding(embeddings[i], cpu, trial);
    for (size_t words = 1; words <= 16; words++) {
        try_product(words, words, cpu, trial);
        try_product(words, ITEMS, cpu, trial);
    }
}
