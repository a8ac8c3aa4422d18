/*
 * Calls on stacks of every length, above a guard page. Each must fit or fault on the guard, and
 * never write below it. The least length that fits must be as docs/field-reference.md states.
 */
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "every_call.h"
#include "own_stack.h"

#define KIB ((size_t)1024)

enum {
    STEP = 720, /* does not divide a page, so frames meet the guard at many offsets */
    PAINT = 0x55,
    EXIT_FAULTED = 3,
};

static const size_t BELOW_BYTES = 64 * KIB, MOST_ROOM = 64 * KIB;

/* From low addresses to high: painted memory, the guard page, the stack. */
static uint8_t *below, *stack;
static operands subject;
static void (*running)(operands *o);

static int map_stack(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    below = mmap(NULL, BELOW_BYTES + page + MOST_ROOM, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (below == MAP_FAILED)
        return -1;
    stack = below + BELOW_BYTES + page;
    memset(below, PAINT, BELOW_BYTES);
    return mprotect(below + BELOW_BYTES, page, PROT_NONE);
}

static void on_fault(int signal)
{
    (void)signal;
    _exit(EXIT_FAULTED);
}

static void enter(void)
{
    running(&subject);
    _exit(EXIT_SUCCESS);
}

static void run_in_child(size_t room)
{
    static uint8_t signal_stack[64 * KIB];
    const struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};

    if (sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL) == 0 &&
        sigaction(SIGSEGV, &action, NULL) == 0)
        run_on_stack(stack, room & ~(size_t)15, enter);
    _exit(EXIT_FAILURE);
}

static bool fits(size_t room)
{
    int status;
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0)
        run_in_child(room);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_not_equal(WEXITSTATUS(status), EXIT_FAILURE);
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* Whether anything was written below the guard since the last look. */
static bool guard_was_jumped(void)
{
    const bool jumped = below[0] != PAINT || memcmp(below, below + 1, BELOW_BYTES - 1) != 0;
    memset(below, PAINT, BELOW_BYTES);
    return jumped;
}

static void check_call(const named_call *call, size_t stated)
{
    size_t room = STEP;
    running = call->run;
    while (room <= stated && !fits(room))
        room += STEP;
    if (guard_was_jumped())
        fail_msg("%s in %.60s wrote below the guard page", call->name, gf2n_spec(subject.field));
    if (room > stated)
        fail_msg("%s in %.60s needs over %zu bytes of stack", call->name, gf2n_spec(subject.field),
                 stated);
}

static void parse(operands *o)
{
    gf2n_free(
        gf2n_parse_with_vartime(gf2n_spec(o->field), current_backend(), GF2N_DEFAULT_BUDGET, NULL));
}

static void build_map(operands *o)
{
    gf2n_map_free(gf2n_map_new_vartime(o->subfield, o->field, 0, NULL));
}

/* Up to 128 bits, these hold up to two linear maps as maps on bytes. */
static bool takes_byte_maps(const char *name)
{
    return gf2n_words(subject.field) == 2 && strncmp(name, "gf2n_array_", 11) == 0;
}

static void check_field_calls(const char *spec, const char *subfield, size_t stated)
{
    operands_open(&subject, spec, subfield);
    operands_draw(&subject, 1);
    for (const named_call *call = every_call; call->name != NULL; call++) {
        if (strcmp(call->name, "gf2n_product_mul") == 0)
            check_call(call, 18 * KIB);
        else if (takes_byte_maps(call->name))
            check_call(call, 24 * KIB);
        else if (strstr(call->name, "gf2n_matrix_") != NULL ||
                 strstr(call->name, "_transform_") != NULL)
            check_call(call, stated + 10 * KIB);
        else
            check_call(call, stated + (strcmp(call->name, "gf2n_array_inv") == 0 ? 4 * KIB : 0));
    }
    operands_close(&subject);
}

static void small_fields_take_a_small_stack(void **state)
{
    (void)state;
    check_field_calls("aes", "sparse(4)", 10 * KIB);
    check_field_calls("binius128", "aes", 10 * KIB);
    check_field_calls("normal(sparse(256))", "aes", 10 * KIB);
    check_field_calls("random(1024,1)", "aes", 12 * KIB);
}

static void large_fields_fit_or_fault_on_the_guard(void **state)
{
    (void)state;
    check_field_calls("x^8192+x^9+x^5+x^2+1", "x", 48 * KIB);
}

static void set_up_fits_or_faults_on_the_guard(void **state)
{
    (void)state;
    operands_open(&subject, "normal(sparse(5)/sparse(3)/sparse(2))", "sparse(30)");
    check_call(&(named_call){"gf2n_parse_vartime", parse}, 24 * KIB);
    check_call(&(named_call){"gf2n_map_new_vartime", build_map}, 24 * KIB);
    operands_close(&subject);
}

static void write_far_below(operands *o)
{
    (void)o;
    below[BELOW_BYTES / 2] = 0;
}

static void the_test_sees_a_fault_and_a_write_below_the_guard(void **state)
{
    (void)state;
    operands_open(&subject, "ghash", "x");
    running = build_map;
    assert_false(fits(STEP));
    assert_false(guard_was_jumped());
    running = write_far_below;
    assert_true(fits(MOST_ROOM));
    assert_true(guard_was_jumped());
    operands_close(&subject);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_test_sees_a_fault_and_a_write_below_the_guard),
        cmocka_unit_test(small_fields_take_a_small_stack),
        cmocka_unit_test(large_fields_fit_or_fault_on_the_guard),
        cmocka_unit_test(set_up_fits_or_faults_on_the_guard),
    };
    if (!HAS_RELEASE_FRAMES) {
        puts("The stated stack sizes hold for optimised builds without sanitizers");
        return EXIT_SKIPPED;
    }
    if (map_stack() != 0) {
        perror("cannot map a stack");
        return EXIT_FAILURE;
    }
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
