/* Every field operation that claims constant time, in a field for each kernel and reduction. */
#include "fields.h"

#include <string.h>

#include "base/compiler.h"
#include "base/ct.h"
#include "check.h"
#include "gf2n.h"
#include "require.h"
#include "secret.h"

enum {
    ITEMS = 75, /* whole vectors and a remainder, on every back end */
    FEW_ITEMS = 3,
};

typedef uint64_t element[GF2N_MAX_WORDS];

/* Long moduli are spelled out, because a search is slow under a checker. */
/* clang-format off */
static const char *const specs[] = {
    /* Up to four words, reduced by Barrett's method, by short folds and by long ones. */
    "x+1", "sparse(5)", "aes", "sparse(13)", "sparse(16)", "sparse(33)", "sparse(64)",
    "polyval", "random(130,1)", "random(200,1)", "ghash", "nist163", "sparse(256)",
    "x^127+x+1", "sparse(113)", "x^100+x^37+1", "x^129+x^5+1", "nist233",
    /* Each longer unrolled product, and a planned one. */
    "nist283", "x^337+x^55+1", "nist409", "x^457+x^16+1", "nist571", "x^607+x^105+1",
    "x^647+x^5+1", "x^719+x^150+1", "x^769+x^120+1", "x^839+x^54+1", "x^911+x^204+1",
    "x^967+x^36+1", "x^1279+x^216+1",
    /* Long tails: sparse and dense. */
    "x^607+x^502+1", "random(260,1)",
    /* Towers over bases of a few bits, a byte, two bytes, a word and more. */
    "binius4", "binius16", "binius128", "sparse(4)/sparse(3)", "sparse(3)/random(11,1)",
    "aes/sparse(33)", "aes/random(9,1)", "aes/random(2,1)/random(2,1)/random(2,1)",
    "sparse(16)/sparse(17)", "sparse(11)/random(9,1)", "sparse(64)/sparse(3)",
    "nist163/random(3,1)",
    /* Flat copies of each width of matrix, and Kronecker substitution. */
    "binius64", "binius64/random(3,1)", "binius128/sparse(2)", "binius128/sparse(5)",
    "sparse(16)/sparse(33)", "sparse(64)/sparse(16)",
    /* Normal bases, also as a base. */
    "normal(aes)", "normal(nist163)", "normal(binius32)", "normal(sparse(20))/sparse(3)",
    "normal(nist233)", "normal(nist571)", "normal(x^967+x^36+1)",
};

/* On these budgets there is no flat copy and no matrix, as in fields that are too large for them. */
static const struct {
    const char *spec;
    uint64_t budget;
} frugal[] = {
    {"nist163", 0}, {"binius128/sparse(2)", 50000}, {"sparse(16)/sparse(9)", 40000},
    {"nist163/sparse(3)", 640000},
};

/* For the stack check alone: their products have the deepest frames, and no code of their own. */
static const char *const longest[] = {
    "x^2048+x^19+x^14+x^13+1", "x^3072+x^11+x^10+x^5+1", "x^3136+x^15+x^12+x^10+1",
    "x^3217+x^67+1", "x^4096+x^27+x^15+x+1", "x^4423+x^271+1", "x^5120+x^33+x^27+x^5+1",
    "x^6144+x^26+x^7+x+1", "x^8192+x^9+x^5+x^2+1", "x^3217+x^67+1/x^2+x+1",
};

static const char *const embeddings[][2] = {
    {"aes", "binius8"}, {"aes", "ghash"}, {"ghash", "binius128"}, {"sparse(4)", "normal(aes)"},
};
/* clang-format on */

/* What the operation under test works on. */
static struct {
    gf2n_field *field;
    gf2n_map *map;
    gf2n_product *product;
    gf2n_order order;
    element a, b, out;
    uint8_t bytes[GF2N_MAX_BYTES], exponent[3];
    char hex[2 * GF2N_MAX_BYTES + 1];
    size_t items, a_words, b_words;
    void *array, *out_array, *scratch;
} at;

/* Results go here, where no branch looks at them and no compiler may drop them. */
static volatile int64_t sink;

static gf2n_field *parse(const char *spec, backend cpu, uint64_t budget)
{
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, cpu.name, budget, &error);
    REQUIRE(field != NULL, "%s: %s", spec, error.message);
    return field;
}

static void draw_element(uint64_t *out)
{
    gf2n_from_random(at.field, out, draw_secret(at.bytes, gf2n_bytes(at.field)));
}

