#include "hqc/kernels.h"

const hqc_kernels *hqc_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        return &hqc_kernels_avx2;
#endif
    (void)cpu;
    return &hqc_kernels_portable;
}
