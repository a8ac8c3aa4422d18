#include "base/cpu.h"

#include <stdbool.h>

#if defined(CPU_IS_X86)
#include <cpuid.h>

/* Bits of XCR0: the registers that the operating system saves. */
enum {
    SAVES_YMM = 0x06,
    SAVES_ZMM = 0xe6,
};

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static unsigned saved_registers(void)
{
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

unsigned cpu_features(void)
{
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_PCLMUL))
        return 0;
    const unsigned saved = saved_registers();
    if (!has_all(saved, SAVES_YMM) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return 0;

    unsigned features = CPU_AVX2;
    if (has_all(saved, SAVES_ZMM) && has_all(ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512BW))
        features |= CPU_AVX512;
    if (has_all(ecx, bit_VPCLMULQDQ))
        features |= CPU_VPCLMUL;
    if (has_all(ecx, bit_GFNI))
        features |= CPU_GFNI;
    return features;
}

#else

unsigned cpu_features(void)
{
    return 0;
}

#endif
