#include "hqc/sample.h"

#include "base/bytes.h"
#include "base/ct.h"

enum {
    KEY_DRAW_BYTES = 3,
};

static void support_init(hqc_support *support, size_t weight)
{
    ASSERT(weight <= HQC_MAX_WEIGHT);
    memset(support->positions, 0xff, sizeof support->positions);
    support->weight = weight;
}

/*
 * draw mod n, with no division. The reciprocal is too large by less than 1, so the estimate of
 * draw / n is too large by less than 2^24 / 2^40 < 1 / n, and its integer part is exact.
 */
static uint16_t draw_mod_n(const hqc_scheme *scheme, uint32_t draw)
{
    const uint32_t quotient = (uint32_t)(ct_mul32(draw, scheme->n_reciprocal) >> 40);
    return (uint16_t)(draw - ct_mul32(quotient, scheme->params->n));
}

/*
 * Fills the first `vacant` slots with draws below the limit, from the top down. So a later draw has
 * a lower slot, and find_repeats marks the later of two equal draws.
 */
static void fill_vacancies(const hqc_scheme *scheme, hqc_support *support, size_t vacant,
                           keccak_sponge *stream, keccak_sponge *alongside)
{
    uint8_t draws[KEY_DRAW_BYTES * HQC_MAX_WEIGHT];
    while (vacant > 0) {
        const size_t count = vacant;
        keccak_output(stream, draws, KEY_DRAW_BYTES * count);
        keccak_run_x2(stream, alongside);
        for (size_t i = 0; i < count; i++) {
            const uint32_t draw = load24_le(draws + KEY_DRAW_BYTES * i);
            uint64_t in_range = ct_mask_less(draw, scheme->draw_limit);
            CT_DECLASSIFY(&in_range, sizeof in_range, "a draw over the limit is thrown away");
            if (in_range)
                support->positions[--vacant] = draw_mod_n(scheme, draw);
        }
    }
}

/* Drops each draw that repeats an earlier one, moves the rest up, and returns the slots vacated. */
static size_t drop_repeats(const hqc_scheme *scheme, hqc_support *support)
{
    uint16_t repeated[HQC_SUPPORT_SLOTS];
    scheme->kernels->find_repeats(repeated, support);
    CT_DECLASSIFY(repeated, sizeof repeated, "says that a draw is skipped, not which it repeats");
    size_t vacant = support->weight;
    for (size_t i = support->weight; i-- > 0;) {
        if (!repeated[i])
            support->positions[--vacant] = support->positions[i];
    }
    return vacant;
}

/* A round draws only as many as are missing, so it reads just what one-by-one drawing would. */
void hqc_sample_key_support(const hqc_scheme *scheme, hqc_support *support, keccak_sponge *stream,
                            keccak_sponge *alongside)
{
    support_init(support, scheme->params->w);
    for (size_t vacant = support->weight; vacant > 0; vacant = drop_repeats(scheme, support))
        fill_vacancies(scheme, support, vacant, stream, alongside);
}

/* s[i] = i + ⌊t·(n - i) / 2^32⌋ where t is draw i. From the top down, s[i] = i if it is taken. */
void hqc_sample_noise_support(const hqc_scheme *scheme, hqc_support *support, const uint8_t *draws)
{
    const uint32_t n = scheme->params->n, weight = (uint32_t)scheme->params->wr;
    support_init(support, weight);
    for (uint32_t i = 0; i < weight; i++) {
        const uint32_t draw = load32_le(draws + (size_t)HQC_NOISE_DRAW_BYTES * i);
        support->positions[i] = (uint16_t)(i + (ct_mul32(draw, n - i) >> 32));
    }

    uint16_t repeated[HQC_SUPPORT_SLOTS];
    scheme->kernels->find_repeats(repeated, support);
    scheme->kernels->resolve_collisions(support, repeated);
}

void hqc_support_to_dense(const hqc_scheme *scheme, uint8_t *vector, const hqc_support *support,
                          void *scratch)
{
    ASSERT(support->weight <= HQC_MAX_WEIGHT);
    scheme->kernels->support_to_dense(vector, scheme->params->n_bytes, support, scratch);
}

void hqc_multiply_by_support(const hqc_scheme *scheme, const hqc_work *work, const uint8_t *factor,
                             const uint16_t positions[HQC_MAX_WEIGHT])
{
    hqc_support support;
    support_init(&support, scheme->params->w);
    memcpy(support.positions, positions, support.weight * sizeof *positions);
    memset(work->vector, 0, scheme->vector_bytes);
    hqc_support_to_dense(scheme, work->vector, &support, work->kernel);
    gf2x_ring_mul(&scheme->ring, work->vector, factor, work->vector, work->kernel);
}
