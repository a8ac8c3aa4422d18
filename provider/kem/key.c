/* Keys of HQC alone or of a hybrid: making, loading, copying and using them. */
#include "kem/key.h"

#include <string.h>

#include "base/ct.h"
#include "base/wipe.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "host/random.h"
#include "kem/combiner.h"
#include "kem/scratch.h"

kem_key *key_new(const algorithm *alg)
{
    kem_key *key = memory_allocate(alg->host, sizeof *key);

    if (key != NULL)
        *key = (kem_key){.alg = alg, .hqc.scheme = alg->scheme};
    return key;
}

/* Returns false, for the callers that are giving up. */
static bool make_empty(kem_key *key)
{
    memory_free_secure(key->alg->host, key->secrets, sizeof *key->secrets);
    memory_free(key->alg->host, key->hqc.ek, 0);
    key->secrets = NULL;
    key->hqc = (hqc_key){.scheme = key->alg->scheme};
    for (size_t i = 0; i < MAX_COMPONENTS; i++) {
        hybrid_component_free(key->components[i]);
        key->components[i] = NULL;
    }
    return false;
}

void key_free(kem_key *key)
{
    if (key == NULL)
        return;
    make_empty(key);
    memory_free(key->alg->host, key->reuse.memory, 0);
    memory_free(key->alg->host, key->properties, 0);
    memory_free(key->alg->host, key, 0);
}

bool key_is_empty(const kem_key *key)
{
    return key->hqc.ek == NULL;
}

