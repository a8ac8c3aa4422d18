/* Loading the module: what it says of itself, its config keys, and the loads that it refuses. */
#include "evp_harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <openssl/core_dispatch.h>
#include <openssl/objects.h>
#include <openssl/x509.h>

#include "base/backend.h"

#define ARC "2.25.6283213052233010503376171837110850950"
#define LONGEST_NAME "a23456789012345678901234567890123456789012345678901234567890123"

static const char *provider_text(const library *lib, const char *name)
{
    char *value = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(name, &value, 0), OSSL_PARAM_END};

    assert_true(OSSL_PROVIDER_get_params(lib->hqc, params));
    assert_non_null(value);
    return value;
}

static void the_provider_describes_itself(void **state)
{
    char expected[1024] = "output_format";
    backend chosen;
    library lib;

    (void)state;
    assert_true(library_open(&lib));
    assert_int_equal(backend_select(&chosen, getenv("HQC_BACKEND")), BACKEND_OK);
    assert_string_equal(provider_text(&lib, "version"), HQC_VERSION);
    assert_string_equal(provider_text(&lib, "backend"), chosen.name);
    assert_non_null(strstr(provider_text(&lib, "buildinfo"), chosen.name));
    for (size_t i = 0; i < STORABLE_OFFERINGS; i++)
        sprintf(expected + strlen(expected), " oid.%s", offerings[i].name);
    for (size_t i = 0; i < OFFERINGS; i++)
        if (offerings[i].group != NULL)
            sprintf(expected + strlen(expected), " codepoint.%s", offerings[i].group);
    for (int i = 1; i <= 8; i++)
        sprintf(expected + strlen(expected), " group.%d", i);
    sprintf(expected + strlen(expected), " revisions");
    assert_string_equal(provider_text(&lib, "config-keys"), expected);
    assert_true(OSSL_PROVIDER_get_capabilities(lib.hqc, "TLS-SIGALG", NULL, NULL));
    library_close(&lib);
}

typedef struct {
    FILE *file;
    int original;
} capture;

static capture capture_stderr(void)
{
    const capture started = {tmpfile(), dup(STDERR_FILENO)};

    assert_non_null(started.file);
    assert_true(dup2(fileno(started.file), STDERR_FILENO) >= 0);
    return started;
}

static void assert_printed(capture started, const char *start)
{
    char line[512] = "";

    assert_true(dup2(started.original, STDERR_FILENO) >= 0);
    close(started.original);
    rewind(started.file);
    assert_non_null(fgets(line, sizeof line, started.file));
    assert_int_equal(fgetc(started.file), EOF);
    fclose(started.file);
    assert_memory_equal(line, "hqc provider: ", 14);
    line[14 + strlen(start)] = '\0';
    assert_string_equal(line + 14, start);
}

