#include "gf2x/kernels.h"

static const gf2x_tuning portable_tuning = {.word_product_cost = 250, .linear_cost = 350};

#ifdef CPU_IS_X86
static const gf2x_tuning pclmul_tuning = {.word_product_cost = 25, .linear_cost = 100};
static const gf2x_tuning vpclmul_tuning = {.word_product_cost = 14, .linear_cost = 100};
#endif

gf2x_kernels gf2x_kernels_for(backend cpu)
{
    gf2x_kernels kernels = {&gf2x_linear_portable, gf2x_leaves_portable, &portable_tuning};
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        kernels = (gf2x_kernels){&gf2x_linear_avx2, gf2x_leaves_avx2, &pclmul_tuning};
    if (cpu.features & CPU_VPCLMUL)
        kernels = (gf2x_kernels){kernels.linear, gf2x_leaves_vpclmul, &vpclmul_tuning};
#endif
    (void)cpu;
    return kernels;
}
