#include "base/cpu.h"

#include <stdbool.h>

/* Named for the word of the report that they lie in. */
enum {
    LEAF1_PCLMUL = 1 << 1,
    LEAF1_OSXSAVE = 1 << 27,
    LEAF1_AVX = 1 << 28,
    EBX7_BMI1 = 1 << 3,
    EBX7_AVX2 = 1 << 5,
    EBX7_BMI2 = 1 << 8,
    EBX7_AVX512_F = 1 << 16,
    ECX7_AVX512_VBMI = 1 << 1,
    ECX7_GFNI = 1 << 8,
    ECX7_VPCLMUL = 1 << 10,
    EDX7_SERIALIZE = 1 << 14,
    LEAF0_INTEL = 0x756e6547, /* "Genu" */
    XCR0_YMM = 0x06,
    XCR0_ZMM = 0xe6, /* needed at any width, for the masks and the upper 16 registers */
    HWCAP_BIT_ASIMD = 1 << 1,
    HWCAP_BIT_PMULL = 1 << 4,
    HWCAP_BIT_SHA3 = 1 << 17,
    HWCAP_BIT_DIT = 1 << 24,
};
#define EBX7_AVX512_F_BW_VL (1U << 16 | 1U << 30 | 1U << 31)

static bool has_all(unsigned long bits, unsigned long wanted)
{
    return (bits & wanted) == wanted;
}

unsigned cpu_features_of_x86(x86_report report)
{
    if (!has_all(report.leaf1_ecx, LEAF1_OSXSAVE | LEAF1_AVX | LEAF1_PCLMUL) ||
        !has_all(report.leaf7_ebx, EBX7_AVX2 | EBX7_BMI1 | EBX7_BMI2) ||
        !has_all(report.xcr0, XCR0_YMM))
        return 0;

    unsigned features = CPU_AVX2;
    if (has_all(report.leaf7_ebx, EBX7_AVX512_F_BW_VL) && has_all(report.xcr0, XCR0_ZMM))
        features |= CPU_AVX512;
    if ((features & CPU_AVX512) && has_all(report.leaf7_ecx, ECX7_AVX512_VBMI))
        features |= CPU_ZMM;
    if (has_all(report.leaf7_ecx, ECX7_VPCLMUL))
        features |= CPU_VPCLMUL;
    if (has_all(report.leaf7_ecx, ECX7_GFNI))
        features |= CPU_GFNI;
    if (report.leaf0_ebx == LEAF0_INTEL && has_all(report.leaf7_edx, EDX7_SERIALIZE))
        features |= CPU_GOLDEN_COVE;
    return features;
}

cpu_registers cpu_registers_of_x86(x86_report report)
{
    if (!has_all(report.leaf1_ecx, LEAF1_OSXSAVE | LEAF1_AVX) || !has_all(report.xcr0, XCR0_YMM))
        return CPU_REGISTERS_BASELINE;
    return has_all(report.leaf7_ebx, EBX7_AVX512_F) && has_all(report.xcr0, XCR0_ZMM)
               ? CPU_REGISTERS_AVX512
               : CPU_REGISTERS_AVX;
}

unsigned cpu_features_of_arm(unsigned long hwcap)
{
    unsigned features = has_all(hwcap, HWCAP_BIT_DIT) ? CPU_DIT : 0;
    if (has_all(hwcap, HWCAP_BIT_ASIMD | HWCAP_BIT_PMULL))
        features |= has_all(hwcap, HWCAP_BIT_SHA3) ? CPU_NEON | CPU_SHA3 : CPU_NEON;
    return features;
}

#if defined(CPU_IS_X86)
#include <cpuid.h>

static x86_report ask_x86(void)
{
    x86_report report = {0};
    unsigned eax, ebx, ecx, edx;
    (void)__get_cpuid(0, &eax, &report.leaf0_ebx, &ecx, &edx);
    (void)__get_cpuid(1, &eax, &ebx, &report.leaf1_ecx, &edx);
    (void)__get_cpuid_count(7, 0, &eax, &report.leaf7_ebx, &report.leaf7_ecx, &report.leaf7_edx);
    if (has_all(report.leaf1_ecx, LEAF1_OSXSAVE)) /* or else the instruction faults */
        __asm__ volatile("xgetbv" : "=a"(report.xcr0), "=d"(edx) : "c"(0));
    return report;
}

cpu_info cpu_detect(void)
{
    const x86_report report = ask_x86();
    return (cpu_info){cpu_features_of_x86(report), cpu_registers_of_x86(report)};
}

#elif defined(CPU_IS_ARM) && defined(__linux__)
#include <sys/auxv.h>

cpu_info cpu_detect(void)
{
    return (cpu_info){.features = cpu_features_of_arm(getauxval(AT_HWCAP))};
}

#elif defined(CPU_IS_ARM) && defined(__FreeBSD__)
#include <sys/auxv.h>

cpu_info cpu_detect(void)
{
    unsigned long hwcap = 0;
    (void)elf_aux_info(AT_HWCAP, &hwcap, sizeof hwcap);
    return (cpu_info){.features = cpu_features_of_arm(hwcap)};
}

#elif defined(CPU_IS_ARM) && defined(__APPLE__)
#include <sys/sysctl.h>

static unsigned feature_if(const char *name, unsigned feature)
{
    int present = 0;
    size_t size = sizeof present;
    return sysctlbyname(name, &present, &size, NULL, 0) == 0 && present ? feature : 0;
}

/* All of Apple's CPUs have NEON and PMULL. */
cpu_info cpu_detect(void)
{
    return (cpu_info){.features = CPU_NEON | feature_if("hw.optional.armv8_2_sha3", CPU_SHA3) |
                                  feature_if("hw.optional.arm.FEAT_DIT", CPU_DIT)};
}

#else

cpu_info cpu_detect(void)
{
    return (cpu_info){0};
}

#endif
