#include "gf2n/kernels.h"

const word_kernels *word_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        return &word_kernels_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        return &word_kernels_neon;
#endif
    (void)cpu;
    return &word_kernels_portable;
}

const lane_kernels *lane_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        return cpu.features & CPU_GFNI ? &lane_kernels_gfni : &lane_kernels_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        return &lane_kernels_neon;
#endif
    (void)cpu;
    return &lane_kernels_portable;
}
