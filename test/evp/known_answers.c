/* The official known answers, the edge vectors and the composites', through EVP, on one back end.
 */
#include "evp_harness.h"

#include <stdio.h>
#include <stdlib.h>

#include "on_backend.h"

enum {
    RECORDS = 100,
    RECORD_SEED_BYTES = 48,
};

static const char *const official_sha256[HQC_PARAMETER_SETS] = {
    [HQC_128] = "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
    [HQC_192] = "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
    [HQC_256] = "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
    [HQC_128_2025] = "f4135530c7c6bab0d2a49eca78118310c06721518d8df3774cc5201e66ae9cd2",
    [HQC_192_2025] = "edbb4725ddc4e882fea460c9d04ca6499266be3d6cacd2909c05c744fc45901b",
    [HQC_256_2025] = "68d45adf1528f09554c452a5cde29929f73369b1d5374835252118c55541af5a",
};

/* The files' generator: AES-256 CTR_DRBG with no derivation function, or for 2025, SHAKE256. */
typedef struct {
    bool is_drbg;
    uint8_t key_and_counter[RECORD_SEED_BYTES];
    bytes stream;
    size_t used;
} generator;

/* Whole blocks of the key stream, which starts one past the counter. */
static void drbg_blocks(generator *g, uint8_t *out, size_t size)
{
    EVP_CIPHER *aes = EVP_CIPHER_fetch(libctx, "AES-256-ECB", NULL);
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    uint8_t *counter = g->key_and_counter + 32;
    int written = 0;

    assert_true(EVP_EncryptInit_ex2(ctx, aes, g->key_and_counter, NULL, NULL));
    for (size_t done = 0; done < size; done += 16) {
        for (int i = 15; i >= 0 && ++counter[i] == 0; i--)
            continue;
        assert_true(EVP_EncryptUpdate(ctx, out + done, &written, counter, 16));
    }
    EVP_CIPHER_CTX_free(ctx);
    EVP_CIPHER_free(aes);
}

static void drbg_update(generator *g, const uint8_t *seed)
{
    uint8_t next[RECORD_SEED_BYTES];

    drbg_blocks(g, next, sizeof next);
    for (size_t i = 0; i < sizeof next; i++)
        g->key_and_counter[i] = next[i] ^ (seed != NULL ? seed[i] : 0);
}

static void start_generator(generator *g, const hqc_params *params, const bytes *seed)
{
    uint8_t input[RECORD_SEED_BYTES + 1] = {0};

    *g = (generator){.is_drbg = strcmp(params->revision->name, "5.1") == 0};
    memcpy(input, seed->data, RECORD_SEED_BYTES);
    if (g->is_drbg)
        drbg_update(g, input);
    else
        g->stream = digest("SHAKE256", input, sizeof input, RECORDS * RECORD_SEED_BYTES);
}

/* Appends one request of at most 48 bytes. */
static void request(generator *g, bytes *to, size_t size)
{
    if (g->is_drbg) {
        drbg_blocks(g, g->stream.data, size);
        drbg_update(g, NULL);
        g->used = 0;
    }
    append(to, g->stream.data + g->used, size);
    g->used += size;
}

static void write_line(BIO *file, const char *label, const bytes *value)
{
    static char hex[2 * sizeof value->data + 1];

    assert_true(OPENSSL_buf2hexstr_ex(hex, sizeof hex, NULL, value->data, value->size, '\0'));
    assert_true(BIO_printf(file, "%s = ", label) > 0 && BIO_puts(file, hex) > 0 &&
                BIO_puts(file, "\n") > 0);
}

typedef struct {
    EVP_PKEY *key; /* as loaded from dk */
    bytes ek, dk, ct, secret;
} transcript;

/* Each key passes through its bytes, as it would between two parties. */
static void run(transcript *t, const char *name, const bytes *seed, const bytes *coins)
{
    EVP_PKEY *made = generate(libctx, name, seed);
    bytes received;

    assert_true(get_bytes(made, "pub", &t->ek) && get_bytes(made, "priv", &t->dk));
    EVP_PKEY *sender = load_public(libctx, name, &t->ek);
    EVP_PKEY_free(t->key);
    t->key = EVP_PKEY_new_raw_private_key_ex(libctx, name, NULL, t->dk.data, t->dk.size);
    assert_true(encapsulate(libctx, sender, coins, &t->ct, &t->secret));
    assert_true(decapsulate(libctx, t->key, &t->ct, &received));
    assert_same_bytes(&received, &t->secret);
    EVP_PKEY_free(sender);
    EVP_PKEY_free(made);
}

static void write_record(BIO *file, const hqc_params *params, const bytes *record_seed)
{
    generator g;
    transcript t = {0};
    bytes seed = {0}, coins = {0};

    start_generator(&g, params, record_seed);
    request(&g, &seed, HQC_SEED_BYTES);
    request(&g, &coins, params->k);
    request(&g, &coins, HQC_SALT_BYTES);
    run(&t, params->name, &seed, &coins);
    write_line(file, "seed", record_seed);
    write_line(file, "pk", &t.ek);
    write_line(file, "sk", &t.dk);
    write_line(file, "ct", &t.ct);
    write_line(file, "ss", &t.secret);
    EVP_PKEY_free(t.key);
}

