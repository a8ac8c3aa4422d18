/*
 * The Fujisaki-Okamoto transform, with a salt and implicit rejection. docs/algorithm.md defines the
 * notation, and key.c has key generation.
 *
 * Each operation does its work in a function that is never inlined, so that every secret on the
 * stack lies below the frame that then wipes it.
 */
#include <string.h>

#include "base/assert.h"
#include "base/compiler.h"
#include "base/ct.h"
#include "base/dit.h"
#include "hqc/pke.h"

/*
 * (K, θ) = G(H(ek) ‖ m ‖ salt)
 * ct     = encrypt(ek, m, θ) ‖ salt
 *
 * and the secret is K. Its permutations also advance the sponge `alongside`, unless that is NULL.
 */
static NEVER_INLINE void encapsulate(const hqc_key *key, const hqc_expansion *ek,
                                     const hqc_work *work, uint8_t *ct, uint8_t *secret,
                                     const uint8_t *message, const uint8_t *salt,
                                     keccak_sponge *alongside)
{
    const hqc_scheme *scheme = key->scheme;
    keccak_sponge sponge;
    hqc_g_output derived;
    hqc_hash_g_start(&sponge, scheme, &derived, ek->ek_hash, message, salt);
    keccak_run_x2(&sponge, alongside);
    hqc_pke_encrypt(key, ek->h, work, ct, message, derived.theta, alongside);
    memcpy(ct + scheme->params->ct_bytes - HQC_SALT_BYTES, salt, HQC_SALT_BYTES);
    memcpy(secret, derived.secret, HQC_SHARED_SECRET_BYTES);
}

/* (ct, K) = encaps(ek, m ‖ salt) */
void hqc_encaps(const hqc_key *key, uint8_t *ct, uint8_t secret[HQC_SHARED_SECRET_BYTES],
                const uint8_t *coins, void *scratch)
{
    const hqc_scheme *scheme = key->scheme;
    const bool dit = dit_set(scheme->cpu);
    const hqc_work work = hqc_work_in(scheme, scratch);
    encapsulate(key, hqc_expansion_of(key, &work), &work, ct, secret, coins,
                coins + scheme->params->k, NULL);
    CT_DECLASSIFY(ct, scheme->params->ct_bytes, "the ciphertext is sent");
    hqc_work_wipe(scheme, &work, work.noise);
    dit_restore(dit);
}

/*
 * m'        = decrypt(y, u ‖ v)
 * (ct', K') = encaps(ek, m' ‖ salt)
 *
 * and the secret is K' if ct' = ct, and else J(H(ek) ‖ σ ‖ ct). Both are always computed, J partly
 * in the permutations of the re-encryption, and a mask chooses between them.
 */
static NEVER_INLINE void decapsulate(const hqc_key *key, const hqc_work *work, uint8_t *secret,
                                     const uint8_t *ct)
{
    const hqc_expansion *ek = hqc_expansion_of(key, work);
    const size_t ct_bytes = key->scheme->params->ct_bytes;
    uint8_t message[HQC_MAX_MESSAGE_BYTES], accepted[HQC_SHARED_SECRET_BYTES],
        rejected[HQC_SHARED_SECRET_BYTES];
    keccak_sponge rejection;

    hqc_hash_j_start(&rejection, key->scheme, rejected, ek->ek_hash, key->secrets->sigma, ct);
    hqc_pke_decrypt(key, work, message, ct);
    encapsulate(key, ek, work, work->ciphertext, accepted, message, ct + ct_bytes - HQC_SALT_BYTES,
                &rejection);
    keccak_run(&rejection);
    const uint64_t genuine = ct_mask_bytes_equal(ct, work->ciphertext, ct_bytes);
    ct_select_bytes(secret, genuine, accepted, rejected, HQC_SHARED_SECRET_BYTES);
}

/* K = decaps(dk, ct) */
void hqc_decaps(const hqc_key *key, uint8_t secret[HQC_SHARED_SECRET_BYTES], const uint8_t *ct,
                void *scratch)
{
    ASSERT(key->secrets != NULL);
    const bool dit = dit_set(key->scheme->cpu);
    const hqc_work work = hqc_work_in(key->scheme, scratch);
    decapsulate(key, &work, secret, ct);
    hqc_work_wipe(key->scheme, &work, work.ciphertext);
    dit_restore(dit);
}
