#include "stand_in_random.h"

#include <sys/random.h>

#include <openssl/core_dispatch.h>

stand_in_random randomness;
static OSSL_PROVIDER *stand_in;

static void *new_generator(void *provider, void *parent, const OSSL_DISPATCH *parent_calls)
{
    (void)provider, (void)parent, (void)parent_calls;
    return &randomness;
}

static void free_generator(void *generator)
{
    (void)generator;
}

static int succeed(void *generator)
{
    (void)generator;
    return true;
}

static int instantiate(void *generator, unsigned strength, int resistant, const uint8_t *personal,
                       size_t personal_size, const OSSL_PARAM params[])
{
    (void)strength, (void)resistant, (void)personal, (void)personal_size, (void)params;
    return succeed(generator);
}

static int draw(void *generator, uint8_t *out, size_t size, unsigned strength, int resistant,
                const uint8_t *extra, size_t extra_size)
{
    (void)generator, (void)strength, (void)resistant, (void)extra, (void)extra_size;
    randomness.draws++;
    if (!randomness.failing)
        seeded_bytes(&randomness.seed, out, size);
    return !randomness.failing;
}

/* The module's calls come here, since the program exports this. */
__attribute__((visibility("default"))) ssize_t getrandom(void *buffer, size_t length,
                                                         unsigned flags)
{
    (void)flags;
    return draw(NULL, buffer, length, 0, 0, NULL, 0) ? (ssize_t)length : -1;
}

static int get_params(void *generator, OSSL_PARAM params[])
{
    OSSL_PARAM *limit = OSSL_PARAM_locate(params, OSSL_RAND_PARAM_MAX_REQUEST);

    (void)generator;
    return limit == NULL || OSSL_PARAM_set_size_t(limit, 65536);
}

static const OSSL_ALGORITHM *query(void *provider, int operation, int *no_store)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_RAND_NEWCTX, (void (*)(void))new_generator},
        {OSSL_FUNC_RAND_FREECTX, (void (*)(void))free_generator},
        {OSSL_FUNC_RAND_INSTANTIATE, (void (*)(void))instantiate},
        {OSSL_FUNC_RAND_UNINSTANTIATE, (void (*)(void))succeed},
        {OSSL_FUNC_RAND_ENABLE_LOCKING, (void (*)(void))succeed},
        {OSSL_FUNC_RAND_GENERATE, (void (*)(void))draw},
        {OSSL_FUNC_RAND_GET_CTX_PARAMS, (void (*)(void))get_params},
        {0, NULL},
    };
    static const OSSL_ALGORITHM generators[] = {
        {"CTR-DRBG", "provider=standin", functions, NULL},
        {NULL, NULL, NULL, NULL},
    };

    (void)provider;
    *no_store = 0;
    return operation == OSSL_OP_RAND ? generators : NULL;
}

static int init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                void **provider)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query},
        {0, NULL},
    };

    (void)handle, (void)in;
    *out = functions;
    *provider = &randomness;
    return true;
}

int stand_in_setup(void **state)
{
    if (harness_setup(state) != 0 || !OSSL_PROVIDER_add_builtin(libctx, "standin", init))
        return -1;
    stand_in = OSSL_PROVIDER_load(libctx, "standin");
    return stand_in != NULL && EVP_set_default_properties(libctx, "?provider=standin") ? 0 : -1;
}

int stand_in_teardown(void **state)
{
    OSSL_PROVIDER_unload(stand_in);
    return harness_teardown(state);
}
