/* musl and Windows have no makecontext, so it serves only the rarer CPUs. */
#define _DEFAULT_SOURCE

#include "own_stack.h"

/* clang-format off */
#if defined(__x86_64__)

/* The old stack pointer waits above the 32 bytes that Windows lets a callee use. */
void run_on_stack(void *stack, size_t size, void (*run)(void))
{
    char *top = (char *)stack + size - 48;
    __asm__ volatile("lea -128(%%rsp), %%rsp\n"
                     "push %%rbp\n"
                     "mov %%rsp, 32(%%rdx)\n"
                     "mov %%rdx, %%rsp\n"
                     ".irp r, ebx, ebp, esi, edi, r12d, r13d, r14d, r15d\n"
                     "xor %%\\r, %%\\r\n"
                     ".endr\n"
                     ".irp i, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "pxor %%xmm\\i, %%xmm\\i\n"
                     ".endr\n"
                     "call *%%rax\n"
                     "xor %%eax, %%eax\n"
                     "xchg %%rax, 32(%%rsp)\n"
                     "mov %%rax, %%rsp\n"
                     "pop %%rbp\n"
                     "lea 128(%%rsp), %%rsp"
                     : "+d"(top), "+a"(run)
                     :
                     : "rbx", "rcx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",
                       "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "cc", "memory");
}

#elif defined(__aarch64__)

void run_on_stack(void *stack, size_t size, void (*run)(void))
{
    register char *top __asm__("x0") = (char *)stack + size - 16;
    register void (*target)(void) __asm__("x1") = run;
    __asm__ volatile("mov x2, sp\n"
                     "stp x2, x29, [x0]\n"
                     "mov sp, x0\n"
                     ".irp i, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29\n"
                     "mov x\\i, #0\n"
                     ".endr\n"
                     ".irp i, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "movi d\\i, #0\n"
                     ".endr\n"
                     "blr x1\n"
                     "ldp x2, x29, [sp]\n"
                     "stp xzr, xzr, [sp]\n"
                     "mov sp, x2"
                     : "+r"(top), "+r"(target)
                     :
                     : "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30",
                       "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "cc", "memory");
}
/* clang-format on */

#else
#include <stdbool.h>
#include <ucontext.h>

#include "require.h"

void run_on_stack(void *stack, size_t size, void (*run)(void))
{
    static ucontext_t blank, callee, caller;
    static bool has_blank;
    if (!has_blank)
        REQUIRE(getcontext(&blank) == 0, "getcontext failed");
    has_blank = true;
    callee = blank;
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, run, 0);
    REQUIRE(swapcontext(&caller, &callee) == 0, "swapcontext failed");
}

#endif
