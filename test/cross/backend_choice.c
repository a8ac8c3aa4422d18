/*
 * That a machine is what test/cross/run takes it for. Tests skip a back end that the CPU lacks, so
 * without this a fault in detection would pass for success.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/backend.h"
#include "evp_harness.h"

enum {
    EXIT_SKIPPED = 77,
};

static void the_cpu_has_just_the_expected_features(void **state)
{
    static const struct {
        const char *name;
        unsigned bit;
    } features[] = {{"avx2", CPU_AVX2},       {"avx512", CPU_AVX512},
                    {"vpclmul", CPU_VPCLMUL}, {"gfni", CPU_GFNI},
                    {"zmm", CPU_ZMM},         {"neon", CPU_NEON},
                    {"sha3", CPU_SHA3},       {"golden-cove", CPU_GOLDEN_COVE}};
    unsigned expected = 0;
    for (size_t i = 0; i < COUNT_OF(features); i++)
        expected |= strstr(*state, features[i].name) != NULL ? features[i].bit : 0;
    assert_int_equal(cpu_features() & ~(unsigned)CPU_DIT, expected); /* which differs by qemu */
}

static void the_module_picks_the_expected_back_end(void **state)
{
    library lib;
    char *name = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr("backend", &name, 0), OSSL_PARAM_END};

    unsetenv("HQC_BACKEND");
    assert_true(library_open(&lib) && OSSL_PROVIDER_get_params(lib.hqc, params));
    assert_string_equal(name, *state);
    assert_true(exchange(lib.ctx, "HQC-128"));
    library_close(&lib);
}

int main(void)
{
    char *features = getenv("HQC_EXPECT_FEATURES"), *name = getenv("HQC_EXPECT_BACKEND");
    if (features == NULL || name == NULL) {
        puts("needs HQC_EXPECT_FEATURES and HQC_EXPECT_BACKEND");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_cpu_has_just_the_expected_features, features),
        cmocka_unit_test_prestate(the_module_picks_the_expected_back_end, name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
