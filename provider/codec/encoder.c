/* Encoders: PKCS#8 (plain or encrypted) and SubjectPublicKeyInfo, as DER or PEM, and text. */
#include <openssl/pem.h>

#include "base/wipe.h"
#include "codec/key_file.h"
#include "config.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/output.h"
#include "host/params.h"
#include "host/pbes2.h"
#include "operations.h"

typedef enum {
    PRIVATE_KEY, /* encrypted if a cipher is set, which is all that `pkey -aes256` does */
    ENCRYPTED_PRIVATE_KEY,
    PUBLIC_KEY,
    TEXT,
} structure;

typedef enum {
    RAW,
    PEM,
} armour;

typedef struct {
    const provider_ctx *provider;
    structure structure;
    armour armour;
    bool wants_cipher; /* stays set if the cipher is not found, so no key goes out in the clear */
    pbes2_cipher cipher;
    char *properties;
} encoder_ctx;

typedef struct {
    OSSL_PASSPHRASE_CALLBACK *ask;
    void *argument;
} passphrase_source;

static void *encoder_new(const provider_ctx *provider, structure kind, armour wrapping)
{
    encoder_ctx *ctx = memory_allocate(&provider->host, sizeof *ctx);

    if (ctx != NULL)
        *ctx = (encoder_ctx){.provider = provider, .structure = kind, .armour = wrapping};
    return ctx;
}

static void encoder_free(void *context)
{
    encoder_ctx *ctx = context;

    if (ctx == NULL)
        return;
    method_free(&ctx->provider->host, &ctx->cipher.method);
    memory_free(&ctx->provider->host, ctx->properties, 0);
    memory_free(&ctx->provider->host, ctx, 0);
}

static const OSSL_PARAM *encoder_settable(void *provider)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provider;
    return settable;
}

static int encoder_set(void *context, const OSSL_PARAM params[])
{
    encoder_ctx *ctx = context;
    const host_library *host = &ctx->provider->host;
    char *name = NULL;

    if (param_find(params, OSSL_ENCODER_PARAM_CIPHER) == NULL)
        return true;
    method_free(host, &ctx->cipher.method);

    bool ok = param_read_text(host, params, OSSL_ENCODER_PARAM_PROPERTIES, &ctx->properties) &&
              param_read_text(host, params, OSSL_ENCODER_PARAM_CIPHER, &name);
    ctx->wants_cipher = !ok || name != NULL;
    ok = ok && (name == NULL || pbes2_fetch_cipher(host, name, ctx->properties, &ctx->cipher));
    memory_free(host, name, 0);
    return ok;
}

/* Replaces the span, which is in the first half of a buffer, with its encryption before `end`. */
static bool encrypt_file(const encoder_ctx *ctx, passphrase_source source, byte_span *der,
                         uint8_t *end)
{
    const host_library *host = &ctx->provider->host;
    char passphrase[PEM_BUFSIZE];
    uint8_t *start = end;
    size_t length = 0;
    bool ok = false;

    if (ctx->cipher.method.provider == NULL)
        RAISE(host, REASON_MISSING_PARAMETER, "an encrypted key needs a cipher");
    else if (source.ask == NULL ||
             !source.ask(passphrase, sizeof passphrase, &length, NULL, source.argument))
        RAISE(host, REASON_MISSING_PARAMETER, "an encrypted key needs a passphrase");
    else
        ok = pbes2_encrypt(host, &ctx->cipher, ctx->properties,
                           (byte_span){(const uint8_t *)passphrase, length}, *der, &start);
    wipe(passphrase, sizeof passphrase);
    *der = (byte_span){start, (size_t)(end - start)};
    return ok;
}

static bool write_file(const encoder_ctx *ctx, const kem_key *key, OSSL_CORE_BIO *out,
                       passphrase_source source)
{
    const host_library *host = key->alg->host;
    const bool is_public = ctx->structure == PUBLIC_KEY;
    const bool is_encrypted =
        !is_public && (ctx->wants_cipher || ctx->structure == ENCRYPTED_PRIVATE_KEY);
    const char *label = is_public      ? PEM_STRING_PUBLIC
                        : is_encrypted ? PEM_STRING_PKCS8
                                       : PEM_STRING_PKCS8INF;
    const size_t half = key_file_capacity(key->alg) + PBES2_OVERHEAD;
    uint8_t *buffer = memory_allocate(host, 2 * half);

    if (buffer == NULL)
        return false;
    uint8_t *start = buffer + half;
    bool ok = is_public ? key_file_write_public(key, &start) : key_file_write_private(key, &start);
    byte_span der = {start, (size_t)(buffer + half - start)};
    ok = ok && (!is_encrypted || encrypt_file(ctx, source, &der, buffer + 2 * half)) &&
         (ctx->armour == PEM ? output_pem(host, out, label, der)
                             : output_bytes(host, out, der.data, der.size));
    memory_free(host, buffer, 2 * half);
    return ok;
}

