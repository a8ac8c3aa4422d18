#include "gf2n/kernels.h"

const word_kernels *word_kernels_for(backend cpu)
{
#ifdef __x86_64__
    if (cpu.features & CPU_AVX2)
        return &word_kernels_avx2;
#endif
    (void)cpu;
    return &word_kernels_portable;
}

const lane_kernels *lane_kernels_for(backend cpu)
{
#ifdef __x86_64__
    if (cpu.features & CPU_AVX2)
        return &lane_kernels_avx2;
#endif
    (void)cpu;
    return &lane_kernels_portable;
}
