/* Decoders, for DER. OpenSSL's own decoders take off PEM and encryption first. */
#include <openssl/core_object.h>

#include "base/wipe.h"
#include "codec/key_file.h"
#include "host/params.h"
#include "operations.h"

/* A decoder's context is just its algorithm, which the provider owns. */
static void decoder_free(void *alg)
{
    (void)alg;
}

/* The key manager takes the key by clearing *key. */
static bool offer(kem_key **key, OSSL_CALLBACK *callback, void *argument)
{
    int type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
        PARAM_TEXT(OSSL_OBJECT_PARAM_DATA_TYPE, (*key)->alg->name),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, key, sizeof(kem_key *)),
        OSSL_PARAM_END,
    };

    return callback(params, argument);
}

/* Failing stops every other decoder too, so input that is not ours succeeds, empty-handed. */
static bool decode(const algorithm *alg, bool is_private, OSSL_CORE_BIO *source,
                   OSSL_CALLBACK *callback, void *argument)
{
    kem_key *key = NULL;
    const bool ok = key_file_read(alg, is_private, source, &key) &&
                    (key == NULL || offer(&key, callback, argument));

    wipe_registers(alg->provider->backend);
    key_free(key);
    return ok;
}

static int decode_private(void *alg, OSSL_CORE_BIO *source, int selection, OSSL_CALLBACK *callback,
                          void *argument, OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument)
{
    (void)selection, (void)ask, (void)ask_argument;
    return decode(alg, true, source, callback, argument);
}

static int decode_public(void *alg, OSSL_CORE_BIO *source, int selection, OSSL_CALLBACK *callback,
                         void *argument, OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument)
{
    (void)selection, (void)ask, (void)ask_argument;
    return decode(alg, false, source, callback, argument);
}

/* For a key manager of the same name in another provider. */
static int export_offered(void *alg, const void *reference, size_t size, OSSL_CALLBACK *callback,
                          void *argument)
{
    (void)alg;
    return size == sizeof(kem_key *) && keymgmt_export(*(kem_key *const *)reference,
                                                       OSSL_KEYMGMT_SELECT_ALL, callback, argument);
}

#define DEFINE_DECODER(id, half)                                                  \
    static const OSSL_DISPATCH id##_##half##_decoder[] = {                        \
        DISPATCH(DECODER_NEWCTX, decoder_newctx, id##_decoder_new),               \
        DISPATCH(DECODER_FREECTX, decoder_freectx, decoder_free),                 \
        DISPATCH(DECODER_DOES_SELECTION, decoder_does_selection, selects_##half), \
        DISPATCH(DECODER_DECODE, decoder_decode, decode_##half),                  \
        DISPATCH(DECODER_EXPORT_OBJECT, decoder_export_object, export_offered),   \
        DISPATCH_END,                                                             \
    };
#define DEFINE_DECODERS(id, ...)                                        \
    static void *id##_decoder_new(void *provider)                       \
    {                                                                   \
        return &((provider_ctx *)provider)->algorithms[ALGORITHM_##id]; \
    }                                                                   \
    DEFINE_DECODER(id, private)                                         \
    DEFINE_DECODER(id, public)
#define LIST_DECODERS(id, ...)                                                            \
    {                                                                                     \
        [DECODE_PRIVATE] = {PROVIDER_PROPERTY ",input=der,structure=PrivateKeyInfo",      \
                            id##_private_decoder},                                        \
        [DECODE_PUBLIC] = {PROVIDER_PROPERTY ",input=der,structure=SubjectPublicKeyInfo", \
                           id##_public_decoder},                                          \
    },

FOR_EACH_STORABLE_ALGORITHM(DEFINE_DECODERS)

const implementation decoder_implementations[STORABLE_COUNT][DECODERS_PER_ALGORITHM] = {
    FOR_EACH_STORABLE_ALGORITHM(LIST_DECODERS)};