/* For `-text`. Prints the private half too if it is selected and present. */
static bool print_key(const kem_key *key, int selection, OSSL_CORE_BIO *out)
{
    const algorithm *alg = key->alg;
    const host_library *host = alg->host;
    const bool is_private = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->secrets != NULL;
    const size_t capacity = key_file_capacity(alg);
    uint8_t *part = memory_allocate(host, capacity);
    char title[128] = "";

    text_append(title, sizeof title, "%s %s-Key:\nrevision: %s\n", alg->name,
                is_private ? "Private" : "Public", alg->params->revision->name);
    bool ok = part != NULL && output_bytes(host, out, title, strlen(title));
    if (ok && is_private) {
        key_write_private(key, part);
        ok = output_hex(host, out, "seed", (byte_span){key->secrets->seed, HQC_SEED_BYTES}) &&
             (alg->params->revision->dk_is_seed ||
              output_hex(host, out, "dk", (byte_span){part, alg->private_key_bytes}));
    }
    ok = ok && key_write_public(key, part) &&
         output_hex(host, out, "ek", (byte_span){part, alg->sizes.public_key});
    memory_free(host, part, capacity);
    return ok;
}

static bool write_key(const encoder_ctx *ctx, const kem_key *key, int selection, OSSL_CORE_BIO *out,
                      passphrase_source source)
{
    if (ctx->structure == TEXT)
        return print_key(key, selection, out);
    return config_check_oid_unchanged(key->alg) &&
           config_check_algorithms_unchanged(ctx->provider) && write_file(ctx, key, out, source);
}

/* Names the weakest composite that is as strong as the algorithm. */
static bool check_storable(const algorithm *alg)
{
    const algorithm *composite = alg->provider->algorithms;

    if (!algorithm_is_ephemeral(alg))
        return true;
    while (!algorithm_is_composite(composite) || composite->params->level < alg->params->level)
        composite++;
    return FAIL(alg->host, REASON_CANNOT_WRITE_KEY,
                "%s is for TLS, and TLS hybrids have no key files; for a hybrid key that can be "
                "stored, use the composite %s",
                alg->name, composite->name);
}

static int encode(void *context, OSSL_CORE_BIO *sink, const void *keydata,
                  const OSSL_PARAM abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
                  void *ask_argument)
{
    const encoder_ctx *ctx = context;
    const kem_key *key = keydata;
    const bool is_private = ctx->structure != PUBLIC_KEY && ctx->structure != TEXT;

    if (abstract != NULL)
        return FAIL(&ctx->provider->host, REASON_MISSING_KEY,
                    "only this provider's keys can be written");
    if (!key_require(&ctx->provider->host, key,
                     is_private ? OSSL_KEYMGMT_SELECT_KEYPAIR : OSSL_KEYMGMT_SELECT_PUBLIC_KEY) ||
        !check_storable(key->alg))
        return false;

    const bool ok = write_key(ctx, key, selection, sink, (passphrase_source){ask, ask_argument});
    wipe_registers(ctx->provider->backend);
    wipe_stack();
    return ok || FAIL(&ctx->provider->host, REASON_CANNOT_WRITE_KEY,
                      "the %s key was not written in full", key->alg->name);
}

#define DEFINE_ENCODER(name, kind, wrapping, does_selection)                                  \
    static void *new_##name(void *provider)                                                   \
    {                                                                                         \
        return encoder_new(provider, kind, wrapping);                                         \
    }                                                                                         \
    static const OSSL_DISPATCH name[] = {                                                     \
        DISPATCH(ENCODER_NEWCTX, encoder_newctx, new_##name),                                 \
        DISPATCH(ENCODER_FREECTX, encoder_freectx, encoder_free),                             \
        DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params, encoder_settable), \
        DISPATCH(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params, encoder_set),                \
        DISPATCH(ENCODER_DOES_SELECTION, encoder_does_selection, does_selection),             \
        DISPATCH(ENCODER_ENCODE, encoder_encode, encode),                                     \
        DISPATCH_END,                                                                         \
    }

DEFINE_ENCODER(encrypted_der, ENCRYPTED_PRIVATE_KEY, RAW, selects_private);
DEFINE_ENCODER(encrypted_pem, ENCRYPTED_PRIVATE_KEY, PEM, selects_private);
DEFINE_ENCODER(private_der, PRIVATE_KEY, RAW, selects_private);
DEFINE_ENCODER(private_pem, PRIVATE_KEY, PEM, selects_private);
DEFINE_ENCODER(public_der, PUBLIC_KEY, RAW, selects_public);
DEFINE_ENCODER(public_pem, PUBLIC_KEY, PEM, selects_public);
DEFINE_ENCODER(plain_text, TEXT, RAW, selects_either);

const implementation encoder_implementations[ENCODERS_PER_ALGORITHM] = {
    [ENCODE_ENCRYPTED_DER] = {PROVIDER_PROPERTY ",output=der,structure=EncryptedPrivateKeyInfo",
                              encrypted_der},
    [ENCODE_ENCRYPTED_PEM] = {PROVIDER_PROPERTY ",output=pem,structure=EncryptedPrivateKeyInfo",
                              encrypted_pem},
    [ENCODE_PRIVATE_DER] = {PROVIDER_PROPERTY ",output=der,structure=PrivateKeyInfo", private_der},
    [ENCODE_PRIVATE_PEM] = {PROVIDER_PROPERTY ",output=pem,structure=PrivateKeyInfo", private_pem},
    [ENCODE_PUBLIC_DER] = {PROVIDER_PROPERTY ",output=der,structure=SubjectPublicKeyInfo",
                           public_der},
    [ENCODE_PUBLIC_PEM] = {PROVIDER_PROPERTY ",output=pem,structure=SubjectPublicKeyInfo",
                           public_pem},
    [ENCODE_TEXT] = {PROVIDER_PROPERTY ",output=text", plain_text},
};
