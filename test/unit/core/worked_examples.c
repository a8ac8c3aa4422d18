/* The examples of docs/algorithm.md and support_to_dense.h, on HQC-128. */
#include "base/bytes.h"
#include "hqc/hash.h"
#include "hqc/sample.h"
#include "on_backend.h"

static hqc_params params; /* with the weights of the examples */
static const hqc_scheme *scheme;

static void the_key_sampler_skips_two_of_five_draws(void **state)
{
    (void)state;
    static const uint8_t seed[HQC_SEED_BYTES] = {0xbb, 0xeb, 0x01};
    static const uint32_t draws[5] = {16770864, 12622890, 5519813, 6102890, 10087722};
    keccak_sponge stream;
    uint8_t bytes[15];
    hqc_stream_start(&stream, scheme, seed);
    keccak_output(&stream, bytes, sizeof bytes);
    keccak_run(&stream);
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        assert_int_equal(load24_le(bytes + 3 * i), draws[i]);
    assert_int_equal(scheme->draw_limit, 16767881);

    static const uint16_t last_first[3] = {16392, 7085, 7224};
    hqc_support support;
    hqc_stream_start(&stream, scheme, seed);
    hqc_sample_key_support(scheme, &support, &stream, NULL);
    assert_memory_equal(support.positions, last_first, sizeof last_first);
}

static void one_collision_causes_two_more(void **state)
{
    (void)state;
    static const uint64_t draws[4] = {243080, 243094, 1701748, 1458724};
    static const uint16_t drawn[4] = {1, 2, 9, 9}, resolved[4] = {0, 1, 2, 9};
    uint8_t bytes[20];
    hqc_support support;
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        assert_int_equal(i + (draws[i] * (params.n - i) >> 32), drawn[i]);
        store64_le(bytes + 4 * i, draws[i]);
    }
    hqc_sample_noise_support(scheme, &support, bytes);
    assert_memory_equal(support.positions, resolved, sizeof resolved);
}

static void three_positions_land_in_two_segments(void **state)
{
    (void)state;
    static const uint8_t expected[2209] = {[1] = 0x04, [3] = 0x20, [256 + 1] = 0x08};
    void *scratch = calloc(1, hqc_scratch_size(scheme));
    const hqc_work work = hqc_work_in(scheme, scratch);
    hqc_support support = {.positions = {10, 2059, 29}, .weight = 3};
    for (size_t i = support.weight; i < HQC_SUPPORT_SLOTS; i++)
        support.positions[i] = HQC_NO_POSITION;
    hqc_support_to_dense(scheme, work.vector, &support, work.kernel);
    assert_memory_equal(work.vector, expected, sizeof expected);
    free(scratch);
}

static void reed_muller_survives_a_lost_copy(void **state)
{
    (void)state;
    uint8_t symbols[HQC_CODE_SLOTS] = {0x01}, decoded[HQC_CODE_SLOTS], received[2208] = {0};
    scheme->kernels->reed_muller_add_encoding(&params, received, symbols);
    for (size_t i = 0; i < params.copies * HQC_RM_BYTES; i++)
        assert_int_equal(received[i], 0x55);
    memset(received, 0, HQC_RM_BYTES);
    scheme->kernels->reed_muller_decode(&params, decoded, received);
    assert_memory_equal(decoded, symbols, params.n1);
}

/* a·b^exponent */
static uint8_t times_power(uint8_t a, uint8_t b, unsigned exponent)
{
    while (exponent-- > 0)
        a = gf256_flat_mul(a, b, params.revision->field_modulus);
    return a;
}

static void reed_solomon_corrects_one_byte(void **state)
{
    (void)state;
    assert_int_equal(times_power(1, 0x03, 30), 0x66);
    assert_int_equal(times_power(0x05, 0x66, 1), 0xe5); /* the syndromes */
    assert_int_equal(times_power(0x05, 0x66, 2), 0xb2);
    assert_int_equal(times_power(0x05, 0x66, 30), 0xe7);
    assert_int_equal(times_power(0xe7, 0x66, 1), 0x7e);                        /* Ω */
    assert_int_equal(times_power(0x66, 0x36, 1), 1);                           /* Λ(z) = 0 */
    assert_int_equal(times_power(0x7e, 0x36, 30), times_power(0x05, 0x66, 1)); /* Forney */

    static const uint8_t received[HQC_CODE_SLOTS] = {[30] = 0x05}, sent[16] = {0};
    uint8_t message[sizeof sent];
    scheme->kernels->reed_solomon_decode(&scheme->code, message, received);
    assert_memory_equal(message, sent, sizeof sent);
}

int main(int argc, char **argv)
{
    choose_backend(argc, argv);
    void *memory = dirty_memory(hqc_scheme_size());
    params = hqc_parameter_sets[HQC_128];
    params.w = 3;
    params.wr = 4;
    scheme = hqc_scheme_init(memory, &params, cpu);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_sampler_skips_two_of_five_draws),
        cmocka_unit_test(one_collision_causes_two_more),
        cmocka_unit_test(three_positions_land_in_two_segments),
        cmocka_unit_test(reed_muller_survives_a_lost_copy),
        cmocka_unit_test(reed_solomon_corrects_one_byte),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(memory);
    return failures;
}
