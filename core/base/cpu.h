/* What the CPU and the operating system together can run. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <stdint.h>

#if defined(__x86_64__) && !defined(__ILP32__)
#define CPU_IS_X86
#elif defined(__AARCH64EL__) && !defined(__ILP32__)
#define CPU_IS_ARM
#endif

/* Each of x86's implies CPU_AVX2. A file named for a feature needs just that feature. */
enum {
    CPU_AVX2 = 1 << 0,   /* with PCLMULQDQ, BMI1 and BMI2 */
    CPU_AVX512 = 1 << 1, /* F, VL and BW */
    CPU_VPCLMUL = 1 << 2,
    CPU_GFNI = 1 << 3,
    CPU_ZMM = 1 << 4,  /* CPU_AVX512 with VBMI, in vectors of 512 bits */
    CPU_NEON = 1 << 5, /* with PMULL */
    CPU_SHA3 = 1 << 6,
    CPU_DIT = 1 << 7, /* see base/dit.h */
    /*
     * Intel's cores from Alder Lake and Sapphire Rapids on, known by SERIALIZE. This enables no
     * instruction: it only tells which Keccak is fastest.
     */
    CPU_GOLDEN_COVE = 1 << 8,
};

/* The vector registers that a program can have written, with or without the features above. */
typedef enum {
    CPU_REGISTERS_BASELINE, /* those that every CPU of the architecture has */
    CPU_REGISTERS_AVX,
    CPU_REGISTERS_AVX512,
} cpu_registers;

typedef struct {
    unsigned features;
    cpu_registers registers;
} cpu_info;

/* Asks the CPU each time, which takes microseconds in a virtual machine: keep the answer. */
cpu_info cpu_detect(void);

static inline unsigned cpu_features(void)
{
    return cpu_detect().features;
}

/* The rest turns what a CPU reports into our features, so any CPU can be tested on any other. */

typedef struct {
    uint32_t leaf1_ecx, leaf7_ebx, leaf7_ecx; /* of CPUID; zero for a leaf that the CPU lacks */
    uint32_t xcr0;                            /* the registers that the operating system saves */
    uint32_t leaf7_edx;
    uint32_t leaf0_ebx; /* the first four letters of the vendor's name */
} x86_report;

unsigned cpu_features_of_x86(x86_report report);
cpu_registers cpu_registers_of_x86(x86_report report);

/* `hwcap` is AT_HWCAP, from the auxiliary vector. */
unsigned cpu_features_of_arm(unsigned long hwcap);

#endif
