/* Arrays and GF(2)[x] against ISA-L, gf-complete, gf2x and OpenSSL's GHASH. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/evp.h>

#ifdef HAVE_ISAL
#include <isa-l/erasure_code.h>
#endif
#ifdef HAVE_GF_COMPLETE
#include <gf_complete.h>
#endif
#ifdef HAVE_GF2X
#include <gf2x.h>
#endif

#include "base/compiler.h"
#include "versus.h"

#define KIB ((size_t)1024)
#define ISAL_FIELD "x^8+x^4+x^3+x^2+1"

enum {
    ROWS_TIMED = 31,
    MOST_JOBS = 12,
    DATA_SHARDS = 10,
    PARITY_SHARDS = 4,
    GHASH_RUN = 256, /* blocks in one dot product */
};

/* Multiply-and-add */

typedef struct {
    gf2n_field *field;
    size_t bytes, count; /* the bytes are the elements' own, without padding */
    uint64_t factor[2];
    void *in, *out;
    uint8_t isal_table[32];
} region;

static region open_region(const char *spec, size_t bytes)
{
    region r = {.field = open_field(spec), .bytes = bytes};
    r.count = bytes / gf2n_bytes(r.field);
    r.in = draw_items(r.field, r.count);
    r.out = bench_memory(r.count * gf2n_array_stride(r.field));
    gf2n_from_random(r.field, r.factor, draw(sizeof r.factor));
    return r;
}

static void our_mul_add(void *state)
{
    region *r = state;
    gf2n_array_mul_add(r->field, r->out, r->factor, r->in, r->count);
}

#ifdef HAVE_ISAL
/* ISA-L's table for the factor is made beforehand, and ours in each call. */
static void isal_mul_add(void *state)
{
    region *r = state;
    gf_vect_mad((int)r->bytes, 1, 0, r->isal_table, r->in, r->out);
}
#endif

static void against_isal(const char *row, const char *spec, size_t bytes, double target)
{
    region r = open_region(spec, bytes);
    bench_job jobs[2] = {{.run = our_mul_add, .state = &r}};
    size_t count = 1;
#ifdef HAVE_ISAL
    ec_init_tables(1, 1, &(uint8_t){(uint8_t)r.factor[0]}, r.isal_table);
    jobs[count++] = (bench_job){.run = isal_mul_add, .state = &r};
    if (gf2n_degree(r.field) == 8) {
        our_mul_add(&r);
        isal_mul_add(&r);
        require_same(r.out, bench_memory(bytes), bytes, row);
    }
#endif
    report(row, "ISA-L", jobs, count, target);
    gf2n_free(r.field);
}

#ifdef HAVE_GF_COMPLETE
typedef struct {
    gf_t field;
    int width;
    region *region;
} complete;

static void complete_mul_add(void *state)
{
    complete *c = state;
    region *r = c->region;
    if (c->width <= 32)
        c->field.multiply_region.w32(&c->field, r->in, r->out, (uint32_t)r->factor[0],
                                     (int)r->bytes, 1);
    else if (c->width == 64)
        c->field.multiply_region.w64(&c->field, r->in, r->out, r->factor[0], (int)r->bytes, 1);
    else
        c->field.multiply_region.w128(&c->field, r->in, r->out, r->factor, (int)r->bytes, 1);
}

/* Its fast methods, including those with a layout of their own. Not all exist at each width. */
static size_t add_complete_jobs(bench_job *jobs, region *r)
{
    const int w = (int)gf2n_degree(r->field);
    const int methods[][4] = {
        {GF_MULT_DEFAULT, GF_REGION_DEFAULT, 0, 0},
        {GF_MULT_CARRY_FREE, GF_REGION_DEFAULT, 0, 0},
        {GF_MULT_SPLIT_TABLE, GF_REGION_DEFAULT, w, 4},
        {GF_MULT_SPLIT_TABLE, GF_REGION_ALTMAP, w, 4},
        {GF_MULT_SPLIT_TABLE, GF_REGION_DEFAULT, w, 8},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const int *m = methods[i];
        complete *c = bench_memory(sizeof *c);
        *c = (complete){.width = w, .region = r};
        if (gf_init_hard(&c->field, w, m[0], m[1], GF_DIVIDE_DEFAULT, 0, m[2], m[3], NULL, NULL))
            jobs[count++] = (bench_job){.run = complete_mul_add, .state = c};
    }
    return count;
}
#endif

static void against_complete(const char *spec)
{
    region r = open_region(spec, 64 * KIB);
    bench_job jobs[MOST_JOBS] = {{.run = our_mul_add, .state = &r}};
    size_t count = 1;
    char row[64];
#ifdef HAVE_GF_COMPLETE
    region own = open_region(spec, r.bytes); /* its results are not our elements */
    count += add_complete_jobs(jobs + 1, &own);
    gf2n_free(own.field);
#endif
    snprintf(row, sizeof row, "multiply-add, %s, 64 KiB", spec);
    report(row, "gf-complete", jobs, count, 1);
    gf2n_free(r.field);
}

/* An erasure code */

