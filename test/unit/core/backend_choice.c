/* Choosing a back end by name, and finding the registers that must be wiped. */
#include <string.h>

#include "base/backend.h"
#include "testing.h"

static void the_default_backend_is_the_last_that_runs(void **state)
{
    (void)state;
    backend chosen, last = {.name = ""};
    for (size_t i = 0; backend_name(i) != NULL; i++) {
        if (backend_select(&chosen, backend_name(i)) == BACKEND_OK)
            last = chosen;
    }
    assert_int_equal(backend_select(&chosen, NULL), BACKEND_OK);
    assert_string_equal(chosen.name, last.name);
    assert_int_equal(chosen.features & ~cpu_features(), 0);
}

static void only_vpclmul512_uses_512_bit_vectors(void **state)
{
    (void)state;
    const unsigned needs = CPU_AVX2 | CPU_AVX512 | CPU_VPCLMUL | CPU_GFNI | CPU_ZMM;
    backend chosen;
    assert_int_equal(backend_select(&chosen, "vpclmul512"),
                     (cpu_features() & needs) == needs ? BACKEND_OK : BACKEND_UNSUPPORTED);
    for (size_t i = 0; backend_name(i) != NULL; i++) {
        if (backend_select(&chosen, backend_name(i)) == BACKEND_OK)
            assert_int_equal((chosen.features & CPU_ZMM) != 0,
                             strcmp(chosen.name, "vpclmul512") == 0);
    }
}

static void other_backends_are_refused_by_cause(void **state)
{
    (void)state;
    backend chosen;
    assert_int_equal(backend_select(&chosen, "avx3"), BACKEND_UNKNOWN);
    assert_int_equal(backend_select(&chosen, cpu_features() & CPU_NEON ? "avx2" : "neon"),
                     BACKEND_UNSUPPORTED);
}

static void every_backend_knows_the_registers_of_the_cpu(void **state)
{
    (void)state;
    backend portable;
    assert_int_equal(backend_select(&portable, "portable"), BACKEND_OK);
    assert_int_equal(portable.registers, cpu_detect().registers);
}

static cpu_registers registers_of(uint32_t leaf1_ecx, uint32_t leaf7_ebx, uint32_t xcr0)
{
    return cpu_registers_of_x86(
        (x86_report){.leaf1_ecx = leaf1_ecx, .leaf7_ebx = leaf7_ebx, .xcr0 = xcr0});
}

/* Even on CPUs whose features we do not use: AVX without AVX2, or AVX-512F without VL. */
static void registers_count_only_if_the_system_saves_them(void **state)
{
    (void)state;
    const uint32_t osxsave = 1 << 27, avx = 1 << 28, avx512f = 1 << 16;
    assert_int_equal(registers_of(osxsave, 0, 0x03), CPU_REGISTERS_BASELINE);
    assert_int_equal(registers_of(avx, avx512f, 0), CPU_REGISTERS_BASELINE);
    assert_int_equal(registers_of(osxsave | avx, 0, 0x03), CPU_REGISTERS_BASELINE);
    assert_int_equal(registers_of(osxsave | avx, 0, 0x07), CPU_REGISTERS_AVX);
    assert_int_equal(registers_of(osxsave | avx, avx512f, 0x07), CPU_REGISTERS_AVX);
    assert_int_equal(registers_of(osxsave | avx, avx512f, 0xe7), CPU_REGISTERS_AVX512);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_backend_is_the_last_that_runs),
        cmocka_unit_test(only_vpclmul512_uses_512_bit_vectors),
        cmocka_unit_test(other_backends_are_refused_by_cause),
        cmocka_unit_test(every_backend_knows_the_registers_of_the_cpu),
        cmocka_unit_test(registers_count_only_if_the_system_saves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
