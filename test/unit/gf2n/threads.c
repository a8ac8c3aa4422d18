/* Threads with 64 KiB stacks, which share fields and maps or build their own. */
#include <limits.h>
#include <pthread.h>

#include "base/bytes.h"
#include "support.h"

#define THREAD_STACK 65536

/* Assertions must stay on the main thread, and the large values off these small stacks. */
typedef struct {
    const char *spec;
    gf2n_field *field, *subfield;
    gf2n_map *map;
    value a, b, array[3];
    bool passed;
} job;

static void *build(void *argument)
{
    job *j = argument;
    j->field = gf2n_parse_with_vartime(j->spec, current_backend(), GF2N_DEFAULT_BUDGET, NULL);
    if (j->field != NULL)
        j->map = gf2n_map_new_vartime(j->subfield, j->field, 0, NULL);
    return NULL;
}

static void *compute(void *argument)
{
    const uint8_t two = 2;
    job *j = argument;
    const gf2n_field *f = j->field;

    gf2n_pow(f, j->b, j->a, &two, 1);
    gf2n_sqrt(f, j->b, j->b);
    bool passed = gf2n_equal(f, j->a, j->b);
    gf2n_mul(f, j->b, j->a, j->a);
    passed &= gf2n_div(f, j->b, j->b, j->a) && gf2n_equal(f, j->a, j->b);
    passed &= gf2n_solve(f, j->b, j->a) == (gf2n_trace(f, j->a) == 0);
    gf2n_array_set(f, j->array, 1, j->a);
    gf2n_array_inv(f, j->array, j->array, 3);
    gf2n_array_mul_add(f, j->array, j->a, j->array, 3);
    gf2n_array_dot(f, j->b, j->array, j->array, 3);
    gf2n_map_apply(j->map, j->b, &(uint64_t){3});
    j->passed = passed && gf2n_map_invert(j->map, j->b, j->b) && j->b[0] == 3;
    return NULL;
}

static pthread_t start(void *(*run)(void *), job *j)
{
    const size_t size = max_size(THREAD_STACK, (size_t)PTHREAD_STACK_MIN);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, size), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run, j), 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

static void check_in_threads(const char *spec, const char *subfield)
{
    static job jobs[2];
    pthread_t threads[2];
    uint64_t seed = 1;

    jobs[0] = (job){.spec = spec, .subfield = open_field("%s", subfield)};
    assert_int_equal(pthread_join(start(build, &jobs[0]), NULL), 0);
    assert_non_null(jobs[0].map);
    jobs[1] = jobs[0];
    for (size_t i = 0; i < 2; i++) {
        draw(jobs[i].field, jobs[i].a, &seed);
        threads[i] = start(compute, &jobs[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(jobs[i].passed);
    }
    gf2n_map_free(jobs[0].map);
    gf2n_free(jobs[0].subfield);
    gf2n_free(jobs[0].field);
}

static void the_largest_and_deepest_fields_fit_small_stacks(void **state)
{
    (void)state;
    check_in_threads("x^8192+x^9+x^5+x^2+1", "aes");
    check_in_threads("x^2+x+1/x^303+x+1", "sparse(6)");
    check_in_threads("binius128/sparse(2)", "aes");
    check_in_threads("normal(table(sparse(3))/sparse(3)/sparse(3)/sparse(3)/sparse(3))",
                     "sparse(9)");
    check_in_threads("normal(normal(table(normal(binius16))))", "binius4");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_and_deepest_fields_fit_small_stacks),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
