/* The two samplers, against their rules applied one draw at a time, and support_to_dense. */
#include "base/bytes.h"
#include "hqc/hash.h"
#include "hqc/sample.h"
#include "on_backend.h"

static bool contains(const uint16_t *positions, size_t count, uint32_t position)
{
    for (size_t i = 0; i < count; i++) {
        if (positions[i] == position)
            return true;
    }
    return false;
}

static void model_key_support(const hqc_params *params, uint16_t *chosen, keccak_sponge *stream)
{
    for (size_t count = 0; count < params->w;) {
        uint8_t bytes[3];
        keccak_output(stream, bytes, sizeof bytes);
        keccak_run(stream);
        const uint32_t draw = load24_le(bytes), n = params->n;
        if (draw < (1 << 24) / n * n && !contains(chosen, count, draw % n))
            chosen[count++] = (uint16_t)(draw % n);
    }
}

/* Two supports from each stream, so that reading too far shows. */
static void check_key_sampler(const hqc_scheme *scheme, uint64_t *seed)
{
    for (size_t trial = 0; trial < 300; trial++) {
        uint8_t stream_seed[HQC_SEED_BYTES];
        keccak_sponge ours, models;
        seeded_bytes(seed, stream_seed, sizeof stream_seed);
        hqc_stream_start(&ours, scheme, stream_seed);
        hqc_stream_start(&models, scheme, stream_seed);
        for (size_t round = 0; round < 2; round++) {
            hqc_support got;
            uint16_t expected[HQC_MAX_WEIGHT] = {0};
            hqc_sample_key_support(scheme, &got, &ours, NULL);
            model_key_support(scheme->params, expected, &models);
            assert_int_equal(got.weight, scheme->params->w);
            for (size_t i = 0; i < got.weight; i++)
                assert_true(contains(got.positions, got.weight, expected[i]));
        }
    }
}
SCHEME_TEST(the_key_sampler_matches_the_model, check_key_sampler)

static void model_noise_support(const hqc_params *params, uint16_t *chosen, const uint8_t *draws)
{
    for (size_t i = params->wr; i-- > 0;) {
        chosen[i] = (uint16_t)(i + ((uint64_t)load32_le(draws + 4 * i) * (params->n - i) >> 32));
        if (contains(chosen + i + 1, params->wr - i - 1, chosen[i]))
            chosen[i] = (uint16_t)i;
    }
}

static void check_noise_draws(const hqc_scheme *scheme, const uint8_t *draws)
{
    uint16_t expected[HQC_MAX_WEIGHT];
    hqc_support got;
    hqc_sample_noise_support(scheme, &got, draws);
    model_noise_support(scheme->params, expected, draws);
    assert_memory_equal(got.positions, expected, scheme->params->wr * sizeof *expected);
    for (size_t i = scheme->params->wr; i < HQC_SUPPORT_SLOTS; i++)
        assert_int_equal(got.positions[i], HQC_NO_POSITION);
}

/* Each position names the next slot. One names its own, so all before it are replaced; or none. */
static void check_longest_chains(const hqc_scheme *scheme)
{
    const size_t weight = scheme->params->wr;
    for (size_t loop = 0; loop <= weight; loop++) {
        uint8_t draws[HQC_NOISE_DRAW_BYTES * HQC_MAX_WEIGHT + 4] = {0};
        for (size_t i = 0; i < weight; i++)
            store64_le(draws + 4 * i, i == loop ? 0 : UINT32_MAX / (scheme->params->n - i) + 1);
        check_noise_draws(scheme, draws);
    }
}

/* Small draws crowd the positions together, which gives long chains of collisions. */
static void check_noise_sampler(const hqc_scheme *scheme, uint64_t *seed)
{
    const size_t weight = scheme->params->wr;
    for (unsigned trial = 0; trial < 1000; trial++) {
        uint8_t draws[HQC_NOISE_DRAW_BYTES * HQC_MAX_WEIGHT + 4] = {0};
        for (size_t i = 0; i < weight; i++)
            store64_le(draws + 4 * i,
                       trial == 0 ? UINT32_MAX : seeded_word(seed) >> (32 + trial % 18));
        check_noise_draws(scheme, draws);
    }
    check_longest_chains(scheme);
}
SCHEME_TEST(the_noise_sampler_matches_the_model, check_noise_sampler)

/* Runs of neighbours sweep every position, and random supports mix them. */
static void check_support_to_dense(const hqc_scheme *scheme, uint64_t *seed)
{
    const hqc_params *params = scheme->params;
    void *scratch = dirty_memory(hqc_scratch_size(scheme));
    uint8_t *expected = dirty_memory(params->n_bytes);
    const hqc_work work = hqc_work_in(scheme, scratch);
    for (size_t next = 0; next < params->n + 50 * params->wr;) {
        hqc_support support = {.weight = next % 2 ? params->w : params->wr};
        memset(support.positions, 0xff, sizeof support.positions);
        for (size_t i = 0; i < support.weight; i++, next++) {
            const size_t position = next < params->n ? next : seeded_below(seed, params->n);
            support.positions[i] = (uint16_t)position;
            expected[position / 8] ^= (uint8_t)(1 << position % 8);
        }
        hqc_support_to_dense(scheme, work.vector, &support, work.kernel);
        assert_int_equal(memcmp(work.vector, expected, params->n_bytes), 0);
    }
    free(scratch), free(expected);
}
SCHEME_TEST(a_support_flips_exactly_its_bits, check_support_to_dense)

int main(int argc, char **argv)
{
    choose_backend(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_sampler_matches_the_model),
        cmocka_unit_test(the_noise_sampler_matches_the_model),
        cmocka_unit_test(a_support_flips_exactly_its_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
