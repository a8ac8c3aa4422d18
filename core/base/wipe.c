#include "base/wipe.h"

#include "base/compiler.h"

NEVER_INLINE void wipe_stack(void)
{
    unsigned char dead_frames[WIPED_STACK_BYTES];
    touch_pages(dead_frames, sizeof dead_frames);
    wipe(dead_frames, sizeof dead_frames);
}

/*
 * Each version of wipe_registers() clears the registers that a callee may change. The others hold
 * the caller's own values again once the operation has returned.
 */
/* clang-format off */
#if defined(CPU_IS_X86)

/*
 * A move of zero needs only AVX-512F, and is no 512-bit instruction, which may lower the clock.
 * Baseline code cannot list these registers as clobbered, but any call may change them.
 */
static ALWAYS_INLINE void wipe_avx512_registers(void)
{
    __asm__ volatile("vpxor %%xmm0, %%xmm0, %%xmm0\n"
                     ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                     "vmovq %%xmm0, %%xmm\\i\n"
                     ".endr\n"
                     ".irp i, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "kxorw %%k\\i, %%k\\i, %%k\\i\n"
                     ".endr"
                     : : : "xmm0");
}

/* Windows preserves rsi, rdi and the low 128 bits of registers 6 to 15 across a call. */
#ifdef _WIN32
#define XMM_NUMBERS "0, 1, 2, 3, 4, 5"
#define XMM_NAMES "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5"
#define GENERAL_HALVES "eax, ecx, edx, r8d, r9d, r10d, r11d"
#define GENERAL_NAMES "rax", "rcx", "rdx", "r8", "r9", "r10", "r11"
#else
#define XMM_NUMBERS "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"
#define XMM_NAMES "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", \
                  "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define GENERAL_HALVES "eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d"
#define GENERAL_NAMES "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"
#endif

/* It must make no call: clang would align the stack by pushing rax, which may hold a secret. */
#ifndef __clang__
__attribute__((noipa)) /* or gcc's callers could rely on the list of clobbers */
#endif
NEVER_INLINE void wipe_registers(backend cpu)
{
    if (cpu.registers == CPU_REGISTERS_AVX512)
        wipe_avx512_registers();
    if (cpu.registers != CPU_REGISTERS_BASELINE) /* all above the low 128 bits of registers 0-15 */
        __asm__ volatile("vzeroupper" : : : XMM_NAMES);
    __asm__ volatile(".irp i, " XMM_NUMBERS "\n"
                     "pxor %%xmm\\i, %%xmm\\i\n"
                     ".endr\n"
                     ".irp r, " GENERAL_HALVES "\n"
                     "xorl %%\\r, %%\\r\n"
                     ".endr"
                     : : : XMM_NAMES, GENERAL_NAMES, "cc", "memory");
}

#elif defined(__aarch64__)

/*
 * A write to a NEON register also clears the rest of the SVE register that holds it. A function
 * that uses v8-v15 restores their low halves, which clears their high halves.
 */
NEVER_INLINE void wipe_registers(backend cpu)
{
    (void)cpu;
    __asm__ volatile(".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, "
                     "27, 28, 29, 30, 31\n"
                     "movi v\\i\\().16b, #0\n"
                     ".endr\n"
                     ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17\n"
                     "mov x\\i, #0\n"
                     ".endr"
                     : : : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v16", "v17", "v18",
                     "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29",
                     "v30", "v31", "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9",
                     "x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17", "memory");
#if defined(__linux__) && !defined(__ANDROID__) /* other systems reserve x18 */
    __asm__ volatile("mov x18, #0" : : : "x18");
#endif
}

#else

/* Here the compiler clears the registers that it knows of, if it can: gcc from version 12. */
#if __GNUC__ >= 12 && !defined(__clang__) && \
    (defined(__i386__) || defined(__arm__) || defined(__s390x__))
__attribute__((zero_call_used_regs("all"), noipa))
#endif
void wipe_registers(backend cpu)
{
    (void)cpu;
    __asm__ volatile("" : : : "memory");
}

#endif
/* clang-format on */