typedef struct {
    gf2n_array_matrix *matrix;
    size_t bytes;
    void *data[DATA_SHARDS], *parity[PARITY_SHARDS];
    uint8_t isal_tables[32 * DATA_SHARDS * PARITY_SHARDS];
} code;

static void our_encode(void *state)
{
    code *c = state;
    gf2n_array_matrix_mul(c->matrix, c->parity, (const void *const *)c->data, c->bytes);
}

#ifdef HAVE_ISAL
static void isal_encode(void *state)
{
    code *c = state;
    ec_encode_data((int)c->bytes, DATA_SHARDS, PARITY_SHARDS, c->isal_tables, (uint8_t **)c->data,
                   (uint8_t **)c->parity);
}
#endif

static void time_code(const char *row, size_t bytes)
{
    gf2n_field *field = open_field(ISAL_FIELD);
    uint8_t *entries = draw((size_t)DATA_SHARDS * PARITY_SHARDS);
    code c = {.matrix = gf2n_array_matrix_new(field, entries, PARITY_SHARDS, DATA_SHARDS, NULL),
              .bytes = bytes};
    bench_job jobs[2] = {{.run = our_encode, .state = &c}};
    size_t count = 1;

    if (c.matrix == NULL)
        bench_fail("out of memory");
    for (size_t i = 0; i < DATA_SHARDS + PARITY_SHARDS; i++)
        *(i < DATA_SHARDS ? &c.data[i] : &c.parity[i - DATA_SHARDS]) = draw(bytes);
#ifdef HAVE_ISAL
    ec_init_tables(DATA_SHARDS, PARITY_SHARDS, entries, c.isal_tables);
    jobs[count++] = (bench_job){.run = isal_encode, .state = &c};
    our_encode(&c);
    const void *ours = memcpy(bench_memory(bytes), c.parity[PARITY_SHARDS - 1], bytes);
    isal_encode(&c);
    require_same(ours, c.parity[PARITY_SHARDS - 1], bytes, row);
#endif
    report(row, "ISA-L", jobs, count, 1);
    gf2n_array_matrix_free(c.matrix);
    gf2n_free(field);
}

/* Products in GF(2)[x] */

typedef struct {
    gf2n_product *plan;
    size_t a_words, b_words;
    void *a, *b, *out, *scratch, *pool;
} factors;

static void our_product(void *state)
{
    factors *f = state;
    gf2n_product_mul(f->plan, f->out, f->a, f->b, f->scratch);
}

#ifdef HAVE_GF2X
/* The form that keeps its scratch between calls. */
static void gf2x_product(void *state)
{
    factors *f = state;
    gf2x_mul_r(f->out, f->a, f->a_words, f->b, f->b_words, f->pool);
}
#endif

static void time_product(size_t a_bits, size_t b_bits)
{
    const size_t bytes = (a_bits + b_bits) / 8;
    factors f = {.plan = gf2n_product_new(a_bits / 64, b_bits / 64, NULL, NULL),
                 .a_words = a_bits / 64,
                 .b_words = b_bits / 64,
                 .a = draw(a_bits / 8),
                 .b = draw(b_bits / 8),
                 .out = bench_memory(bytes)};
    bench_job jobs[2] = {{.run = our_product, .state = &f}};
    size_t count = 1;
    char row[64];

    if (f.plan == NULL)
        bench_fail("out of memory");
    f.scratch = bench_memory(gf2n_product_scratch_bytes(f.plan));
    snprintf(row, sizeof row, "GF(2)[x], %zu by %zu bits", a_bits, b_bits);
#ifdef HAVE_GF2X
    f.pool = bench_memory(sizeof(gf2x_mul_pool_t));
    gf2x_mul_pool_init(f.pool);
    jobs[count++] = (bench_job){.run = gf2x_product, .state = &f};
    our_product(&f);
    const void *ours = memcpy(bench_memory(bytes), f.out, bytes);
    gf2x_product(&f);
    require_same(ours, f.out, bytes, row);
#endif
    report(row, "gf2x", jobs, count, 1);
    gf2n_product_free(f.plan);
}

/* GHASH, as GMAC uses it: tag = E(IV ‖ 1) + GHASH(data ‖ lengths), under the key H = E(0). */

typedef struct {
    gf2n_field *field;
    uint64_t powers[GHASH_RUN][2]; /* H^GHASH_RUN down to H */
    uint8_t key[16], counter[16], hash[16], tag[16];
    const uint8_t *data;
    size_t blocks;
    EVP_CIPHER_CTX *gcm;
} gmac;

/* y ← (y + x1)·H^n + x2·H^(n−1) + … + xn·H */
static void ghash_update(const gmac *g, uint64_t y[2], const uint8_t *data, size_t blocks)
{
    uint64_t x[GHASH_RUN][2];
    for (size_t n; blocks > 0; blocks -= n, data += 16 * n) {
        n = blocks < GHASH_RUN ? blocks : GHASH_RUN;
        if (!gf2n_array_from_bytes(g->field, x, data, n, GF2N_GCM, NULL))
            bench_fail("an element does not fit its bytes");
        gf2n_add(g->field, x[0], x[0], y);
        gf2n_array_dot(g->field, y, x, g->powers[GHASH_RUN - n], n);
    }
}

