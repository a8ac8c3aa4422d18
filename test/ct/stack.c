/*
 * What an operation leaves on the stack. Frames grow and shrink with the compiler and its options,
 * so each build must show that wipe_stack() still reaches the bottom of them.
 */
#include <string.h>

#include "base/compiler.h"
#include "base/wipe.h"
#include "check.h"
#include "exchange.h"
#include "fields.h"
#include "own_stack.h"
#include "require.h"

enum {
    STACK_BYTES = 128 * 1024,
    PAINT = 0xa5,
    FIELD_RUNS = 4,
    WIPE_FRAME_BYTES = 64, /* the wipe's own return addresses and saved registers */
};

typedef struct {
    const char *name;
    void (*run)(exchange *x);
} operation;

static _Alignas(16) uint8_t stack[STACK_BYTES];
static void (*running)(void);
static const operation *hqc_operation;
static exchange x;
static size_t field_steps_checked;

static void enter(void)
{
    /* The switch back to the caller writes in this margin, and not over what the operation left. */
    volatile uint8_t margin[256] = {0};
    running();
    (void)margin[0];
}

static void run_on_painted_stack(void (*run)(void))
{
    running = run;
    memset(stack, PAINT, sizeof stack);
    run_on_stack(stack, sizeof stack, enter);
}

/* If the wipe went deepest, then the bottom of the used stack is as many zeros as it writes. */
static size_t unwiped_bytes_at_the_bottom(void)
{
    size_t deepest = 0, unwiped = 0;
    while (stack[deepest] == PAINT)
        deepest++;
    for (size_t at = deepest; at < deepest + WIPED_STACK_BYTES; at++)
        unwiped += at >= sizeof stack || stack[at] != 0;
    return unwiped;
}

/* How far down the stack first differs from an earlier run's, or zero if it does not. */
static size_t depth_of_trace(const uint8_t earlier[STACK_BYTES])
{
    if (memcmp(stack, earlier, sizeof stack) == 0)
        return 0;
    size_t at = 0;
    while (stack[at] == earlier[at])
        at++;
    return sizeof stack - at;
}

static void run_hqc_operation(void)
{
    hqc_operation->run(&x);
}

static void run_with_secrets(const operation *op, uint64_t generator)
{
    exchange_draw(&x, &generator);
    exchange_keygen(&x);
    exchange_store(&x);
    exchange_encaps(&x);
    hqc_operation = op;
    run_on_painted_stack(run_hqc_operation);
}

/* Two runs with different secrets must leave the same stack: any byte that differs is a trace. */
static void check_operation(const operation *op)
{
    static uint8_t first[STACK_BYTES];
    run_with_secrets(op, 1);
    const size_t excess = unwiped_bytes_at_the_bottom();
    REQUIRE(excess <= WIPE_FRAME_BYTES, "%s: %s leaves about %zu bytes deeper than it wipes",
            x.params->name, op->name, excess);
    memcpy(first, stack, sizeof stack);
    run_with_secrets(op, 2);
    REQUIRE(depth_of_trace(first) == 0, "%s: %s leaves a trace of its secrets %zu bytes down",
            x.params->name, op->name, depth_of_trace(first));
}

/* Several runs, since two operands of a tiny field may be equal. */
static void check_field_step(const char *subject, const field_step *step)
{
    static uint8_t first[STACK_BYTES];
    for (size_t run = 0; run < FIELD_RUNS; run++) {
        step->draw();
        run_on_painted_stack(step->run);
        if (run == 0)
            memcpy(first, stack, sizeof stack);
        REQUIRE(depth_of_trace(first) == 0, "%s: %s leaves a trace of its secrets %zu bytes down",
                subject, step->name, depth_of_trace(first));
    }
    field_steps_checked++;
}

static void check_on_every_set(const operation *op, backend cpu)
{
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++) {
        x = exchange_new(&hqc_parameter_sets[i], cpu);
        check_operation(op);
        exchange_free(&x);
    }
}

void check_hqc_stack(backend cpu)
{
    static const operation operations[] = {
        {"key generation", exchange_keygen},
        {"key loading", exchange_load},
        {"encapsulation", exchange_encaps},
        {"decapsulation", exchange_decaps},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        check_on_every_set(&operations[i], cpu);
}

void check_fields_stack(backend cpu)
{
    try_every_field_step(cpu, check_field_step);
    REQUIRE(field_steps_checked > 0, "no field operation was checked");
}

static NEVER_INLINE void fill_a_deep_frame(uint8_t secret)
{
    uint8_t frame[WIPED_STACK_BYTES + 1024];
    memset(frame, secret, sizeof frame);
    __asm__ volatile("" : : "r"(frame) : "memory");
}

/* The two controls: a frame deeper than the wipe, and a secret in the frame that calls the wipe. */
static void leak_below_the_wipe(exchange *leaked)
{
    fill_a_deep_frame(leaked->seed[0]);
    wipe_stack();
}

static void leak_above_the_wipe(exchange *leaked)
{
    volatile uint8_t local = leaked->seed[0];
    wipe_stack();
    (void)local;
}

void check_leaky_depth(backend cpu)
{
    static const operation leak = {"a leak", leak_below_the_wipe};
    check_on_every_set(&leak, cpu);
}

void check_leaky_residue(backend cpu)
{
    static const operation leak = {"a leak", leak_above_the_wipe};
    check_on_every_set(&leak, cpu);
}
