#include "evp_harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const offering offerings[OFFERINGS] = {
    {"HQC-128", "HQC128", 0xFEC1, HQC_128, NULL, 0, 0, 0},
    {"HQC-192", "HQC192", 0xFEC2, HQC_192, NULL, 0, 0, 0},
    {"HQC-256", "HQC256", 0xFEC3, HQC_256, NULL, 0, 0, 0},
    {"HQC-128-2025", "hqc1", 0xFE33, HQC_128_2025, NULL, 0, 0, 0},
    {"HQC-192-2025", "hqc3", 0xFE36, HQC_192_2025, NULL, 0, 0, 0},
    {"HQC-256-2025", "hqc5", 0xFE39, HQC_256_2025, NULL, 0, 0, 0},
    {"HQC192-X25519", NULL, 0, HQC_192, "X25519", 32, 32, 0},
    {"HQC256-X448", NULL, 0, HQC_256, "X448", 56, 56, 0},
    {"X25519HQC128", "X25519HQC128", 0xFEC4, HQC_128, "X25519", 32, 32, 32},
    {"SecP256r1HQC128", "SecP256r1HQC128", 0xFEC5, HQC_128, "P-256", 65, 65, 32},
    {"X25519HQC192", "X25519HQC192", 0xFEC6, HQC_192, "X25519", 32, 32, 32},
    {"X448HQC192", "X448HQC192", 0xFEC7, HQC_192, "X448", 56, 56, 56},
    {"SecP384r1HQC192", "SecP384r1HQC192", 0xFEC8, HQC_192, "P-384", 97, 97, 48},
    {"SecP521r1HQC256", "SecP521r1HQC256", 0xFEC9, HQC_256, "P-521", 133, 133, 66},
    {"X25519MLKEM768HQC192", "X25519MLKEM768HQC192", 0xFECA, HQC_192, "X25519MLKEM768", 1216, 1120,
     64},
    {"X448HQC256", "X448HQC256", 0xFECB, HQC_256, "X448", 56, 56, 56},
    {"SecP256r1HQC128-2025", "p256_hqc1", 0xFE34, HQC_128_2025, "P-256", 65, 65, 32},
    {"X25519HQC128-2025", "x25519_hqc1", 0xFE35, HQC_128_2025, "X25519", 32, 32, 32},
    {"SecP384r1HQC192-2025", "p384_hqc3", 0xFE37, HQC_192_2025, "P-384", 97, 97, 48},
    {"X448HQC192-2025", "x448_hqc3", 0xFE38, HQC_192_2025, "X448", 56, 56, 56},
    {"SecP521r1HQC256-2025", "p521_hqc5", 0xFE3A, HQC_256_2025, "P-521", 133, 133, 66},
};

bool is_storable(const offering *row)
{
    return row->component == NULL || row->group == NULL;
}

bool needs_ml_kem(const offering *row)
{
    return strstr(row->name, "MLKEM") != NULL;
}

bool is_offered(const offering *row)
{
    return !needs_ml_kem(row) || OpenSSL_version_num() >= 0x30500000;
}

const offering *offering_named(const char *name)
{
    size_t i = 0;

    while (i + 1 < OFFERINGS && strcmp(offerings[i].name, name) != 0)
        i++;
    assert_string_equal(offerings[i].name, name);
    return &offerings[i];
}

bytes from_hex(const char *hex)
{
    bytes out = {0};

    assert_true(OPENSSL_hexstr2buf_ex(out.data, sizeof out.data, &out.size, hex, '\0'));
    return out;
}

bytes filled(uint8_t value, size_t size)
{
    bytes out = {.size = size};

    memset(out.data, value, sizeof out.data);
    return out;
}

