/* What Windows's calling convention changes: the registers that survive a call, and alignment. */
#include "../../ct/fields.h"
#include "base/wipe.h"
#include "exchange.h"
#include "on_backend.h"
#include "own_stack.h"

enum {
    XMM_AT = 160, /* in what XSAVE writes */
    WIDER_AT = 576,
    AREA_BYTES = 4096,
    RUNS = 4, /* since two operands of a tiny field may be equal */
};

static const uint64_t mark[2] = {0x5ec2e75ec2e75ec2, 0x0123456789abcdef};

/* All vector and mask registers after a call, which found the mark in xmm6 to xmm15. */
static NEVER_INLINE const uint8_t *registers_after(void (*run)(void))
{
    static _Alignas(64) uint8_t area[AREA_BYTES];
    memset(area, 0, sizeof area);
    /* clang-format off */
    __asm__ volatile("mov %%rsp, %%rdi\n"
                     "and $-16, %%rsp\n"
                     "sub $32, %%rsp\n"
                     ".irp i, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "movdqu (%%rsi), %%xmm\\i\n"
                     ".endr\n"
                     "call *%%rax\n"
                     "mov %%rdi, %%rsp\n"
                     "mov $0xe6, %%eax\n"
                     "xor %%edx, %%edx\n"
                     "xsave (%%rbx)"
                     : "+a"(run)
                     : "S"(mark), "b"(area)
                     : "rcx", "rdx", "rdi", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3",
                       "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
                       "xmm13", "xmm14", "xmm15", "cc", "memory");
    /* clang-format on */
    memset(area, 0, XMM_AT);
    memset(area + XMM_AT + 16 * 16, 0, WIDER_AT - XMM_AT - 16 * 16);
    return area;
}

/* Whether the registers after the step vary with its secrets. */
static bool leaves_a_trace(const field_step *step)
{
    static uint8_t first[AREA_BYTES];
    bool varies = false;
    for (int run = 0; run < RUNS; run++) {
        step->draw();
        wipe_registers(cpu);
        const uint8_t *area = registers_after(step->run);
        for (size_t i = 6; i < 16; i++)
            assert_memory_equal(area + XMM_AT + 16 * i, mark, sizeof mark);
        if (run == 0)
            memcpy(first, area, sizeof first);
        varies |= memcmp(first, area, sizeof first) != 0;
    }
    return varies;
}

static void check_step(const char *subject, const field_step *step)
{
    if (leaves_a_trace(step))
        fail_msg("%s: %s leaves a trace in the registers", subject, step->name);
}

static exchange x;

static void draw(void)
{
    static uint64_t generator;
    exchange_draw(&x, &generator);
    exchange_keygen(&x);
    exchange_store(&x);
    exchange_encaps(&x);
}

/* clang-format off */
static void keygen(void) { exchange_keygen(&x); }
static void encaps(void) { exchange_encaps(&x); }
static void decaps(void) { exchange_decaps(&x); }
/* clang-format on */

static void leak(void)
{
    __asm__ volatile("movdqu %0, %%xmm3" : : "m"(x.seed) : "xmm3");
}

static void calls_keep_the_callers_registers_and_leave_no_secret(void **state)
{
    (void)state;
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++) {
        x = exchange_new(&hqc_parameter_sets[i], cpu);
        check_step(x.params->name, &(field_step){"key generation", draw, keygen});
        check_step(x.params->name, &(field_step){"encapsulation", draw, encaps});
        check_step(x.params->name, &(field_step){"decapsulation", draw, decaps});
        assert_true(leaves_a_trace(&(field_step){"the control", draw, leak}));
        exchange_free(&x);
    }
    try_every_field_step(cpu, check_step);
}

/* An aligned move of a vector would fault at some of these. */
static void run_at_every_alignment(const char *subject, const field_step *step)
{
    static _Alignas(64) uint8_t stack[128 * 1024];
    (void)subject;
    for (size_t short_by = 0; short_by < 64; short_by += 16) {
        step->draw();
        run_on_stack(stack, sizeof stack - short_by, step->run);
    }
}

static void exchange_and_compare(void)
{
    draw();
    decaps();
    assert_memory_equal(x.sent, x.received, sizeof x.sent);
}

static void the_stack_needs_only_16_bytes_of_alignment(void **state)
{
    (void)state;
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++) {
        x = exchange_new(&hqc_parameter_sets[i], cpu);
        run_at_every_alignment(x.params->name, &(field_step){"all", draw, exchange_and_compare});
        exchange_free(&x);
    }
    try_every_field_step(cpu, run_at_every_alignment);
}

int main(int argc, char **argv)
{
    choose_backend(argc, argv);
    if (cpu.registers == CPU_REGISTERS_BASELINE)
        return EXIT_SKIPPED; /* such a CPU may lack XSAVE */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_keep_the_callers_registers_and_leave_no_secret),
        cmocka_unit_test(the_stack_needs_only_16_bytes_of_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
