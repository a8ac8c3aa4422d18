/* Feature detection, on what other CPUs and operating systems report. */
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/cpu.h"
#include "testing.h"

enum {
    EVERY_X86_FEATURE = CPU_AVX2 | CPU_AVX512 | CPU_VPCLMUL | CPU_GFNI | CPU_ZMM,
    ALL_AVX512 = CPU_AVX512 | CPU_ZMM,
};

#define REPORT(ecx1, ebx7, ecx7, saved)                                                \
    {                                                                                  \
        .leaf1_ecx = (ecx1), .leaf7_ebx = (ebx7), .leaf7_ecx = (ecx7), .xcr0 = (saved) \
    }

static const x86_report ice_lake = REPORT(0x7ffefbff, 0xf3bfbfff, 0x40417f5e, 0x2e7);

static void each_x86_cpu_gets_its_own_features(void **state)
{
    (void)state;
    const struct {
        const char *name;
        x86_report report;
        unsigned features;
    } cpus[] = {
        {"Core 2", REPORT(0x0000e3bd, 0, 0, 0), 0},
        {"Westmere", REPORT(0x029ee3ff, 0, 0, 0), 0},
        {"Ivy Bridge", REPORT(0x7fbae3ff, 0x00000281, 0, 0x7), 0},
        {"Tremont, with GFNI but no AVX", REPORT(0x4ff8ebbf, 0x2394a2c3, 0x00400124, 0x3), 0},
        {"Haswell", REPORT(0x7ffafbff, 0x000027ab, 0, 0x7), CPU_AVX2},
        {"Knights Landing, with no VL or BW", REPORT(0x7ff8f3bf, 0x1c0d23ab, 0x1, 0xe7), CPU_AVX2},
        {"Skylake-SP", REPORT(0x7ffefbff, 0xd39ffffb, 0x18, 0x2ff), CPU_AVX2 | CPU_AVX512},
        {"Zen 3", REPORT(0x7eda320b, 0x219c95a9, 0x0040069c, 0x207), CPU_AVX2 | CPU_VPCLMUL},
        {"Alder Lake", REPORT(0x7ffafbff, 0x239ca7eb, 0x98c027bc, 0x207),
         EVERY_X86_FEATURE ^ ALL_AVX512},
        {"Ice Lake", ice_lake, EVERY_X86_FEATURE},
    };
    for (size_t i = 0; i < COUNT_OF(cpus); i++) {
        const unsigned features = cpu_features_of_x86(cpus[i].report);
        if (features != cpus[i].features)
            fail_msg("%s gets features %#x, not %#x", cpus[i].name, features, cpus[i].features);
    }
}

static void only_intels_cores_with_serialize_count_as_golden_cove(void **state)
{
    (void)state;
    x86_report report = ice_lake;
    report.leaf0_ebx = load32_le((const uint8_t *)"GenuineIntel");
    assert_int_equal(cpu_features_of_x86(report), EVERY_X86_FEATURE);
    report.leaf7_edx = 1 << 14;
    assert_int_equal(cpu_features_of_x86(report), EVERY_X86_FEATURE | CPU_GOLDEN_COVE);
    report.leaf0_ebx = load32_le((const uint8_t *)"AuthenticAMD");
    assert_int_equal(cpu_features_of_x86(report), EVERY_X86_FEATURE);
}

static unsigned features_lost(x86_report hidden)
{
    const x86_report rest =
        REPORT(ice_lake.leaf1_ecx & ~hidden.leaf1_ecx, ice_lake.leaf7_ebx & ~hidden.leaf7_ebx,
               ice_lake.leaf7_ecx & ~hidden.leaf7_ecx, ice_lake.xcr0 & ~hidden.xcr0);
    return EVERY_X86_FEATURE ^ cpu_features_of_x86(rest);
}

static void registers_that_the_system_does_not_save_go_unused(void **state)
{
    (void)state;
    static const unsigned lost[32] = {[1] = EVERY_X86_FEATURE,
                                      [2] = EVERY_X86_FEATURE,
                                      [5] = ALL_AVX512,
                                      [6] = ALL_AVX512,
                                      [7] = ALL_AVX512};
    for (unsigned bit = 0; bit < 32; bit++)
        assert_int_equal(features_lost((x86_report){.xcr0 = 1U << bit}), lost[bit]);
}

/* A hypervisor may hide any one bit. */
static void a_hidden_bit_costs_only_what_needs_it(void **state)
{
    (void)state;
    enum {
        ALL = EVERY_X86_FEATURE
    };
    static const unsigned leaf1[32] = {[1] = ALL, [27] = ALL, [28] = ALL};
    static const unsigned ebx7[32] = {
        [3] = ALL, [5] = ALL, [8] = ALL, [16] = ALL_AVX512, [30] = ALL_AVX512, [31] = ALL_AVX512};
    static const unsigned ecx7[32] = {[1] = CPU_ZMM, [8] = CPU_GFNI, [10] = CPU_VPCLMUL};
    for (unsigned bit = 0; bit < 32; bit++) {
        assert_int_equal(features_lost((x86_report){.leaf1_ecx = 1U << bit}), leaf1[bit]);
        assert_int_equal(features_lost((x86_report){.leaf7_ebx = 1U << bit}), ebx7[bit]);
        assert_int_equal(features_lost((x86_report){.leaf7_ecx = 1U << bit}), ecx7[bit]);
    }
}

static void each_arm_cpu_gets_its_own_features(void **state)
{
    (void)state;
    assert_int_equal(cpu_features_of_arm(0x887), 0); /* Cortex-A72 with no crypto extension */
    assert_int_equal(cpu_features_of_arm(0x10119fff), CPU_NEON); /* Neoverse N1 */
    assert_int_equal(cpu_features_of_arm(0xdfffffff), CPU_NEON | CPU_SHA3 | CPU_DIT); /* V1 */
    assert_int_equal(cpu_features_of_arm(0xdfffffef), CPU_DIT); /* the same, with PMULL hidden */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_x86_cpu_gets_its_own_features),
        cmocka_unit_test(only_intels_cores_with_serialize_count_as_golden_cove),
        cmocka_unit_test(registers_that_the_system_does_not_save_go_unused),
        cmocka_unit_test(a_hidden_bit_costs_only_what_needs_it),
        cmocka_unit_test(each_arm_cpu_gets_its_own_features),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