static void draw_elements(void)
{
    draw_element(at.a);
    draw_element(at.b);
    draw_secret(at.exponent, sizeof at.exponent);
}

static void draw_encoding(void)
{
    draw_element(at.a);
    REQUIRE(gf2n_to_bytes(at.field, at.bytes, gf2n_bytes(at.field), at.a, at.order, NULL),
            "cannot write bytes");
    CT_SECRET(at.bytes, gf2n_bytes(at.field));
}

static void draw_arrays(void)
{
    for (size_t i = 0; i < at.items; i++) {
        draw_elements();
        gf2n_array_set(at.field, at.array, i, at.a);
        gf2n_array_set(at.field, at.out_array, i, at.b);
    }
}

static void draw_polynomials(void)
{
    draw_secret(at.array, (at.a_words + at.b_words) * sizeof(uint64_t));
}

/* Each operation is one call, since the next would overwrite what it left on the stack. */
/* clang-format off */
#define OPERATION(name, call) static void name(void) { call; }
OPERATION(from_random, gf2n_from_random(at.field, at.out, at.bytes))
OPERATION(add, gf2n_add(at.field, at.out, at.a, at.b))
OPERATION(multiply, gf2n_mul(at.field, at.out, at.a, at.b))
OPERATION(square, gf2n_sqr(at.field, at.out, at.a))
OPERATION(square_root, gf2n_sqrt(at.field, at.out, at.a))
OPERATION(power, gf2n_pow(at.field, at.out, at.a, at.exponent, sizeof at.exponent))
OPERATION(invert, sink = gf2n_inv(at.field, at.out, at.a))
OPERATION(divide, sink = gf2n_div(at.field, at.out, at.a, at.b))
OPERATION(trace, sink = gf2n_trace(at.field, at.a))
OPERATION(solve, sink = gf2n_solve(at.field, at.out, at.a))
OPERATION(is_zero, sink = gf2n_is_zero(at.field, at.a))
OPERATION(equal, sink = gf2n_equal(at.field, at.a, at.b))
OPERATION(compare, sink = gf2n_compare(at.field, at.a, at.b))
OPERATION(to_bytes, sink = gf2n_to_bytes(at.field, at.bytes, gf2n_bytes(at.field), at.a, at.order, NULL))
OPERATION(from_bytes, sink = gf2n_from_bytes(at.field, at.out, at.bytes, gf2n_bytes(at.field), at.order, NULL))
OPERATION(to_hex, sink = gf2n_to_hex(at.field, at.hex, sizeof at.hex, at.a, at.order, NULL))
OPERATION(array_get, gf2n_array_get(at.field, at.out, at.array, 1))
OPERATION(array_set, gf2n_array_set(at.field, at.array, 1, at.a))
OPERATION(array_invert, gf2n_array_inv(at.field, at.out_array, at.array, at.items))
OPERATION(array_invert_in_place, gf2n_array_inv(at.field, at.array, at.array, FEW_ITEMS))
OPERATION(array_mul_add, gf2n_array_mul_add(at.field, at.out_array, at.a, at.array, at.items))
OPERATION(array_dot, gf2n_array_dot(at.field, at.out, at.array, at.out_array, at.items))
OPERATION(map_forward, gf2n_map_apply(at.map, at.out, at.a))
OPERATION(map_back, sink = gf2n_map_invert(at.map, at.out, at.a))
OPERATION(product, gf2n_product_mul(at.product, at.out_array, at.array, (uint64_t *)at.array + at.a_words, at.scratch))
/* clang-format on */

#define STEP(draw, run) \
    {                   \
#run, draw, run \
    }

static const field_step on_elements[] = {
    STEP(draw_elements, from_random),
    STEP(draw_elements, add),
    STEP(draw_elements, multiply),
    STEP(draw_elements, square),
    STEP(draw_elements, square_root),
    STEP(draw_elements, power),
    STEP(draw_elements, invert),
    STEP(draw_elements, divide),
    STEP(draw_elements, trace),
    STEP(draw_elements, solve),
    STEP(draw_elements, is_zero),
    STEP(draw_elements, equal),
    STEP(draw_elements, compare),
    STEP(draw_arrays, array_get),
    STEP(draw_arrays, array_set),
    STEP(draw_arrays, array_invert),
    STEP(draw_arrays, array_invert_in_place),
    STEP(draw_arrays, array_mul_add),
    STEP(draw_arrays, array_dot),
};

static const field_step on_encodings[] = {
    STEP(draw_elements, to_bytes),
    STEP(draw_encoding, from_bytes),
    STEP(draw_elements, to_hex),
};

