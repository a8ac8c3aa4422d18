/*
 * Arm's data-independent timing. Only while PSTATE.DIT is set does Arm promise that an
 * instruction's time does not depend on its operands, so an operation on secrets runs between these
 * two calls. On other CPUs they do nothing.
 */
#ifndef BASE_DIT_H
#define BASE_DIT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/backend.h"
#include "base/compiler.h"

/* The register by its number, which assemblers accept without Armv8.4. */
#define DIT_REGISTER "s3_3_c4_c2_5"
#define DIT_BIT (UINT64_C(1) << 24)

/* Sets the bit if the CPU has it. True if that changed it. */
static ALWAYS_INLINE bool dit_set(backend cpu)
{
#ifdef CPU_IS_ARM
    if (cpu.features & CPU_DIT) {
        uint64_t before;
        __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
        if (before == 0)
            __asm__ volatile("msr " DIT_REGISTER ", %0" : : "r"(DIT_BIT) : "memory");
        return before == 0;
    }
#endif
    (void)cpu;
    return false;
}

/* Takes what dit_set() returned. */
static ALWAYS_INLINE void dit_restore(bool changed)
{
#ifdef CPU_IS_ARM
    if (changed)
        __asm__ volatile("msr " DIT_REGISTER ", xzr" : : : "memory");
#endif
    (void)changed;
}

#endif
