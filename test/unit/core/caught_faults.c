/*
 * Controls for base/assert.h. Each breaks a rule in a child process, which must die and say why.
 * With the argument "gaps" they are the overruns that only AddressSanitizer sees.
 */
#define _XOPEN_SOURCE 700

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/assert.h"
#include "hqc/key.h"
#include "on_backend.h"

static const hqc_scheme *scheme;
static void *scratch;
static uint8_t zeros[16384];

static void assert_caught(void (*fault)(void), const char *reason)
{
    char report[4096] = {0};
    int status = 0;
    FILE *errors = tmpfile();
    assert_non_null(errors);
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(fileno(errors), STDERR_FILENO);
        fault();
        _exit(0);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_not_equal(status, 0);
    rewind(errors);
    assert_int_not_equal(fread(report, 1, sizeof report - 1, errors), 0);
    fclose(errors);
    if (strstr(report, reason) == NULL)
        fail_msg("expected '%s' in: %s", reason, report);
}

static void decapsulate_with_a_public_key(void)
{
    uint8_t secret[HQC_SHARED_SECRET_BYTES];
    hqc_decaps(&(hqc_key){.scheme = scheme, .ek = zeros}, secret, zeros, scratch);
}

static void give_a_sponge_too_many_inputs(void)
{
    keccak_sponge sponge;
    keccak_init(&sponge, scheme->keccak, KECCAK_SHAKE256);
    for (size_t i = 0; i <= KECCAK_MAX_INPUTS; i++)
        keccak_input(&sponge, zeros, 1);
}

static void a_broken_invariant_is_reported(void **state)
{
    (void)state;
    assert_caught(decapsulate_with_a_public_key, "assertion failed: key->secrets != ");
    assert_caught(give_a_sponge_too_many_inputs, "assertion failed: sponge->inputs_given");
}

static void overrun_the_vector(void)
{
    const hqc_work work = hqc_work_in(scheme, scratch);
    scheme->kernels->support_to_dense(work.vector, scheme->vector_bytes + 1,
                                      &(hqc_support){.weight = 1}, work.kernel);
}

static void overrun_the_ciphertext(void)
{
    ((volatile uint8_t *)hqc_work_in(scheme, scratch).ciphertext)[scheme->params->ct_bytes] = 0;
}

/* As if the layout had forgotten the top level's products. */
static void overrun_a_level_of_the_multiplier(void)
{
    gf2x_ring ring = scheme->ring;
    const hqc_work work = hqc_work_in(scheme, scratch);
    ring.multiplier.levels[1].products_at = ring.multiplier.levels[0].products_at + 2 * GAP_BYTES;
    gf2x_ring_mul(&ring, work.vector, work.noise, work.noise, work.kernel);
}

static void an_overrun_between_scratch_parts_is_reported(void **state)
{
    (void)state;
    assert_caught(overrun_the_vector, "use-after-poison");
    assert_caught(overrun_the_ciphertext, "use-after-poison");
    assert_caught(overrun_a_level_of_the_multiplier, "use-after-poison");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest assertions[] = {cmocka_unit_test(a_broken_invariant_is_reported)};
    const struct CMUnitTest gaps[] = {
        cmocka_unit_test(an_overrun_between_scratch_parts_is_reported)};
    const bool tests_gaps = argc > 1 && strcmp(argv[1], "gaps") == 0;
#ifndef UNDER_ASAN
    if (tests_gaps) {
        puts("only a build with AddressSanitizer has gaps");
        return EXIT_SKIPPED;
    }
#endif
    choose_backend(2, (char *[]){argv[0], "portable"}); /* ASan does not see a masked store */
    void *scheme_memory = dirty_memory(hqc_scheme_size());
    scheme = hqc_scheme_init(scheme_memory, &hqc_parameter_sets[HQC_128], cpu);
    scratch = dirty_memory(hqc_scratch_size(scheme));
    const int failures = tests_gaps ? cmocka_run_group_tests(gaps, NULL, NULL)
                                    : cmocka_run_group_tests(assertions, NULL, NULL);
    free(scratch), free(scheme_memory);
    return failures;
}
