/*
 * The provider's config section, as lines of KEY=VALUE. The values go straight to the module,
 * since OpenSSL's parser of config files is not ours to fuzz, and would obey .include.
 */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <openssl/core_dispatch.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "base/compiler.h"
#include "fuzz.h"

enum {
    MAX_HOST_CALLS = 128,
};

static char *lines; /* each ends in a zero byte */
static size_t lines_size;
static OSSL_FUNC_core_get_params_fn *host_get_params;

void fuzz_make_seeds(void)
{
    add_text_seed("output_format=seed-only");
    add_text_seed("output_format=bare-octets\noid.HQC-128=1.3.9999.1.2");
    add_text_seed("output_format=oqskeypair\noid.HQC-256-2025=2.25.18446744073709551616.1");
    add_text_seed("oid.HQC-128=1.2.3\noid.HQC-192=1.2.3");
    add_text_seed("oid.HQC-192-2025=1.2.840.113549.1.1.1");
    add_text_seed("codepoint.HQC128=0xFEC2\ncodepoint.HQC192=65217");
    add_text_seed("codepoint.X25519HQC128=0x1d\ncodepoint.p256_hqc1=0xFEC4");
    add_text_seed(
        "revisions=5.1\ngroup.1=HQCKEM192MLKEM768X25519, 0xFE44, HQC-192, ML-KEM-768, X25519");
    add_text_seed("revisions=2025, 5.1\ngroup.2=x25519_hqc1,0xFE35,x25519,hqc-128");
    add_text_seed(
        "group.1=X448HQC256, 65217, P-521, HQC-256-2025, P-384\ngroup.8=a, 0xFE33, HQC-128");
    add_text_seed(
        "group.3=RSA, 0x11EC, X448\ncodepoint.hqc1=0xFE44\ngroup.4=hqc1, 0xFE44, HQC-192");
}

static const char *value_of(const char *key)
{
    const size_t length = strlen(key);
    for (const char *line = lines; line < lines + lines_size; line += strlen(line) + 1) {
        if (strncmp(line, key, length) == 0 && line[length] == '=')
            return line + length + 1;
    }
    return NULL;
}

static int get_params(const OSSL_CORE_HANDLE *handle, OSSL_PARAM params[])
{
    for (OSSL_PARAM *param = params; param->key != NULL; param++) {
        const char *value = value_of(param->key);
        CHECK(value == NULL || OSSL_PARAM_set_utf8_ptr(param, value));
    }
    return host_get_params(handle, params);
}

/* The module's own entry point, with our get_params in place of the host's. */
static int init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                void **context)
{
    static OSSL_provider_init_fn *module_init;
    if (module_init == NULL)
        *(void **)&module_init = dlsym(dlopen(MODULE_PATH, RTLD_NOW), "OSSL_provider_init");

    OSSL_DISPATCH calls[MAX_HOST_CALLS] = {{0}};
    for (size_t i = 0; in[i].function_id != 0; i++) {
        CHECK(i + 1 < MAX_HOST_CALLS);
        calls[i] = in[i];
        if (in[i].function_id == OSSL_FUNC_CORE_GET_PARAMS) {
            host_get_params = OSSL_FUNC_core_get_params(&in[i]);
            calls[i].function = (void (*)(void))get_params;
        }
    }
    return module_init(handle, calls, out, context);
}

typedef struct {
    struct {
        const char *name, *algorithm;
        unsigned code_point;
    } seen[32];
    size_t count;
} group_list;

static int check_group_is_new(const OSSL_PARAM params[], void *argument)
{
    group_list *groups = argument;
    const char *name = OSSL_PARAM_locate_const(params, "tls-group-name")->data;
    const char *algorithm = OSSL_PARAM_locate_const(params, "tls-group-alg")->data;
    unsigned code_point = 0;

    if (name[0] == '?' || name[0] == '*') /* a list's syntax, for releases that lack it */
        return true;
    CHECK(OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, "tls-group-id"), &code_point));
    CHECK(code_point > 0 && code_point <= UINT16_MAX && groups->count < COUNT_OF(groups->seen));
    for (size_t i = 0; i < groups->count; i++) {
        CHECK(groups->seen[i].code_point != code_point);
        CHECK(strcasecmp(groups->seen[i].name, name) != 0 &&
              strcasecmp(groups->seen[i].algorithm, name) != 0);
        CHECK(strcasecmp(groups->seen[i].algorithm, algorithm) != 0);
    }
    groups->seen[groups->count].name = name;
    groups->seen[groups->count].algorithm = algorithm;
    groups->seen[groups->count++].code_point = code_point;
    return true;
}

/* Defined groups are listed last. */
static void check_last_group_works(OSSL_LIB_CTX *libctx, const group_list *groups)
{
    EVP_PKEY_CTX *ctx =
        EVP_PKEY_CTX_new_from_name(libctx, groups->seen[groups->count - 1].algorithm, NULL);
    EVP_PKEY *key = NULL;

    CHECK(ctx != NULL && EVP_PKEY_keygen_init(ctx) == 1 && EVP_PKEY_generate(ctx, &key) == 1);
    EVP_PKEY_CTX_free(ctx);
    ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    CHECK(EVP_PKEY_pairwise_check(ctx) == 1);
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(key);
}

void fuzz_one(fuzz_input input)
{
    lines = text_of(input);
    lines_size = input.size;
    for (char *end = lines; (end = strchr(end, '\n')) != NULL;)
        *end++ = '\0';

    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();
    CHECK(OSSL_PROVIDER_add_builtin(libctx, "configured", init));
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(libctx, "configured");
    CHECK(provider != NULL || has_error());
    if (provider != NULL) {
        OSSL_PROVIDER *standard = OSSL_PROVIDER_load(libctx, "default");
        group_list groups = {0};
        CHECK(OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", check_group_is_new, &groups));
        if (value_of("group.1") != NULL && groups.count > 0)
            check_last_group_works(libctx, &groups);
        OSSL_PROVIDER_unload(standard);
        OSSL_PROVIDER_unload(provider);
    }
    OSSL_LIB_CTX_free(libctx);
    free(lines);
}
