/* The x86 intrinsics. */
#ifndef SIMD_ARCH_X86_H
#define SIMD_ARCH_X86_H

#include <immintrin.h>

/*
 * Both give their vector back, and hide from the compiler what it holds. X86_IN_ORDER also has it
 * computed after those marked before it. MemorySanitizer cannot follow the assembly.
 */
#ifdef HQC_CT_MSAN
#define X86_BARRIER(value) (value)
#define X86_IN_ORDER(value) (value)
#else
#define X86_THROUGH_ASSEMBLY(value, qualifier) \
    __extension__({                            \
        __auto_type hidden = (value);          \
        __asm__ qualifier("" : "+x"(hidden));  \
        hidden;                                \
    })
#define X86_BARRIER(value) X86_THROUGH_ASSEMBLY(value, )
#define X86_IN_ORDER(value) X86_THROUGH_ASSEMBLY(value, volatile)
#endif

#endif
