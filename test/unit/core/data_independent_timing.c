/* Arm's DIT bit is set while an operation works on secrets, and is afterwards as it was before. */
#include "base/dit.h"
#include "exchange.h"
#include "hqc/scheme.h"
#include "on_backend.h"

static size_t calls_with_dit[2];

static bool dit_is_set(void)
{
    uint64_t value = 0;
#ifdef CPU_IS_ARM
    __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(value));
#endif
    return value != 0;
}

/* Every operation permutes, from its start to its end. */
static void watched_permute(const keccak_job *job, size_t blocks)
{
    calls_with_dit[dit_is_set()]++;
    keccak_portable.permute(job, blocks);
}

static void check_operations(bool set_before)
{
    static const keccak_kernels watched = {.permute = watched_permute};
    static void (*const operations[])(exchange *) = {exchange_keygen, exchange_load,
                                                     exchange_encaps, exchange_decaps};
    exchange x = exchange_new(&hqc_parameter_sets[HQC_128_2025], cpu);
    ((hqc_scheme *)align_to_line(x.scheme_memory))->keccak = &watched;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        memset(calls_with_dit, 0, sizeof calls_with_dit);
        operations[i](&x);
        exchange_store(&x);
        assert_int_equal(calls_with_dit[false], 0);
        assert_int_not_equal(calls_with_dit[true], 0);
        assert_int_equal(dit_is_set(), set_before);
    }
    exchange_free(&x);
}

static void a_clear_bit_is_set_and_then_cleared(void **state)
{
    (void)state;
    dit_restore(true);
    check_operations(false);
}

static void a_bit_that_the_caller_set_stays_set(void **state)
{
    (void)state;
    dit_set(cpu);
    check_operations(true);
}

/* qemu 7.2 has the bit, as its ID register says, but leaves it out of the auxiliary vector. */
static bool emulator_hides_dit(void)
{
    uint64_t id = 0;
#ifdef CPU_IS_ARM
    __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(id));
#endif
    return (id >> 48 & 15) != 0 && !(cpu_features() & CPU_DIT);
}

int main(int argc, char **argv)
{
    choose_backend(argc, argv);
    if (emulator_hides_dit())
        cpu.features |= CPU_DIT;
    if (!(cpu.features & CPU_DIT)) {
        puts("this CPU has no DIT");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_bit_is_set_and_then_cleared),
        cmocka_unit_test(a_bit_that_the_caller_set_stays_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
