#include "hqc/hash.h"

static const uint8_t domain_g = 0, domain_h = 1, domain_i = 2, domain_j = 3;

static void start_stream(keccak_sponge *sponge, const hqc_scheme *scheme, const uint8_t *seed,
                         const uint8_t *suffix)
{
    keccak_init(sponge, scheme->keccak, KECCAK_SHAKE256);
    keccak_input(sponge, seed, HQC_SEED_BYTES);
    if (*suffix != 0)
        keccak_input(sponge, suffix, 1);
}

void hqc_stream_start(keccak_sponge *sponge, const hqc_scheme *scheme, const uint8_t *seed)
{
    start_stream(sponge, scheme, seed, &scheme->params->revision->stream_suffix);
}

void hqc_key_stream_start(keccak_sponge *sponge, const hqc_scheme *scheme, const uint8_t *seed)
{
    start_stream(sponge, scheme, seed, &scheme->key_stream_suffix);
}

void hqc_hash_g_start(keccak_sponge *sponge, const hqc_scheme *scheme, hqc_g_output *out,
                      const uint8_t *ek_hash, const uint8_t *message, const uint8_t *salt)
{
    keccak_init(sponge, scheme->keccak, KECCAK_SHA3_512);
    keccak_input(sponge, ek_hash, HQC_HASH_BYTES);
    keccak_input(sponge, message, scheme->params->k);
    keccak_input(sponge, salt, HQC_SALT_BYTES);
    keccak_input(sponge, &domain_g, 1);
    keccak_output(sponge, (uint8_t *)out, sizeof *out);
}

void hqc_hash_h_start(keccak_sponge *sponge, const hqc_scheme *scheme, uint8_t out[HQC_HASH_BYTES],
                      const uint8_t *ek)
{
    keccak_init(sponge, scheme->keccak, KECCAK_SHA3_256);
    keccak_input(sponge, ek, scheme->params->ek_bytes);
    keccak_input(sponge, &domain_h, 1);
    keccak_output(sponge, out, HQC_HASH_BYTES);
}

void hqc_hash_i_start(keccak_sponge *sponge, const hqc_scheme *scheme, hqc_i_output *out,
                      const uint8_t *seed_pke)
{
    keccak_init(sponge, scheme->keccak, KECCAK_SHA3_512);
    keccak_input(sponge, seed_pke, HQC_SEED_BYTES);
    keccak_input(sponge, &domain_i, 1);
    keccak_output(sponge, (uint8_t *)out, sizeof *out);
}

void hqc_hash_j_start(keccak_sponge *sponge, const hqc_scheme *scheme,
                      uint8_t out[HQC_SHARED_SECRET_BYTES], const uint8_t *ek_hash,
                      const uint8_t *sigma, const uint8_t *ct)
{
    keccak_init(sponge, scheme->keccak, KECCAK_SHA3_256);
    keccak_input(sponge, ek_hash, HQC_HASH_BYTES);
    keccak_input(sponge, sigma, scheme->params->k);
    keccak_input(sponge, ct, scheme->params->ct_bytes);
    keccak_input(sponge, &domain_j, 1);
    keccak_output(sponge, out, HQC_SHARED_SECRET_BYTES);
}
