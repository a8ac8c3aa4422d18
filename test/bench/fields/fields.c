/* Fields against NTL and OpenSSL's BN_GF2m, on the same operands; then arrays, and set-up. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <openssl/bn.h>
#include <openssl/crypto.h>

#include "base/compiler.h"
#include "bench_field.h"
#include "ntl.h"
#include "ratios.h"
#include "seeded.h"

#define ARRAY_ITEMS 4096
#define MOST_WORDS 16

/* With one pair, the branch predictor would learn the path of a variable-time inverse by heart. */
#define PAIRS 256

typedef struct {
    uint64_t a[MOST_WORDS], b[MOST_WORDS];
    BIGNUM *bn_a, *bn_b;
} operands;

typedef struct {
    const char *spec;
    int exponents[6]; /* as BN_GF2m takes them */
    gf2n_field *field;
    operands *pairs;
    size_t turn;
    uint64_t result[MOST_WORDS];
    struct ntl_field *ntl;
    BIGNUM *bn_result;
    BN_CTX *bn_ctx;
} subject;

/* Products and inverses */

static const operands *next_pair(subject *s)
{
    return &s->pairs[s->turn++ % PAIRS];
}

static void our_mul(void *state)
{
    subject *s = state;
    const operands *pair = next_pair(s);
    gf2n_mul(s->field, s->result, pair->a, pair->b);
}

static void our_inv(void *state)
{
    subject *s = state;
    gf2n_inv(s->field, s->result, next_pair(s)->a);
}

/* The form that takes exponents is BN_GF2m's fastest, and has no limit on the degree. */
static void bn_mul(void *state)
{
    subject *s = state;
    const operands *pair = next_pair(s);
    BN_GF2m_mod_mul_arr(s->bn_result, pair->bn_a, pair->bn_b, s->exponents, s->bn_ctx);
}

static BIGNUM *draw(const gf2n_field *field, uint64_t *out, uint8_t *bytes, uint64_t *seed)
{
    seeded_bytes(seed, bytes, gf2n_bytes(field));
    gf2n_from_random(field, out, bytes);
    if (!gf2n_to_bytes(field, bytes, gf2n_bytes(field), out, GF2N_LITTLE_ENDIAN, NULL))
        bench_fail("an element does not fit its bytes");
    BIGNUM *number = BN_lebin2bn(bytes, (int)gf2n_bytes(field), NULL);
    if (number == NULL)
        bench_fail("out of memory");
    return number;
}

static void prepare(subject *s)
{
    uint8_t a[GF2N_MAX_BYTES], b[GF2N_MAX_BYTES], modulus[GF2N_MAX_BYTES + 1] = {0};
    uint64_t seed = 1;

    for (const int *e = s->exponents; *e >= 0; e++)
        modulus[*e / 8] |= (uint8_t)(1 << *e % 8);
    s->field = open_field(s->spec);
    s->ntl = ntl_open(modulus, sizeof modulus);
    s->bn_result = BN_new();
    s->bn_ctx = BN_CTX_new();
    if (s->bn_result == NULL || s->bn_ctx == NULL)
        bench_fail("out of memory");
    s->pairs = bench_memory(PAIRS * sizeof *s->pairs);
    for (operands *pair = s->pairs; pair < s->pairs + PAIRS; pair++) {
        pair->bn_a = draw(s->field, pair->a, a, &seed);
        pair->bn_b = draw(s->field, pair->b, b, &seed);
        ntl_load(s->ntl, a, b, gf2n_bytes(s->field));
    }
}

/* Times compare only if the libraries do the same work. */
static void check_agreement(subject *s)
{
    const size_t size = gf2n_bytes(s->field);
    uint8_t ours[GF2N_MAX_BYTES], ntl[GF2N_MAX_BYTES], bn[GF2N_MAX_BYTES];

    gf2n_mul(s->field, s->result, s->pairs[0].a, s->pairs[0].b);
    ntl_mul(s->ntl);
    bn_mul(s);
    if (!gf2n_to_bytes(s->field, ours, size, s->result, GF2N_LITTLE_ENDIAN, NULL))
        bench_fail("an element does not fit its bytes");
    ntl_result(s->ntl, ntl, size);
    BN_bn2lebinpad(s->bn_result, bn, (int)size);
    if (memcmp(ours, ntl, size) != 0 || memcmp(ours, bn, size) != 0)
        bench_fail("the products in %s differ", s->spec);
}

static void time_peers(subject *s, double seconds)
{
    enum {
        MUL,
        NTL_MUL,
        BN_MUL,
        INV,
        NTL_INV
    };
    prepare(s);
    check_agreement(s);
    bench_job c[] = {{.run = our_mul, .state = s},
                     {.run = ntl_mul, .state = s->ntl},
                     {.run = bn_mul, .state = s},
                     {.run = our_inv, .state = s},
                     {.run = ntl_inv, .state = s->ntl}};
    bench_time(c, COUNT_OF(c), seconds);

    const double peer =
        c[NTL_MUL].best[0] < c[BN_MUL].best[0] ? c[NTL_MUL].best[0] : c[BN_MUL].best[0];
    printf("%6zu %9.0f %8.0f %8.0f %6.1fx %10.0f %8.0f %6.1fx\n", gf2n_degree(s->field),
           c[MUL].best[0], c[NTL_MUL].best[0], c[BN_MUL].best[0], peer / c[MUL].best[0],
           c[INV].best[0], c[NTL_INV].best[0], c[NTL_INV].best[0] / c[INV].best[0]);
}