bool key_has(const kem_key *key, int selection)
{
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        return key->secrets != NULL;
    return !key_is_empty(key) || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

bool key_require(const host_library *host, const kem_key *key, int selection)
{
    if (key == NULL)
        return host != NULL && FAIL(host, REASON_MISSING_KEY, "this key has a type but no data");
    if (key_has(key, selection))
        return true;
    return FAIL(key->alg->host, REASON_MISSING_KEY, "this %s key is %s", key->alg->name,
                key_is_empty(key) ? "empty" : "public; a private key is needed");
}

bool key_read_randomness(const algorithm *alg, const OSSL_PARAM params[], const char *name,
                         size_t size, fixed_randomness *out)
{
    byte_span given = {0};

    if (!param_read_bytes(alg->host, params, name, &given))
        return false;
    if (given.data == NULL)
        return true;

    wipe(out, sizeof *out);
    if (algorithm_is_ephemeral(alg))
        return FAIL(alg->host, REASON_INVALID_PARAMETER, "%s is for TLS, and takes no %s",
                    alg->name, name);
    if (!algorithm_check_length(alg, name, given.size, size))
        return false;
    memcpy(out->bytes, given.data, size);
    out->is_set = true;
    wipe_registers(alg->provider->backend);
    return true;
}

static bool allocate_hqc(kem_key *key, bool is_private)
{
    const host_library *host = key->alg->host;

    key->hqc.ek = memory_allocate(host, hqc_ek_size(key->hqc.scheme));
    if (key->hqc.ek == NULL || !is_private)
        return key->hqc.ek != NULL;
    key->secrets = memory_allocate_secure(host, sizeof *key->secrets);
    key->hqc.secrets = key->secrets != NULL ? &key->secrets->hqc : NULL;
    return key->secrets != NULL;
}

static bool keep_curve_point(kem_key *key)
{
    return !algorithm_is_composite(key->alg) ||
           hybrid_component_write_public(key->components[0], key->curve_point);
}

/* `scalar` is a composite's, and otherwise NULL. */
static bool generate_components(kem_key *key, const uint8_t *scalar)
{
    for (size_t i = 0; i < key->alg->component_count; i++) {
        key->components[i] =
            hybrid_component_generate(&key->alg->components[i], key->properties, scalar);
        if (key->components[i] == NULL)
            return false;
    }
    return keep_curve_point(key);
}

/* From dk, unless that is NULL, and then from the seed. */
static bool derive_hqc(kem_key *key, const uint8_t *seed, const uint8_t *dk)
{
    const algorithm *alg = key->alg;
    void *scratch = allocate_hqc(key, true) ? scratch_take(alg) : NULL;
    bool is_sound = true;

    if (scratch == NULL)
        return false;
    if (dk != NULL)
        is_sound = hqc_load_private(&key->hqc, dk, scratch);
    else
        hqc_keygen(&key->hqc, seed, scratch);
    scratch_put(alg, scratch);
    memcpy(key->secrets->seed, key->secrets->hqc.seed, HQC_SEED_BYTES);
    return is_sound || FAIL(alg->host, REASON_INVALID_KEY,
                            "the %s private key does not match its seed", alg->name);
}

static bool derive_composite(kem_key *key, const uint8_t *seed)
{
    composite_seeds seeds;

    composite_expand_seed(key->alg, &seeds, seed);
    const bool ok =
        generate_components(key, seeds.curve_key) && derive_hqc(key, seeds.hqc_seed, NULL);
    if (ok)
        memcpy(key->secrets->seed, seed, HQC_SEED_BYTES);
    wipe(&seeds, sizeof seeds);
    return ok;
}

/* From the private key, unless that is NULL, and then from the seed. A composite's is its seed. */
static bool derive_private(kem_key *key, const uint8_t *seed, const uint8_t *private_key)
{
    if (algorithm_is_composite(key->alg))
        return derive_composite(key, private_key != NULL ? private_key : seed);
    return generate_components(key, NULL) && derive_hqc(key, seed, private_key);
}

bool key_generate(kem_key *key, const uint8_t *seed)
{
    uint8_t drawn[HQC_SEED_BYTES];
    const bool ok =
        (seed != NULL || random_draw(key->alg->host, key->alg->name, drawn, sizeof drawn)) &&
        derive_private(key, seed != NULL ? seed : drawn, NULL);

    wipe(drawn, sizeof drawn);
    wipe_registers(key->alg->provider->backend);
    return ok || make_empty(key);
}

static bool load_component(kem_key *key, size_t index, const uint8_t *share)
{
    key->components[index] =
        hybrid_component_load_public(&key->alg->components[index], key->properties, share);
    return key->components[index] != NULL;
}

static bool check_span(const algorithm *alg, const char *what, byte_span span, size_t needed)
{
    return span.data == NULL || algorithm_check_length(alg, what, span.size, needed);
}

static bool check_material(const algorithm *alg, const key_material *material)
{
    const bool is_private = material->seed.data != NULL || material->private_key.data != NULL;

    if (!is_private && material->public_key.data == NULL)
        return FAIL(alg->host, REASON_MISSING_KEY, "no seed, priv or pub was given for %s",
                    alg->name);
    if (is_private && algorithm_is_ephemeral(alg))
        return FAIL(alg->host, REASON_INVALID_PARAMETER,
                    "%s is for TLS, so its private keys can be generated but not loaded",
                    alg->name);
    return check_span(alg, "seed", material->seed, HQC_SEED_BYTES) &&
           check_span(alg, "private key", material->private_key, alg->private_key_bytes) &&
           check_span(alg, "public key", material->public_key, alg->sizes.public_key);
}

/* For checking a key against itself. Only the verdict affects the time taken. */
static bool same_secret(const uint8_t *a, const uint8_t *b, size_t size)
{
    uint64_t equal = ct_mask_bytes_equal(a, b, size);

    CT_DECLASSIFY(&equal, sizeof equal, "the caller learns whether its key is consistent");
    return equal != 0;
}

/* Whether `size` bytes of `given`, from `offset` on, are the key's own. */
static bool check_agrees(const kem_key *key, const char *what, byte_span given, size_t offset,
                         const uint8_t *own, size_t size)
{
    if (given.data == NULL || same_secret(given.data + offset, own, size))
        return true;
    return FAIL(key->alg->host, REASON_INVALID_KEY, "the %s %s does not match the private key",
                key->alg->name, what);
}

/* A public key here is HQC's ek and, in a composite, the curve's point after it. */
static bool load_private(kem_key *key, const key_material *material)
{
    const size_t ek_bytes = key->alg->params->ek_bytes;

    return derive_private(key, material->seed.data, material->private_key.data) &&
           check_agrees(key, "seed", material->seed, 0, key->secrets->seed, HQC_SEED_BYTES) &&
           check_agrees(key, "public key", material->public_key, 0, key->hqc.ek, ek_bytes) &&
           check_agrees(key, "public key", material->public_key, ek_bytes, key->curve_point,
                        key->alg->sizes.public_key - ek_bytes);
}

static bool load_public(kem_key *key, const uint8_t *share)
{
    const algorithm *alg = key->alg;

    for (size_t i = 0; i < alg->component_count; i++)
        if (!load_component(key, i, share + alg->components[i].offset.public_key))
            return false;
    return keep_curve_point(key) && allocate_hqc(key, false) &&
           (hqc_load_public(&key->hqc, share + alg->hqc_offset.public_key) ||
            FAIL(alg->host, REASON_INVALID_KEY, "the %s public key has a padding bit set",
                 alg->name));
}

bool key_load(kem_key *key, const key_material *material)
{
    if (!key_is_empty(key))
        return FAIL(key->alg->host, REASON_KEY_ALREADY_SET,
                    "this %s key is not empty, and keys never change", key->alg->name);
    if (!check_material(key->alg, material))
        return false;
    if (material->seed.data == NULL && material->private_key.data == NULL)
        return load_public(key, material->public_key.data) || make_empty(key);

    const bool ok = load_private(key, material);
    wipe_registers(key->alg->provider->backend);
    return ok || make_empty(key);
}

bool key_write_public(const kem_key *key, uint8_t *out)
{
    const algorithm *alg = key->alg;

    for (size_t i = 0; i < alg->component_count; i++) {
        const hybrid_component *part = &alg->components[i];

        if (!hybrid_component_write_public(key->components[i], out + part->offset.public_key))
            return false;
    }
    memcpy(out + alg->hqc_offset.public_key, key->hqc.ek, alg->params->ek_bytes);
    return true;
}

void key_write_private(const kem_key *key, uint8_t *out)
{
    if (algorithm_is_composite(key->alg))
        memcpy(out, key->secrets->seed, HQC_SEED_BYTES);
    else
        hqc_key_write_dk(&key->hqc, out);
}

bool key_same_public(const kem_key *a, const kem_key *b)
{
    bool same = memcmp(a->hqc.ek, b->hqc.ek, a->alg->params->ek_bytes) == 0;

    for (size_t i = 0; same && i < a->alg->component_count; i++) {
        uint8_t shares[2][COMPONENT_MAX_SHARE_BYTES];

        same = hybrid_component_write_public(a->components[i], shares[0]) &&
               hybrid_component_write_public(b->components[i], shares[1]) &&
               memcmp(shares[0], shares[1], a->alg->components[i].type->sizes.public_key) == 0;
    }
    return same;
}

static bool copy_component(kem_key *copy, const kem_key *key, size_t index, bool with_private)
{
    uint8_t share[COMPONENT_MAX_SHARE_BYTES];

    if (!with_private)
        return hybrid_component_write_public(key->components[index], share) &&
               load_component(copy, index, share);
    copy->components[index] = hybrid_component_share(key->components[index]);
    return true;
}

static bool copy_material(kem_key *copy, const kem_key *key, int selection)
{
    if (key_is_empty(key) || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return true;

    const bool with_private = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->secrets != NULL;
    for (size_t i = 0; i < key->alg->component_count; i++)
        if (!copy_component(copy, key, i, with_private))
            return false;
    if (!allocate_hqc(copy, with_private))
        return false;
    memcpy(copy->hqc.ek, key->hqc.ek, key->alg->params->ek_bytes);
    memcpy(copy->curve_point, key->curve_point, sizeof key->curve_point);
    if (with_private)
        *copy->secrets = *key->secrets;
    wipe_registers(key->alg->provider->backend);
    return true;
}

kem_key *key_copy(const kem_key *key, int selection)
{
    kem_key *copy = key_new(key->alg);

    if (copy != NULL && memory_replace_text(key->alg->host, &copy->properties, key->properties) &&
        copy_material(copy, key, selection))
        return copy;
    key_free(copy);
    return NULL;
}

/* Encapsulation and decapsulation. All that can fail comes before the first byte of output. */

/*
 * The key for one operation. Whichever thread makes the second use keeps the expansion for the
 * later ones. Others meanwhile expand in their scratch memory, as all do if there is no memory to
 * keep it.
 */
static hqc_key key_for_use(kem_key *key)
{
    key_reuse *reuse = &key->reuse;
    hqc_key hqc = key->hqc;

    hqc.expansion = atomic_load_explicit(&reuse->expansion, memory_order_acquire);
    if (hqc.expansion != NULL || atomic_fetch_add(&reuse->uses, 1) != 1)
        return hqc;
    reuse->memory =
        key->alg->host->CRYPTO_malloc(hqc_expansion_size(hqc.scheme), OPENSSL_FILE, OPENSSL_LINE);
    if (reuse->memory != NULL) {
        hqc.expansion = hqc_expand(&hqc, reuse->memory);
        atomic_store_explicit(&reuse->expansion, hqc.expansion, memory_order_release);
    }
    return hqc;
}

/* Once all have succeeded, this writes the components' shares of the ciphertext. */
static bool encapsulate_components(const kem_key *key, uint8_t *ciphertext, uint8_t *secrets,
                                   const uint8_t *scalar)
{
    const hybrid_component *parts = key->alg->components;
    const size_t count = key->alg->component_count;
    uint8_t shares[MAX_COMPONENTS][COMPONENT_MAX_SHARE_BYTES];

    for (size_t i = 0; i < count; i++)
        if (!hybrid_component_encapsulate(key->components[i], key->properties, shares[i],
                                          secrets + parts[i].offset.secret, scalar))
            return false;
    for (size_t i = 0; i < count; i++)
        memcpy(ciphertext + parts[i].offset.ciphertext, shares[i], parts[i].type->sizes.ciphertext);
    return true;
}

/* The coins are HQC's, m ‖ salt, and then in a composite the private key of E. */
bool key_encapsulate(kem_key *key, uint8_t *ciphertext, uint8_t *secret, const uint8_t *fixed_coins)
{
    const algorithm *alg = key->alg;
    const kem_sizes *offset = &alg->hqc_offset;
    uint8_t drawn[KEM_MAX_COINS_BYTES], secrets[KEM_MAX_SECRET_BYTES];
    const uint8_t *coins = fixed_coins != NULL ? fixed_coins : drawn;
    const uint8_t *scalar = algorithm_is_composite(alg) ? coins + alg->params->coins_bytes : NULL;
    void *scratch = scratch_take(alg);
    const bool ok =
        scratch != NULL &&
        (fixed_coins != NULL || random_draw(alg->host, alg->name, drawn, alg->coins_bytes)) &&
        encapsulate_components(key, ciphertext, secrets, scalar);

    if (ok) {
        const hqc_key hqc = key_for_use(key);

        hqc_encaps(&hqc, ciphertext + offset->ciphertext, secrets + offset->secret, coins, scratch);
        combine_secrets(alg, secret, secrets, ciphertext, key->curve_point);
    }
    wipe(drawn, sizeof drawn);
    wipe(secrets, sizeof secrets);
    wipe_registers(alg->provider->backend);
    scratch_put(alg, scratch);
    return ok;
}

static bool decapsulate_components(const kem_key *key, uint8_t *secrets, const uint8_t *ciphertext)
{
    const hybrid_component *parts = key->alg->components;

    for (size_t i = 0; i < key->alg->component_count; i++)
        if (!hybrid_component_decapsulate(key->components[i], key->properties,
                                          secrets + parts[i].offset.secret,
                                          ciphertext + parts[i].offset.ciphertext))
            return false;
    return true;
}

/* Only a component can refuse a ciphertext: HQC rejects implicitly, with an unrelated secret. */
bool key_decapsulate(kem_key *key, uint8_t *secret, const uint8_t *ciphertext)
{
    const algorithm *alg = key->alg;
    const kem_sizes *offset = &alg->hqc_offset;
    uint8_t secrets[KEM_MAX_SECRET_BYTES];
    void *scratch = scratch_take(alg);
    const bool ok = scratch != NULL && decapsulate_components(key, secrets, ciphertext);

    if (ok) {
        const hqc_key hqc = key_for_use(key);

        hqc_decaps(&hqc, secrets + offset->secret, ciphertext + offset->ciphertext, scratch);
        combine_secrets(alg, secret, secrets, ciphertext, key->curve_point);
    }
    wipe(secrets, sizeof secrets);
    wipe_registers(alg->provider->backend);
    scratch_put(alg, scratch);
    return ok;
}

bool key_check_public(const kem_key *key)
{
    uint8_t share[COMPONENT_MAX_SHARE_BYTES], secret[COMPONENT_MAX_SECRET_BYTES];
    bool ok = true;

    for (size_t i = 0; ok && i < key->alg->component_count; i++)
        ok = hybrid_component_encapsulate(key->components[i], key->properties, share, secret, NULL);
    wipe(secret, sizeof secret);
    return ok;
}

bool key_check_pair(kem_key *key)
{
    const algorithm *alg = key->alg;
    uint8_t sent[KEM_MAX_SECRET_BYTES];
    uint8_t received[KEM_MAX_SECRET_BYTES];
    uint8_t *ciphertext = memory_allocate(alg->host, alg->sizes.ciphertext);
    bool ok = ciphertext != NULL && key_encapsulate(key, ciphertext, sent, NULL) &&
              key_decapsulate(key, received, ciphertext);

    if (ok && !same_secret(sent, received, alg->sizes.secret))
        ok = FAIL(alg->host, REASON_INVALID_KEY,
                  "this %s private key does not open its public key's ciphertexts", alg->name);
    wipe(sent, sizeof sent);
    wipe(received, sizeof received);
    wipe_registers(alg->provider->backend);
    memory_free(alg->host, ciphertext, 0);
    return ok;
}
