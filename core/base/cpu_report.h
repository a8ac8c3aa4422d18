/* From what a CPU reports to our features. These are pure, so any CPU can be tested on any other.
 */
#ifndef BASE_CPU_REPORT_H
#define BASE_CPU_REPORT_H

#include <stdint.h>

typedef struct {
    uint32_t leaf1_ecx, leaf7_ebx, leaf7_ecx; /* of CPUID; zero for a leaf that the CPU lacks */
    uint32_t xcr0;                            /* the registers that the operating system saves */
} x86_report;

unsigned cpu_features_of_x86(x86_report report);

/* `hwcap` is AT_HWCAP, from the auxiliary vector. */
unsigned cpu_features_of_arm(unsigned long hwcap);

#endif