static void report_peers(double seconds)
{
    static subject subjects[] = {
        {.spec = "nist163", .exponents = {163, 7, 6, 3, 0, -1}},
        {.spec = "nist233", .exponents = {233, 74, 0, -1}},
        {.spec = "nist571", .exponents = {571, 10, 5, 2, 0, -1}},
        {.spec = "sparse(1024)", .exponents = {1024, 19, 6, 1, 0, -1}},
    };
    printf("\n%6s %9s %8s %8s %7s %10s %8s %7s\n", "degree", "product", "NTL", "BN_GF2m", "lead",
           "inverse", "NTL", "lead");
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        time_peers(&subjects[i], seconds);
    printf("Our inverse is constant time, and NTL's is not. This NTL is built %s PCLMULQDQ%s.\n",
           ntl_uses_pclmul() ? "with" : "without", ntl_uses_pclmul() ? "" : ", as Debian's is");
}

/* Arrays */

typedef struct {
    gf2n_field *field;
    uint16_t in[ARRAY_ITEMS], out[ARRAY_ITEMS];
    uint64_t factor, result;
} arrays;

static void array_mul_add(void *state)
{
    arrays *s = state;
    gf2n_array_mul_add(s->field, s->out, &s->factor, s->in, ARRAY_ITEMS);
}

static void array_dot(void *state)
{
    arrays *s = state;
    gf2n_array_dot(s->field, &s->result, s->in, s->out, ARRAY_ITEMS);
}

static void array_inv(void *state)
{
    arrays *s = state;
    gf2n_array_inv(s->field, s->out, s->in, ARRAY_ITEMS);
}

static void report_arrays(double seconds)
{
    static const char *const specs[] = {"aes", "sparse(16)"};
    printf("\nPer item, of %d %12s %8s %8s\n", ARRAY_ITEMS, "multiply-add", "dot", "inverse");
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        arrays *s = bench_memory(sizeof *s);
        uint64_t seed = 1;
        s->field = open_field(specs[i]);
        s->factor = 0x53;
        seeded_bytes(&seed, s->in, sizeof s->in);
        bench_job c[] = {{.run = array_mul_add, .state = s},
                         {.run = array_dot, .state = s},
                         {.run = array_inv, .state = s}};
        bench_time(c, COUNT_OF(c), seconds);
        printf("%-17s %12.3f %8.3f %8.3f\n", specs[i], c[0].best[0] / ARRAY_ITEMS,
               c[1].best[0] / ARRAY_ITEMS, c[2].best[0] / ARRAY_ITEMS);
        gf2n_free(s->field);
    }
}

/* Set-up at degree 1024 */

static const char *const representations[] = {
    "random(1024,1)",
    "sparse(1024)",
    "sparse(8)/random(128,1)",
    "sparse(8)/sparse(128)",
    "table(sparse(8))/random(128,1)",
    "table(sparse(8))/sparse(128)",
    "sparse(16)/random(64,1)",
    "sparse(16)/sparse(64)",
    "table(sparse(16))/random(64,1)",
    "table(sparse(16))/sparse(64)",
    "sparse(64)/random(16,1)",
    "sparse(64)/sparse(16)",
    "sparse(128)/random(8,1)",
    "sparse(128)/sparse(8)",
    "normal(sparse(1024))",
};

typedef struct {
    double seconds;
    size_t from, to;
} record;

static void keep_slowest(record *slowest, clock_t start, size_t from, size_t to)
{
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (seconds > slowest->seconds)
        *slowest = (record){seconds, from, to};
}

static void report_setup(void)
{
    const size_t count = COUNT_OF(representations);
    gf2n_field *fields[COUNT_OF(representations)];
    record field = {0}, map = {0};
    gf2n_error error;

    for (size_t i = 0; i < count; i++) {
        const clock_t start = clock();
        fields[i] = open_field(representations[i]);
        keep_slowest(&field, start, i, i);
    }
    for (size_t pair = 0; pair < count * count; pair++) {
        const clock_t start = clock();
        gf2n_map *made =
            gf2n_map_new_vartime(fields[pair / count], fields[pair % count], 0, &error);
        if (made == NULL)
            bench_fail("%s", error.message);
        keep_slowest(&map, start, pair / count, pair % count);
        gf2n_map_free(made);
    }
    printf("\nSlowest of %zu fields of degree 1024: %.2f s, %s\n", count, field.seconds,
           representations[field.from]);
    printf("Slowest of the %zu maps between them: %.2f s, %s to %s\n", count * count, map.seconds,
           representations[map.from], representations[map.to]);
    for (size_t i = 0; i < count; i++)
        gf2n_free(fields[i]);
}

int main(int argc, char **argv)
{
    const bool timed = argc == 3 && strcmp(argv[1], "--seconds") == 0;
    if (argc > 1 && !timed)
        bench_fail("usage: fields_bench [--seconds N]");
    const double seconds = (timed ? bench_parse_seconds(argv[2]) : 12) / 6;

    gf2n_field *any = open_field("aes");
    printf("GF(2^n) in %s on %s, back end %s\nPeers: NTL %s and %s\n", bench_unit, bench_cpu_name(),
           gf2n_backend(any), ntl_version(), OpenSSL_version(OPENSSL_VERSION));
    gf2n_free(any);
    report_peers(seconds);
    report_ratios(2 * seconds);
    report_arrays(seconds);
    fflush(stdout);
    report_setup();
    return EXIT_SUCCESS;
}
