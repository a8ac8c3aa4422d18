/* The mock itself serves as every key and every context. */
#include "mock_provider.h"

static void *new_context(void *mock)
{
    return mock;
}

static void free_context(void *mock)
{
    (void)mock;
}

static void *new_key(void *mock)
{
    ((mock_provider *)mock)->live_keys++;
    return mock;
}

static void free_key(void *mock)
{
    ((mock_provider *)mock)->live_keys--;
}

static int succeed(void *mock)
{
    return mock != NULL;
}

static int get_params(void *key, OSSL_PARAM params[])
{
    const mock_provider *mock = key;
    OSSL_PARAM *share = OSSL_PARAM_locate(params, "encoded-pub-key");

    if (share != NULL) {
        memcpy(memset(share->data, 0, share->data_size), mock->name, sizeof mock->name);
        share->return_size = share->data_size - (mock->shortened == SHORT_PUBLIC_KEY);
    }
    return true;
}

static const OSSL_PARAM *no_params(void *mock)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    (void)mock;
    return none;
}

static int give_secret(void *mock, uint8_t *secret, size_t *size)
{
    memset(secret, 0, *size);
    *size -= ((mock_provider *)mock)->shortened == SHORT_SECRET;
    return true;
}

static int give_ciphertext(void *mock, uint8_t *ct, size_t *ct_size, uint8_t *secret, size_t *size)
{
    memset(ct, 0, *ct_size);
    *ct_size -= ((mock_provider *)mock)->shortened == SHORT_CIPHERTEXT;
    return give_secret(mock, secret, size);
}

static const OSSL_ALGORITHM *query(void *provider, int operation, int *no_store)
{
    mock_provider *mock = provider;

    *no_store = 0;
    if ((size_t)operation >= COUNT_OF(mock->offers) || !mock->offers[operation]->algorithm_names)
        return NULL;
    mock->open_queries++;
    return mock->offers[operation];
}

static void unquery(void *mock, int operation, const OSSL_ALGORITHM *offers)
{
    (void)operation;
    ((mock_provider *)mock)->open_queries -= offers != NULL;
}

#define ENTRY(id, function)                        \
    {                                              \
        OSSL_FUNC_##id, (void (*)(void))(function) \
    }

static const OSSL_DISPATCH manager[] = {
    ENTRY(KEYMGMT_NEW, new_key),
    ENTRY(KEYMGMT_FREE, free_key),
    ENTRY(KEYMGMT_HAS, succeed),
    ENTRY(KEYMGMT_GEN_INIT, new_context),
    ENTRY(KEYMGMT_GEN, new_key),
    ENTRY(KEYMGMT_GEN_CLEANUP, free_context),
    ENTRY(KEYMGMT_IMPORT, succeed),
    ENTRY(KEYMGMT_IMPORT_TYPES, no_params),
    ENTRY(KEYMGMT_GET_PARAMS, get_params),
    ENTRY(KEYMGMT_GETTABLE_PARAMS, no_params),
    {0, NULL},
};

static const OSSL_DISPATCH agreement[] = {
    ENTRY(KEYEXCH_NEWCTX, new_context), ENTRY(KEYEXCH_FREECTX, free_context),
    ENTRY(KEYEXCH_INIT, succeed),       ENTRY(KEYEXCH_SET_PEER, succeed),
    ENTRY(KEYEXCH_DERIVE, give_secret), {0, NULL},
};

static const OSSL_DISPATCH kem[] = {
    ENTRY(KEM_NEWCTX, new_context),
    ENTRY(KEM_FREECTX, free_context),
    ENTRY(KEM_ENCAPSULATE_INIT, succeed),
    ENTRY(KEM_ENCAPSULATE, give_ciphertext),
    ENTRY(KEM_DECAPSULATE_INIT, succeed),
    ENTRY(KEM_DECAPSULATE, give_secret),
    {0, NULL},
};

static mock_provider *loading;

static int init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                void **provider)
{
    static const OSSL_DISPATCH functions[] = {ENTRY(PROVIDER_QUERY_OPERATION, query),
                                              ENTRY(PROVIDER_UNQUERY_OPERATION, unquery),
                                              {0, NULL}};

    (void)handle, (void)in;
    *out = functions;
    *provider = loading;
    return true;
}

OSSL_PROVIDER *mock_provider_load(OSSL_LIB_CTX *ctx, mock_provider *mock)
{
    const char *properties = mock->properties;

    mock->offers[OSSL_OP_KEYMGMT][0] = (OSSL_ALGORITHM){"ML-KEM-768", properties, manager, NULL};
    mock->offers[OSSL_OP_KEYMGMT][1] =
        (OSSL_ALGORITHM){"1.3.101.110:x25519", properties, manager, NULL};
    if (!mock->only_manages_keys) {
        mock->offers[OSSL_OP_KEYEXCH][0] = (OSSL_ALGORITHM){"X25519", properties, agreement, NULL};
        mock->offers[OSSL_OP_KEM][0] = (OSSL_ALGORITHM){"ML-KEM-768", properties, kem, NULL};
    }
    loading = mock;
    assert_true(OSSL_PROVIDER_add_builtin(ctx, mock->name, init));
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(ctx, mock->name);
    assert_non_null(provider);
    return provider;
}