static void our_ghash(void *state)
{
    gmac *g = state;
    uint64_t y[2] = {0};
    uint8_t lengths[16] = {0};
    for (size_t i = 0; i < 8; i++)
        lengths[7 - i] = (uint8_t)((uint64_t)128 * g->blocks >> 8 * i);
    ghash_update(g, y, g->data, g->blocks);
    ghash_update(g, y, lengths, 1);
    if (!gf2n_to_bytes(g->field, g->hash, sizeof g->hash, y, GF2N_GCM, NULL))
        bench_fail("an element does not fit its bytes");
}

static void openssl_gmac(void *state)
{
    gmac *g = state;
    int size;
    if (!EVP_EncryptInit_ex(g->gcm, NULL, NULL, NULL, g->counter) ||
        !EVP_EncryptUpdate(g->gcm, NULL, &size, g->data, (int)(16 * g->blocks)) ||
        !EVP_EncryptFinal_ex(g->gcm, g->tag, &size) ||
        !EVP_CIPHER_CTX_ctrl(g->gcm, EVP_CTRL_AEAD_GET_TAG, sizeof g->tag, g->tag))
        bench_fail("OpenSSL's GMAC failed");
}

static void encrypt_block(const gmac *g, uint8_t out[16], const uint8_t in[16])
{
    EVP_CIPHER_CTX *aes = EVP_CIPHER_CTX_new();
    int size;
    if (aes == NULL || !EVP_EncryptInit_ex(aes, EVP_aes_128_ecb(), NULL, g->key, NULL) ||
        !EVP_EncryptUpdate(aes, out, &size, in, 16))
        bench_fail("OpenSSL's AES failed");
    EVP_CIPHER_CTX_free(aes);
}

static void time_ghash(void)
{
    static gmac g = {.key = {1, 2, 3}, .counter = {[15] = 1}, .blocks = 64 * KIB / 16};
    bench_job jobs[] = {{.run = our_ghash, .state = &g}, {.run = openssl_gmac, .state = &g}};
    uint8_t block[16] = {0};

    g.field = open_field("ghash");
    g.data = draw(16 * g.blocks);
    g.gcm = EVP_CIPHER_CTX_new();
    if (g.gcm == NULL || !EVP_EncryptInit_ex(g.gcm, EVP_aes_128_gcm(), NULL, g.key, NULL))
        bench_fail("OpenSSL has no AES-GCM");
    encrypt_block(&g, block, block);
    if (!gf2n_from_bytes(g.field, g.powers[GHASH_RUN - 1], block, sizeof block, GF2N_GCM, NULL))
        bench_fail("an element does not fit its bytes");
    for (size_t i = GHASH_RUN - 1; i > 0; i--)
        gf2n_mul(g.field, g.powers[i - 1], g.powers[i], g.powers[GHASH_RUN - 1]);

    our_ghash(&g);
    openssl_gmac(&g);
    encrypt_block(&g, block, g.counter);
    for (size_t i = 0; i < sizeof block; i++)
        block[i] ^= g.hash[i];
    require_same(block, g.tag, sizeof block, "GHASH");
    report("GHASH, 64 KiB", "OpenSSL", jobs, COUNT_OF(jobs), 3);
    EVP_CIPHER_CTX_free(g.gcm);
    gf2n_free(g.field);
}

int main(int argc, char **argv)
{
    static const char *const wide[] = {"sparse(16)", "binius16", "sparse(32)", "binius32",
                                       "sparse(64)", "binius64", "ghash",      "binius128"};
    static const size_t lengths[][2] = {
        {1 << 10, 1 << 10}, {1088, 1088},       {1600, 1600},       {1 << 11, 1 << 11},
        {1 << 12, 1 << 12}, {1 << 14, 1 << 14}, {1 << 17, 1 << 17}, {1 << 20, 1 << 20},
        {1 << 10, 64},      {1 << 10, 1 << 9},  {1 << 20, 64},      {1 << 20, 1 << 8},
        {1 << 20, 1 << 10}, {1 << 20, 1 << 11}, {1 << 20, 1 << 15}, {4160, 1 << 12},
    };
    begin_table(argc, argv, "Arrays and GF(2)[x]", ROWS_TIMED);
    against_isal("multiply-add, 8 bits, 16 KiB", ISAL_FIELD, 16 * KIB, 1.1);
    against_isal("multiply-add, 8 bits, 256 bytes", ISAL_FIELD, 256, 3);
    against_isal("multiply-add, sparse(64), 16 KiB", "sparse(64)", 16 * KIB, 5);
    against_isal("multiply-add, ghash, 16 KiB", "ghash", 16 * KIB, 8);
    time_code("10 + 4 erasure code, 32 KiB shards", 32 * KIB);
    time_code("10 + 4 erasure code, 1 MiB shards", KIB * KIB);
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        against_complete(wide[i]);
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        time_product(lengths[i][0], lengths[i][1]);
    time_ghash();
    return EXIT_SUCCESS;
}
