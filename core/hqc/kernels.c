#include "hqc/kernels.h"

const hqc_kernels *hqc_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX512)
        return cpu.features & CPU_GFNI ? &hqc_kernels_gfni_avx512 : &hqc_kernels_avx512;
    if (cpu.features & CPU_AVX2)
        return cpu.features & CPU_GFNI ? &hqc_kernels_gfni : &hqc_kernels_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        return &hqc_kernels_neon;
#endif
    (void)cpu;
    return &hqc_kernels_portable;
}
