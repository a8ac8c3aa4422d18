/* Making, loading, expanding and storing keys. docs/algorithm.md defines the notation. */
#include "hqc/key.h"

#include "base/assert.h"
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/ct.h"
#include "base/dit.h"
#include "base/wipe.h"
#include "hqc/sample.h"

size_t hqc_ek_size(const hqc_scheme *scheme)
{
    return HQC_SEED_BYTES + scheme->ring.element_bytes;
}

size_t hqc_expansion_size(const hqc_scheme *scheme)
{
    return CACHE_LINE + sizeof(hqc_expansion) + scheme->ring.element_bytes;
}

/* Ones in the bits of an element's last byte that are not padding. */
static uint8_t last_byte_mask(const hqc_params *params)
{
    return (uint8_t)(0xff >> (8 * params->n_bytes - params->n));
}

/* h = uniform(seed_ek), in two steps, so that its stream can share permutations in between. */
static void start_h(keccak_sponge *stream, const hqc_key *key, uint8_t *h)
{
    hqc_stream_start(stream, key->scheme, key->ek);
    keccak_output(stream, h, key->scheme->params->n_bytes);
}

static void finish_h(keccak_sponge *stream, keccak_sponge *alongside, const hqc_params *params,
                     uint8_t *h)
{
    keccak_run_x2(stream, alongside);
    h[params->n_bytes - 1] &= last_byte_mask(params);
}

/*
 * seed_pke ‖ σ       = key_stream(seed)
 * (seed_dk, seed_ek) = I(seed_pke)
 *
 * seed_ek goes to the start of ek.
 */
static void derive_seeds(const hqc_key *key)
{
    const hqc_scheme *scheme = key->scheme;
    keccak_sponge sponge;
    uint8_t seed_pke[HQC_SEED_BYTES];
    hqc_i_output seeds;

    hqc_key_stream_start(&sponge, scheme, key->secrets->seed);
    keccak_output(&sponge, seed_pke, sizeof seed_pke);
    keccak_run(&sponge);
    keccak_output(&sponge, key->secrets->sigma, scheme->params->k);
    keccak_run(&sponge);
    hqc_hash_i_start(&sponge, scheme, &seeds, seed_pke);
    keccak_run(&sponge);
    memcpy(key->secrets->seed_dk, seeds.seed_dk, HQC_SEED_BYTES);
    memcpy(key->ek, seeds.seed_ek, HQC_SEED_BYTES);
}

/*
 * y, x = key_support twice, on one stream(seed_dk)
 * h    = uniform(seed_ek)
 * s    = x + h·y
 * ek   = seed_ek ‖ s
 */
static NEVER_INLINE void expand_seed(const hqc_key *key, const hqc_work *work)
{
    const hqc_scheme *scheme = key->scheme;
    keccak_sponge secret_stream, public_sponge;
    hqc_support x, y;
    uint8_t *h = work->expansion; /* which is idle, and needs no wiping */

    derive_seeds(key);
    start_h(&public_sponge, key, h);
    hqc_stream_start(&secret_stream, scheme, key->secrets->seed_dk);
    hqc_sample_key_support(scheme, &y, &secret_stream, &public_sponge);
    hqc_sample_key_support(scheme, &x, &secret_stream, &public_sponge);
    finish_h(&public_sponge, NULL, scheme->params, h);
    memcpy(key->secrets->y, y.positions, sizeof key->secrets->y);

    hqc_multiply_by_support(scheme, work, h, key->secrets->y);
    hqc_support_to_dense(scheme, work->vector, &x, work->kernel);
    memcpy(key->ek + HQC_SEED_BYTES, work->vector, scheme->params->n_bytes);
    CT_DECLASSIFY(key->ek, scheme->params->ek_bytes, "this is the public key");
}

/* (ek, dk) = keygen(seed) */
void hqc_keygen(hqc_key *key, const uint8_t seed[HQC_SEED_BYTES], void *scratch)
{
    const bool dit = dit_set(key->scheme->cpu);
    const hqc_work work = hqc_work_in(key->scheme, scratch);
    *key->secrets = (hqc_secrets){0};
    memcpy(key->secrets->seed, seed, HQC_SEED_BYTES);
    expand_seed(key, &work);
    hqc_work_wipe(key->scheme, &work, work.vector);
    dit_restore(dit);
}

bool hqc_load_public(hqc_key *key, const uint8_t *ek)
{
    const hqc_params *params = key->scheme->params;
    if (ek[params->ek_bytes - 1] & ~last_byte_mask(params))
        return false;
    memcpy(key->ek, ek, params->ek_bytes);
    return true;
}

/* h = uniform(seed_ek), and H(ek). The two sponges run together. */
const hqc_expansion *hqc_expand(const hqc_key *key, void *memory)
{
    hqc_expansion *expansion = align_to_line(memory);
    keccak_sponge stream, hash;

    start_h(&stream, key, expansion->h);
    hqc_hash_h_start(&hash, key->scheme, expansion->ek_hash, key->ek);
    finish_h(&stream, &hash, key->scheme->params, expansion->h);
    keccak_run(&hash);
    return expansion;
}

const hqc_expansion *hqc_expansion_of(const hqc_key *key, const hqc_work *work)
{
    return key->expansion != NULL ? key->expansion : hqc_expand(key, work->expansion);
}

/* Whether dk starts with ek ‖ seed_dk ‖ σ. */
static NEVER_INLINE bool matches_expanded_dk(const hqc_key *key, const uint8_t *dk)
{
    const hqc_params *params = key->scheme->params;
    const uint8_t *seed_dk = dk + params->ek_bytes, *sigma = seed_dk + HQC_SEED_BYTES;
    uint64_t matches = ct_mask_bytes_equal(dk, key->ek, params->ek_bytes) &
                       ct_mask_bytes_equal(seed_dk, key->secrets->seed_dk, HQC_SEED_BYTES) &
                       ct_mask_bytes_equal(sigma, key->secrets->sigma, params->k);
    CT_DECLASSIFY(&matches, sizeof matches, "the caller is told whether the key is sound");
    return matches != 0;
}

/* keygen(seed), since dk ends with the seed in both revisions. */
bool hqc_load_private(hqc_key *key, const uint8_t *dk, void *scratch)
{
    const hqc_params *params = key->scheme->params;
    const bool dit = dit_set(key->scheme->cpu);
    hqc_keygen(key, dk + params->dk_bytes - HQC_SEED_BYTES, scratch);
    const bool is_sound = params->revision->dk_is_seed || matches_expanded_dk(key, dk);
    if (!is_sound)
        wipe(key->secrets, sizeof *key->secrets);
    wipe_registers(key->scheme->cpu);
    wipe_stack();
    dit_restore(dit);
    return is_sound;
}

/* dk = seed, or in revision 2025 ek ‖ seed_dk ‖ σ ‖ seed. */
void hqc_key_write_dk(const hqc_key *key, uint8_t *dk)
{
    ASSERT(key->secrets != NULL);
    const hqc_params *params = key->scheme->params;
    const bool dit = dit_set(key->scheme->cpu);
    if (!params->revision->dk_is_seed) {
        memcpy(dk, key->ek, params->ek_bytes);
        memcpy(dk + params->ek_bytes, key->secrets->seed_dk, HQC_SEED_BYTES);
        memcpy(dk + params->ek_bytes + HQC_SEED_BYTES, key->secrets->sigma, params->k);
    }
    memcpy(dk + params->dk_bytes - HQC_SEED_BYTES, key->secrets->seed, HQC_SEED_BYTES);
    wipe_registers(key->scheme->cpu);
    dit_restore(dit);
}