static void rebuilds_official_file(void **state)
{
    const hqc_params *params = *state;
    BIO *file = BIO_new(BIO_s_mem());
    bytes seed = {0};
    generator seeds;
    char *text = NULL;

    for (size_t i = 0; i < RECORD_SEED_BYTES; i++)
        seed.data[i] = (uint8_t)i;
    start_generator(&seeds, params, &seed);
    BIO_printf(file, "# HQC-%u\n\n", params->category);
    for (int count = 0; count < RECORDS; count++) {
        seed.size = 0;
        request(&seeds, &seed, RECORD_SEED_BYTES);
        BIO_printf(file, "count = %d\n", count);
        write_record(file, params, &seed);
        BIO_puts(file, "\n");
    }
    const size_t size = (size_t)BIO_get_mem_data(file, &text);
    assert_sha256(text, size, official_sha256[params - hqc_parameter_sets]);
    BIO_free(file);
}

static void check_secret(const transcript *t, const bytes *ct, const char *hex)
{
    const bytes expected = from_hex(hex);
    bytes secret;

    assert_true(decapsulate(libctx, t->key, ct, &secret));
    assert_same_bytes(&secret, &expected);
}

static bytes damaged(const bytes *ct, const char *how)
{
    if (strcmp(how, "zeros") == 0 || strcmp(how, "ones") == 0)
        return filled(how[0] == 'z' ? 0x00 : 0xff, ct->size);

    const unsigned long bit = strtoul(how, NULL, 10);
    bytes out = *ct;
    assert_true(bit / 8 < ct->size);
    out.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    return out;
}

static void check_edge_line(const transcript *t, const char *label, const char *value)
{
    if (strcmp(label, "ek_sha256") == 0) {
        assert_sha256(t->ek.data, t->ek.size, value);
    } else if (strcmp(label, "dk_sha256") == 0) {
        assert_sha256(t->dk.data, t->dk.size, value);
    } else if (strcmp(label, "ct_sha256") == 0) {
        assert_sha256(t->ct.data, t->ct.size, value);
    } else if (strcmp(label, "ss") == 0) {
        check_secret(t, &t->ct, value);
    } else {
        assert_memory_equal(label, "reject_", 7);
        const bytes ct = damaged(&t->ct, label + 7);
        check_secret(t, &ct, value);
    }
}

static void passes_edge_vectors(void **state)
{
    const hqc_params *params = *state;
    char name[64], label[32], value[160];
    transcript t = {0};
    bytes seed = {0};
    int checked = 0;

    snprintf(name, sizeof name, "edge-%s.txt", params->name);
    bytes file = read_file("vectors", name);
    for (char *line = strtok((char *)file.data, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        if (sscanf(line, "%31[a-z0-9_] = %159s", label, value) != 2 || strcmp(label, "case") == 0)
            continue;
        if (strcmp(label, "seed") == 0) {
            seed = from_hex(value);
        } else if (strcmp(label, "coins") == 0) {
            const bytes coins = from_hex(value);
            run(&t, params->name, &seed, &coins);
        } else {
            check_edge_line(&t, label, value);
            checked++;
        }
    }
    assert_true(checked >= 40);
    EVP_PKEY_free(t.key);
}

static void passes_composite_vectors(void **state)
{
    bytes file = read_file("vectors", "composite.txt"), seed = {0};
    char name[32] = "", label[32], value[256];
    transcript t = {0};
    int checked = 0;

    (void)state;
    for (char *line = strtok((char *)file.data, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        assert_int_equal(sscanf(line, "%31s = %255s", label, value), 2);
        if (strcmp(label, "name") == 0) {
            OPENSSL_strlcpy(name, value, sizeof name);
        } else if (strcmp(label, "seed") == 0) {
            seed = from_hex(value);
        } else if (strcmp(label, "ikme") == 0) {
            const bytes coins = from_hex(value);
            run(&t, name, &seed, &coins);
            assert_same_bytes(&t.dk, &seed);
        } else {
            check_edge_line(&t, label, value);
            checked++;
        }
    }
    assert_int_equal(checked, 30);
    EVP_PKEY_free(t.key);
}

static void runs_the_back_end_asked_for(void **state)
{
    library lib;
    char *name = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr("backend", &name, 0), OSSL_PARAM_END};

    (void)state;
    assert_true(library_open(&lib) && OSSL_PROVIDER_get_params(lib.hqc, params));
    assert_string_equal(name, cpu.name);
    library_close(&lib);
}

int main(int argc, char **argv)
{
    struct CMUnitTest tests[2 + 2 * HQC_PARAMETER_SETS] = {
        cmocka_unit_test(runs_the_back_end_asked_for), cmocka_unit_test(passes_composite_vectors)};
    static char variable[64];
    char titles[COUNT_OF(tests)][64];

    choose_backend(argc, argv);
    snprintf(variable, sizeof variable, "HQC_BACKEND=%s", cpu.name);
    putenv(variable);
    for (size_t i = 2; i < COUNT_OF(tests); i++) {
        const hqc_params *params = &hqc_parameter_sets[i / 2 - 1];

        snprintf(titles[i], sizeof titles[i], "%s %s", params->name,
                 i % 2 ? "official file" : "edge vectors");
        tests[i] = (struct CMUnitTest){
            .name = titles[i],
            .test_func = i % 2 ? rebuilds_official_file : passes_edge_vectors,
            .initial_state = (void *)params,
        };
    }
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