static void try_field(const char *spec, backend cpu, uint64_t budget, field_trial *trial)
{
    static const gf2n_order orders[] = {GF2N_BIG_ENDIAN, GF2N_LITTLE_ENDIAN, GF2N_GCM};
    at.field = parse(spec, cpu, budget);
    at.items = gf2n_degree(at.field) <= 64 ? ITEMS : FEW_ITEMS;
    at.array = allocate(at.items * gf2n_array_stride(at.field));
    at.out_array = allocate(at.items * gf2n_array_stride(at.field));
    for (size_t i = 0; i < COUNT_OF(on_elements); i++)
        trial(spec, &on_elements[i]);
    for (size_t order = 0; order < COUNT_OF(orders) - (gf2n_degree(at.field) % 8 != 0); order++) {
        at.order = orders[order];
        for (size_t i = 0; i < COUNT_OF(on_encodings); i++)
            trial(spec, &on_encodings[i]);
    }
    free(at.array);
    free(at.out_array);
    gf2n_free(at.field);
}

static void try_long_product(const char *spec, backend cpu, field_trial *trial)
{
    at.field = parse(spec, cpu, GF2N_DEFAULT_BUDGET);
    trial(spec, &(field_step)STEP(draw_elements, multiply));
    gf2n_free(at.field);
}

static void try_embedding(const char *const pair[2], backend cpu, field_trial *trial)
{
    gf2n_field *from = parse(pair[0], cpu, GF2N_DEFAULT_BUDGET);
    gf2n_field *to = parse(pair[1], cpu, GF2N_DEFAULT_BUDGET);
    at.map = gf2n_map_new_vartime(from, to, 1, NULL);
    REQUIRE(at.map != NULL, "cannot embed %s in %s", pair[0], pair[1]);
    at.field = from;
    trial(pair[0], &(field_step)STEP(draw_elements, map_forward));
    at.field = to;
    trial(pair[1], &(field_step)STEP(draw_elements, map_back));
    gf2n_map_free(at.map);
    gf2n_free(from);
    gf2n_free(to);
}

static void try_product(size_t a_words, size_t b_words, backend cpu, field_trial *trial)
{
    at.a_words = a_words, at.b_words = b_words;
    at.product = gf2n_product_new(a_words, b_words, cpu.name, NULL);
    REQUIRE(at.product != NULL, "cannot plan a product of %zu by %zu words", a_words, b_words);
    at.array = allocate((a_words + b_words) * sizeof(uint64_t));
    at.out_array = allocate((a_words + b_words) * sizeof(uint64_t));
    at.scratch = allocate(gf2n_product_scratch_bytes(at.product) + 1);
    trial("GF(2)[x]", &(field_step)STEP(draw_polynomials, product));
    free(at.scratch);
    free(at.out_array);
    free(at.array);
    gf2n_product_free(at.product);
}

/* A product must still count as secret, or the checker has lost track. */
static void run_on_secrets(const char *subject, const field_step *step)
{
    memset(at.out, 0, sizeof at.out);
    step->draw();
    step->run();
    if (step->run == multiply || step->run == product)
        require_secret(step->run == product ? at.out_array : at.out, 1, subject);
}

void try_every_field_step(backend cpu, field_trial *trial)
{
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        try_field(specs[i], cpu, GF2N_DEFAULT_BUDGET, trial);
    for (size_t i = 0; i < COUNT_OF(frugal); i++)
        try_field(frugal[i].spec, cpu, frugal[i].budget, trial);
    for (size_t i = 0; trial != run_on_secrets && i < COUNT_OF(longest); i++)
        try_long_product(longest[i], cpu, trial);
    for (size_t i = 0; i < COUNT_OF(embeddings); i++)
        try_embedding(embeddings[i], cpu, trial);
    try_every_array_step(cpu, trial);
    try_every_code_step(cpu, trial);
    try_every_polynomial_step(cpu, trial);
    try_every_structure_step(cpu, trial);
    for (size_t words = 1; words < 300; words += 1 + words / 8) {
        try_product(words, words, cpu, trial);
        try_product(words, 1 + words / 3, cpu, trial);
    }
}

void check_fields(backend cpu)
{
    try_every_field_step(cpu, run_on_secrets);
}

/* Tables promise no constant time, so they make a real leak to catch. */
void check_leaky_table(backend cpu)
{
    try_field("table(aes)", cpu, GF2N_DEFAULT_BUDGET, run_on_secrets);
}
