/*
 * How deep each operation on secrets reaches, against the depth that is wiped after it. This file
 * stands in for the library's two wipes: each measures the painted stack, and paints again as much
 * as it would wipe. The last in a step is the outermost, and answers for all that the others left.
 */
#include "fields.h"
#include "gf2n/support/wipe.h"
#include "own_stack.h"
#include "support.h"

enum {
    STACK_BYTES = 96 * 1024,
    PAINT = 0xa5,
    OWN_FRAME_BYTES = 128, /* what a stand-in leaves alone below its frame's address */
};

static _Alignas(CACHE_LINE) uint8_t stack[STACK_BYTES];

static struct {
    wipe_depth depth;
    size_t used;
    char by[120];
} deepest[] = {{.depth = WIPE_LEAF},
               {.depth = WIPE_SHORT},
               {.depth = WIPE_LANES},
               {.depth = WIPE_FIELD},
               {.depth = WIPE_LONG}};

static size_t reached[COUNT_OF(deepest)]; /* by the latest wipe */

/* It calls nothing, so that it does not write to the stack that it measures. */
static ALWAYS_INLINE void measure(uintptr_t top, size_t scratch_bytes, wipe_depth depth)
{
    volatile uint64_t *word = (volatile uint64_t *)stack;
    if (top - (uintptr_t)stack >= sizeof stack)
        return;
    while (*word == PAINT * UINT64_C(0x0101010101010101))
        word++;
    const uintptr_t frames = top - scratch_bytes;
    const size_t used = (uintptr_t)word < frames ? frames - (uintptr_t)word : 1;
    for (; (uintptr_t)word < top - OWN_FRAME_BYTES; word++) {
        if (top - (uintptr_t)word <= scratch_bytes + depth)
            *word = PAINT * UINT64_C(0x0101010101010101);
    }
    for (size_t i = 0; i < COUNT_OF(deepest); i++)
        reached[i] = deepest[i].depth == depth ? used : 0;
}

NEVER_INLINE NO_CANARY void gf2n_wipe_frames(size_t scratch_bytes, wipe_depth depth)
{
    measure((uintptr_t)__builtin_frame_address(0), scratch_bytes, depth);
}

NEVER_INLINE NO_CANARY void gf2n_wipe_leaf(void)
{
    measure((uintptr_t)__builtin_frame_address(0), 0, WIPE_LEAF);
}

static void run_on_painted_stack(const char *subject, const field_step *step)
{
    step->draw();
    memset(stack, PAINT, sizeof stack);
    memset(reached, 0, sizeof reached);
    run_on_stack(stack, sizeof stack, step->run);

    for (size_t i = 0; i < COUNT_OF(deepest); i++) {
        if (reached[i] > deepest[i].used) {
            deepest[i].used = reached[i];
            snprintf(deepest[i].by, sizeof deepest[i].by, "%s in %s", step->name, subject);
        }
    }
}

static void every_operation_stays_within_its_depth(void **state)
{
    backend cpu;
    (void)state;
    assert_int_equal(backend_select(&cpu, current_backend()), BACKEND_OK);
    try_every_field_step(cpu, run_on_painted_stack);
    for (size_t i = 0; i < COUNT_OF(deepest); i++)
        print_message("%d of %d bytes: %s\n", (int)deepest[i].used, (int)deepest[i].depth,
                      deepest[i].by);
    for (size_t i = 0; i < COUNT_OF(deepest); i++)
        assert_in_range(deepest[i].used, 1, deepest[i].depth);
}

static WIPED void fill_a_frame(void)
{
    uint8_t frame[WIPE_SHORT + 2 * CACHE_LINE] = {0};
    KEEP_IN_FRAME(frame);
}

static void outgrow_a_depth(void)
{
    CALL_AND_WIPE((backend){0}, WIPE_SHORT, 0, fill_a_frame());
}

static void a_frame_that_is_too_deep_shows(void **state)
{
    (void)state;
    run_on_painted_stack("the control",
                         &(field_step){"a deep frame", fill_a_frame, outgrow_a_depth});
    assert_true(reached[1] > WIPE_SHORT);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_stays_within_its_depth),
        cmocka_unit_test(a_frame_that_is_too_deep_shows),
    };
    return HAS_RELEASE_FRAMES ? run_on_backends(argc, argv, tests, COUNT_OF(tests)) : EXIT_SKIPPED;
}