bytes read_file(const char *folder, const char *name)
{
    char path[4096];
    bytes out = {0};

    snprintf(path, sizeof path, "%s/%s/%s", DATA_DIR, folder, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    out.size = fread(out.data, 1, sizeof out.data, file);
    assert_in_range(out.size, 1, sizeof out.data - 1);
    fclose(file);
    return out;
}

bytes digest(const char *name, const void *data, size_t size, size_t out_size)
{
    EVP_MD *md = EVP_MD_fetch(libctx, name, NULL);
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    bytes out = {.size = out_size};

    assert_true(EVP_DigestInit_ex2(ctx, md, NULL) && EVP_DigestUpdate(ctx, data, size));
    assert_true(EVP_MD_get_flags(md) & EVP_MD_FLAG_XOF ? EVP_DigestFinalXOF(ctx, out.data, out_size)
                                                       : EVP_DigestFinal_ex(ctx, out.data, NULL));
    EVP_MD_CTX_free(ctx);
    EVP_MD_free(md);
    return out;
}

void assert_sha256(const void *data, size_t size, const char *hex)
{
    const bytes actual = digest("SHA256", data, size, 32), expected = from_hex(hex);

    assert_same_bytes(&actual, &expected);
}

void append(bytes *to, const void *data, size_t size)
{
    assert_true(size <= sizeof to->data - to->size);
    memcpy(to->data + to->size, data, size);
    to->size += size;
}

bool library_open(library *lib)
{
    *lib = (library){.ctx = OSSL_LIB_CTX_new()};
    if (lib->ctx == NULL || !OSSL_PROVIDER_set_default_search_path(lib->ctx, MODULE_DIR))
        return false;
    lib->standard = OSSL_PROVIDER_load(lib->ctx, "default");
    lib->hqc = OSSL_PROVIDER_load(lib->ctx, "hqc");
    return lib->standard != NULL && lib->hqc != NULL;
}

void library_close(library *lib)
{
    if (lib->hqc != NULL)
        OSSL_PROVIDER_unload(lib->hqc);
    if (lib->standard != NULL)
        OSSL_PROVIDER_unload(lib->standard);
    OSSL_LIB_CTX_free(lib->ctx);
}

OSSL_LIB_CTX *configured_context(const char *lines)
{
    char path[] = "provider-config-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    OSSL_LIB_CTX *ctx = OSSL_LIB_CTX_new();

    assert_non_null(file);
    fprintf(file,
            "openssl_conf = init\n[init]\nproviders = providers\n"
            "[providers]\ndefault = default_section\nhqc = hqc_section\n"
            "[default_section]\nactivate = 1\n"
            "[hqc_section]\nmodule = \"%s\"\nactivate = 1\n%s\n",
            MODULE_FILE, lines);
    fclose(file);
    (void)OSSL_LIB_CTX_load_config(ctx, path); /* versions differ on a provider that fails */
    unlink(path);
    return ctx;
}

/* On Windows, OpenSSL cannot take our stderr. */
static int print_queued_error(const char *text, size_t length, void *unused)
{
    (void)unused;
    return fwrite(text, 1, length, stderr) == length;
}

OSSL_LIB_CTX *libctx;
const char *harness_config;
static library shared;
static OSSL_PROVIDER *null_provider;

int harness_setup(void **state)
{
    (void)state;
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    null_provider = OSSL_PROVIDER_load(NULL, "null");
    if (harness_config != NULL)
        shared = (library){.ctx = configured_context(harness_config)};
    const bool ok = null_provider != NULL && (harness_config != NULL || library_open(&shared));
    ERR_print_errors_cb(print_queued_error, NULL);
    libctx = shared.ctx;
    return ok ? 0 : -1;
}

int harness_teardown(void **state)
{
    (void)state;
    library_close(&shared);
    OSSL_PROVIDER_unload(null_provider);
    return 0;
}

void assert_error(const char *format, ...)
{
    char wanted[256];
    char seen[4096] = "";
    const char *detail = NULL;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    while (ERR_get_error_all(NULL, NULL, NULL, &detail, NULL) != 0)
        snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "\n  %s", detail);
    if (strstr(seen, wanted) == NULL)
        fail_msg("no error says \"%s\"; the queue had:%s", wanted, seen);
}

void assert_untouched(const bytes *buffer)
{
    const bytes untouched = filled(0xa5, 0);

    assert_memory_equal(buffer->data, untouched.data, sizeof buffer->data);
}

void assert_no_error(void)
{
    const unsigned long error = ERR_peek_error();

    ERR_print_errors_cb(print_queued_error, NULL);
    assert_int_equal(error, 0);
}
