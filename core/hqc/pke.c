#include "hqc/pke.h"

#include "base/bytes.h"
#include "hqc/code.h"
#include "hqc/sample.h"

typedef struct {
    hqc_support r2, e, r1;
} noise;

_Static_assert(3 * HQC_NOISE_DRAW_BYTES * HQC_MAX_WEIGHT <= HQC_DENSE_SCRATCH_BYTES,
               "the draws must fit the work area's kernel part");

/* r2, e, r1 = noise_support three times, on one stream(θ) */
static void sample_noise(const hqc_scheme *scheme, const hqc_work *work, noise *out,
                         const uint8_t *theta, keccak_sponge *alongside)
{
    const size_t each = HQC_NOISE_DRAW_BYTES * scheme->params->wr;
    uint8_t *draws = work->kernel;
    keccak_sponge stream;
    hqc_stream_start(&stream, scheme, theta);
    keccak_output(&stream, draws, 3 * each);
    keccak_run_x2(&stream, alongside);
    hqc_sample_noise_support(scheme, &out->r2, draws);
    hqc_sample_noise_support(scheme, &out->e, draws + each);
    hqc_sample_noise_support(scheme, &out->r1, draws + 2 * each);
}

/*
 * u = r1 + h·r2
 * v = encode(m) + truncate(s·r2 + e)
 */
void hqc_pke_encrypt(const hqc_key *key, const uint8_t *h, const hqc_work *work, uint8_t *ct,
                     const uint8_t *message, const uint8_t theta[HQC_SEED_BYTES],
                     keccak_sponge *alongside)
{
    const hqc_scheme *scheme = key->scheme;
    const hqc_params *params = scheme->params;
    const uint8_t *s = key->ek + HQC_SEED_BYTES;
    uint8_t *r2 = work->noise, *u = work->vector, *v = work->noise;
    uint8_t codeword[HQC_CODE_SLOTS];
    noise drawn;

    sample_noise(scheme, work, &drawn, theta, alongside);
    memset(r2, 0, scheme->vector_bytes);
    hqc_support_to_dense(scheme, r2, &drawn.r2, work->kernel);
    gf2x_ring_mul_x2(&scheme->ring, (uint8_t *const[2]){u, v}, (const uint8_t *const[2]){h, s}, r2,
                     work->kernel);

    hqc_support_to_dense(scheme, u, &drawn.r1, work->kernel);
    memcpy(ct, u, params->n_bytes);

    hqc_support_to_dense(scheme, v, &drawn.e, work->kernel);
    scheme->kernels->reed_solomon_encode(&scheme->code, codeword, message);
    scheme->kernels->reed_muller_add_encoding(params, v, codeword);
    memcpy(ct + params->n_bytes, v, params->v_bytes);
}

/* `size` is a whole number of words. */
static void add_bytes(uint8_t *restrict out, const uint8_t *restrict in, size_t size)
{
    for (size_t i = 0; i < size; i += 8)
        store64_le(out + i, load64_le(out + i) ^ load64_le(in + i));
}

/*
 * m = decode(v + truncate(u·y))
 *
 * Since s = x + h·y, what is decoded is encode(m) + truncate(x·r2 + r1·y + e), and that error is
 * sparse enough for the code to correct it.
 *
 * The product reads u in place, where v serves as its slack. A set padding bit spoils it, which is
 * harmless: no encryption has one, so the KEM rejects it anyway.
 */
void hqc_pke_decrypt(const hqc_key *key, const hqc_work *work, uint8_t *message, const uint8_t *ct)
{
    const hqc_scheme *scheme = key->scheme;
    const hqc_params *params = scheme->params;
    uint8_t codeword[HQC_CODE_SLOTS] = {0};

    hqc_multiply_by_support(scheme, work, ct, key->secrets->y);
    add_bytes(work->vector, ct + params->n_bytes, params->v_bytes);
    scheme->kernels->reed_muller_decode(params, codeword, work->vector);
    scheme->kernels->reed_solomon_decode(&scheme->code, message, codeword);
}
