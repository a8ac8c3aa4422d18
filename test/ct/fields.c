/* Every field operation that claims constant time, in a field for each kernel and reduction. */
#include "base/compiler.h"
#include "base/ct.h"
#include "check.h"
#include "gf2n/gf2n.h"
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
    /* Normal bases, also as a base. */
    "normal(aes)", "normal(nist163)", "normal(binius32)", "normal(sparse(20))/sparse(3)",
};

static const char *const embeddings[][2] = {
    {"aes", "binius8"}, {"aes", "ghash"}, {"ghash", "binius128"}, {"sparse(4)", "normal(aes)"},
};
/* clang-format on */

/* Results go here, where no branch looks at them and no compiler may drop them. */
static volatile int64_t sink;

static gf2n_field *parse(const char *spec, backend cpu)
{
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, cpu.name, GF2N_DEFAULT_BUDGET, &error);
    REQUIRE(field != NULL, "%s: %s", spec, error.message);
    return field;
}

static void draw_element(const gf2n_field *field, uint64_t *out)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    gf2n_from_random(field, out, draw_secret(bytes, gf2n_bytes(field)));
}

static void keep(const gf2n_field *field, const uint64_t *result)
{
    for (size_t i = 0; i < gf2n_words(field); i++)
        sink = (int64_t)result[i];
}

static void compute(const gf2n_field *field, uint64_t *a, const uint64_t *b)
{
    uint8_t exponent[3];
    gf2n_add(field, a, a, b);
    gf2n_mul(field, a, a, b);
    require_secret(a, 1, gf2n_spec(field));
    gf2n_sqr(field, a, a);
    gf2n_sqrt(field, a, a);
    gf2n_pow(field, a, a, draw_secret(exponent, sizeof exponent), sizeof exponent);
    sink = gf2n_inv(field, a, a);
    sink = gf2n_div(field, a, b, a);
    sink = gf2n_trace(field, a);
    sink = gf2n_solve(field, a, a);
    sink = gf2n_is_zero(field, a);
    sink = gf2n_equal(field, a, b);
    sink = gf2n_compare(field, a, b);
}

static void convert(const gf2n_field *field, uint64_t *a, gf2n_order order)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    char hex[2 * GF2N_MAX_BYTES + 1];
    REQUIRE(gf2n_to_bytes(field, bytes, gf2n_bytes(field), a, order, NULL), "cannot write bytes");
    CT_SECRET(bytes, gf2n_bytes(field));
    REQUIRE(gf2n_from_bytes(field, a, bytes, gf2n_bytes(field), order, NULL), "cannot read bytes");
    REQUIRE(gf2n_to_hex(field, hex, sizeof hex, a, order, NULL), "cannot write hex");
    for (size_t i = 0; i < 2 * gf2n_bytes(field); i++)
        sink = (uint8_t)hex[i];
}

static void compute_on_arrays(const gf2n_field *field, uint64_t *a, size_t count)
{
    void *in = allocate(count * gf2n_array_stride(field));
    void *out = allocate(count * gf2n_array_stride(field));
    for (size_t i = 0; i < count; i++) {
        draw_element(field, a);
        gf2n_array_set(field, in, i, a);
    }
    gf2n_array_inv(field, out, in, count);
    gf2n_array_inv(field, out, out, FEW_ITEMS);
    gf2n_array_get(field, a, out, 1);
    gf2n_array_mul_add(field, out, a, in, count);
    gf2n_array_dot(field, a, in, out, count);
    keep(field, a);
    free(in);
    free(out);
}

static void check_field(const char *spec, backend cpu)
{
    gf2n_field *field = parse(spec, cpu);
    element a, b;
    draw_element(field, a);
    draw_element(field, b);
    compute(field, a, b);
    convert(field, b, GF2N_BIG_ENDIAN);
    convert(field, b, GF2N_LITTLE_ENDIAN);
    if (gf2n_degree(field) % 8 == 0)
        convert(field, b, GF2N_GCM);
    compute_on_arrays(field, a, gf2n_degree(field) <= 64 ? ITEMS : FEW_ITEMS);
    gf2n_free(field);
}

static void check_embedding(const char *const pair[2], backend cpu)
{
    gf2n_field *from = parse(pair[0], cpu), *to = parse(pair[1], cpu);
    gf2n_map *map = gf2n_map_new_vartime(from, to, 1, NULL);
    REQUIRE(map != NULL, "cannot embed %s in %s", pair[0], pair[1]);
    element a, image;
    draw_element(from, a);
    gf2n_map_apply(map, image, a);
    sink = gf2n_map_invert(map, a, image);
    keep(from, a);
    gf2n_map_free(map);
    gf2n_free(from);
    gf2n_free(to);
}

static void check_product(size_t a_words, size_t b_words, backend cpu)
{
    gf2n_product *product = gf2n_product_new(a_words, b_words, cpu.name, NULL);
    REQUIRE(product != NULL, "cannot plan a product of %zu by %zu words", a_words, b_words);
    const size_t size = (a_words + b_words) * sizeof(uint64_t);
    uint64_t *operands = draw_secret(allocate(size), size), *out = allocate(size);
    void *scratch = allocate(gf2n_product_scratch_bytes(product) + 1);
    gf2n_product_mul(product, out, operands, operands + a_words, scratch);
    require_secret(out, 1, "a product");
    free(scratch);
    free(out);
    free(operands);
    gf2n_product_free(product);
}

void check_fields(backend cpu)
{
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        check_field(specs[i], cpu);
    for (size_t i = 0; i < COUNT_OF(embeddings); i++)
        check_embedding(embeddings[i], cpu);
    for (size_t words = 1; words < 300; words += 1 + words / 8) {
        check_product(words, words, cpu);
        check_product(words, 1 + words / 3, cpu);
    }
}

/* Tables promise no constant time, so they make a real leak to catch. */
void check_leaky_table(backend cpu)
{
    check_field("table(aes)", cpu);
}