static void bad_values_fail_the_load_by_name(void **state)
{
    static const char *const cases[][2] = {
        {"output_format = %s%n", "must be seed-only, bare-octets or oqskeypair"},
        {"oid.HQC-128 = banana", "must be an OID in dotted decimal"},
        {"oid.HQC-128 = ", "must be an OID"},
        {"oid.HQC-128 = 1.2.03", "must be an OID"},
        {"oid.HQC-128 = 1.40.3", "must be an OID"},
        {"oid.HQC-128 = 1.2.3.", "must be an OID"},
        {"oid.HQC-192 = " ARC ".1234567", "OpenSSL cannot read keys under an OID of over 49"},
        {"oid.HQC-128 = 1.2.840.113549.1.1.1", "already the OID of rsaEncryption"},
        {"oid.HQC-128 = " ARC ".1.3", "already the OID of HQC-192"},
        {"oid.HQC-128 = 2.999.1\noid.HQC-256-2025 = 2.999.1", "already the OID of HQC-256-2025"},
        {"codepoint.hqc1 = 0", "must be a number from 0x0001 to 0xFFFF"},
        {"codepoint.hqc1 = 0x10000", "must be a number"},
        {"codepoint.hqc1 = 0x", "must be a number"},
        {"codepoint.hqc1 = FE00", "must be a number"},
        {"codepoint.hqc1 = -1", "must be a number"},
        {"codepoint.hqc1 = 18446744073709616640", "must be a number"},
        {"codepoint.HQC128 = 0xFEC4", "already the code point of X25519HQC128"},
        {"codepoint.HQC128 = 29", "already the code point of a standard curve"},
        {"codepoint.HQC128 = 0x11EC", "already the code point of a hybrid of ML-KEM"},
        {"codepoint.HQC128 = 0x3A3A", "already the code point of GREASE"},
        {"revisions = 5", "must be 5.1, 2025, or both"},
        {"revisions = ", "must be 5.1"},
        {"revisions = 5.1,", "must be 5.1"},
        {"group.1 = ", "must be a name, a code point and one to three parts"},
        {"group.1 = a 0xFE44 HQC-128", "must be a name, a code point and one to three parts"},
        {"group.8 = a, 0xFE44, HQC-128, X448, X448, X448", "must be a name, a code point and"},
        {"group.1 = a:b, 0xFE44, HQC-128", "a name is a letter and then"},
        {"group.1 = , 0xFE44, HQC-128", "a name is a letter and then"},
        {"group.1 = " LONGEST_NAME "x, 0xFE44, HQC-128", "a name is a letter and then"},
        {"group.1 = Rsa, 0xFE44, HQC-128", "the name Rsa is OpenSSL's"},
        {"group.1 = X25519MLKEM768, 0xFE44, HQC-128", "the name X25519MLKEM768 is OpenSSL's"},
        {"group.1 = hqc-128-5.1, 0xFE44, HQC-128", "a name is a letter and then"},
        {"group.1 = hqc192-x25519, 0xFE44, HQC-192", "hqc192-x25519 is the name of a KEM with key"},
        {"group.1 = a, FE44, HQC-128", "the code point must be a number"},
        {"group.1 = a, 0x11EC, HQC-128", "already the code point of a hybrid of ML-KEM"},
        {"group.1 = a, 0xFE44, HQC-1", "'HQC-1' is not a part; those are HQC-128,"},
        {"group.1 = a, 0xFE44, HQC-128,", "'' is not a part"},
        {"group.1 = a, 0xFE44, X25519", "exactly one part must be HQC, not 0"},
        {"group.1 = a, 0xFE44, HQC-128, HQC-192", "exactly one part must be HQC, not 2"},
        {"group.1 = a, 0xFE44, HQC-128-2025\nrevisions = 5.1", "the key 'revisions' leaves out"},
        {"group.5 = A, 0xFE45, HQC-128\ngroup.2 = a, 0xFE44, HQC-128", "group.2 has that name"},
        {"group.5 = b, 65092, HQC-128\ngroup.2 = a, 0xFE44, HQC-128",
         "group.2 has that code point"},
        {"codepoint.HQC128 = 0xFE44\ngroup.1 = a, 0xFE44, HQC-128", "already the code point of a"},
        {"codepoint.hqc1 = 0xFE45\ngroup.3 = hqc1, 0xFE44, HQC-128", "group.3 gives this group"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const capture started = capture_stderr();
        OSSL_LIB_CTX *ctx = configured_context(cases[i][0]);
        char message[256];

        snprintf(message, sizeof message, "%.*s: %s", (int)strcspn(cases[i][0], "\n"), cases[i][0],
                 cases[i][1]);
        assert_printed(started, message);
        assert_false(OSSL_PROVIDER_available(ctx, "hqc"));
        OSSL_LIB_CTX_free(ctx);
    }
    ERR_clear_error();
}

static void a_refusal_prints_no_control_character(void **state)
{
    const capture started = capture_stderr();
    OSSL_LIB_CTX *ctx = configured_context("output_format = a\033[2J\\n\302\233b");

    (void)state;
    assert_printed(started, "output_format = a?[2J???b: must be");
    OSSL_LIB_CTX_free(ctx);
    ERR_clear_error();
}

static void values_at_the_limits_load(void **state)
{
    OSSL_LIB_CTX *ctx = configured_context("oid.HQC-128 = " ARC ".1.1\n"
                                           "oid.HQC-192 = " ARC ".123456\n"
                                           "codepoint.HQC128 = 0xfec2\n"
                                           "codepoint.HQC192 = 65217\n"
                                           "codepoint.p521_hqc5 = 0xFFFF\n"
                                           "group.8 = " LONGEST_NAME ", 0xFE44, HQC-128");
    EVP_PKEY *key = generate(ctx, "HQC-192", NULL);
    bytes file;

    (void)state;
    assert_true(encode(key, EVP_PKEY_PUBLIC_KEY, "PEM", NULL, NULL, &file));
    assert_true(exchange(ctx, LONGEST_NAME));
    EVP_PKEY *loaded = decode(ctx, &file);
    assert_int_equal(EVP_PKEY_eq(loaded, key), 1);
    EVP_PKEY_free(loaded);
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(ctx);
}

static void check_back_end_refused(const char *name, const char *why)
{
    const capture started = capture_stderr();
    char message[128];
    library lib;

    snprintf(message, sizeof message, "HQC_BACKEND=%s: %s; this CPU runs portable", name, why);
    setenv("HQC_BACKEND", name, 1);
    const bool opened = library_open(&lib);
    unsetenv("HQC_BACKEND");
    assert_printed(started, message);
    assert_false(opened);
    assert_error("%s", message);
    library_close(&lib);
}

static void a_back_end_that_cannot_run_fails_the_load(void **state)
{
    backend unused;

    (void)state;
    check_back_end_refused("abacus", "unknown back end");
    for (size_t i = 0; backend_name(i) != NULL; i++)
        if (backend_select(&unused, backend_name(i)) != BACKEND_OK)
            check_back_end_refused(backend_name(i), "not supported here");
}

static int future_version(const OSSL_CORE_HANDLE *handle, OSSL_PARAM params[])
{
    OSSL_PARAM *version = OSSL_PARAM_locate(params, "openssl-version");

    (void)handle;
    return version == NULL || OSSL_PARAM_set_utf8_ptr(version, "30.1.0");
}

static void a_later_major_version_is_served(void **state)
{
    library lib;

    (void)state;
    assert_true(
        library_open_with_upcall(&lib, OSSL_FUNC_CORE_GET_PARAMS, (void (*)(void))future_version));
    assert_true(exchange(lib.ctx, "X25519HQC128"));
    library_close(&lib);
}

static void a_host_that_lacks_an_upcall_is_refused(void **state)
{
    const capture started = capture_stderr();
    library lib;

    (void)state;
    const bool opened = library_open_with_upcall(&lib, OSSL_FUNC_BIO_READ_EX, NULL);
    assert_printed(started, "this OpenSSL offers providers no BIO_read_ex");
    assert_false(opened);
    library_close(&lib);
    ERR_clear_error();
}

/* main took one OID and one name before the first load. */
static void check_keys_open(OSSL_LIB_CTX *ctx)
{
    static const char *const names[] = {"HQC-256", "HQC-256-2025"};

    assert_no_error();
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        EVP_PKEY *key = generate(ctx, names[i / 2], NULL);
        bytes file;

        assert_true(i % 2 ? encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, "AES-128-CBC", &file)
                          : encode(key, EVP_PKEY_PUBLIC_KEY, "DER", NULL, NULL, &file));
        const uint8_t *der = file.data;
        EVP_PKEY *loaded =
            i % 2 ? decode(ctx, &file) : d2i_PUBKEY_ex(NULL, &der, (long)file.size, ctx, NULL);
        assert_int_equal(EVP_PKEY_eq(loaded, key), 1);
        EVP_PKEY_free(loaded);
        EVP_PKEY_free(key);
    }
}

static void keys_open_when_an_oid_or_its_name_was_taken(void **state)
{
    library ours_first = {.ctx = OSSL_LIB_CTX_new()};

    (void)state;
    check_keys_open(libctx);
    ours_first.hqc = OSSL_PROVIDER_load(ours_first.ctx, MODULE_FILE);
    ours_first.standard = OSSL_PROVIDER_load(ours_first.ctx, "default");
    check_keys_open(ours_first.ctx);
    library_close(&ours_first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_open_when_an_oid_or_its_name_was_taken),
        cmocka_unit_test(the_provider_describes_itself),
        cmocka_unit_test(bad_values_fail_the_load_by_name),
        cmocka_unit_test(a_refusal_prints_no_control_character),
        cmocka_unit_test(values_at_the_limits_load),
        cmocka_unit_test(a_back_end_that_cannot_run_fails_the_load),
        cmocka_unit_test(a_later_major_version_is_served),
        cmocka_unit_test(a_host_that_lacks_an_upcall_is_refused),
    };

    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    if (OBJ_create(ARC ".1.5", "mine", "my own name for it") == NID_undef ||
        OBJ_create("2.999.5", "HQC-256-2025", "HQC-256-2025") == NID_undef)
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
