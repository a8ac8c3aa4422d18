#include "gf2x/kernels.h"

/* HQC's three lengths, in bytes. The plans are the winners of `./run tune` on Zen 3. */
enum {
    BYTES_128 = 2209,
    BYTES_192 = 4482,
    BYTES_256 = 7205
};

static const gf2x_tuning portable_tuning = {
    .word_product_cost = 440,
    .linear_cost = 400,
    .plans =
        {
            {BYTES_128, {4, 3, {GF2X_TOOM4_BYTE, GF2X_TOOM3_BYTE, GF2X_TOOM3_BYTE}}},
            {BYTES_192, {6, 3, {GF2X_TOOM4_BYTE, GF2X_TOOM4_BYTE, GF2X_TOOM3_BYTE}}},
            {BYTES_256, {8, 3, {GF2X_TOOM4_HALF, GF2X_TOOM4_BYTE, GF2X_TOOM4_HALF}}},
        },
};

#ifdef CPU_IS_X86
static const gf2x_tuning pclmul_tuning = {
    .word_product_cost = 23,
    .linear_cost = 100,
    .plans =
        {
            {BYTES_128, {12, 2, {GF2X_TOOM4_HALF, GF2X_TOOM3_BYTE}}},
            {BYTES_192, {24, 2, {GF2X_TOOM4_HALF, GF2X_TOOM3_HALF}}},
            {BYTES_256, {8, 3, {GF2X_TOOM4_BYTE, GF2X_TOOM4_HALF, GF2X_TOOM4_HALF}}},
        },
};
static const gf2x_tuning vpclmul_tuning = {
    .word_product_cost = 13,
    .linear_cost = 100,
    .plans =
        {
            {BYTES_128, {16, 2, {GF2X_TOOM3_WORD, GF2X_TOOM3_HALF}}},
            {BYTES_192, {24, 2, {GF2X_TOOM4_HALF, GF2X_TOOM3_HALF}}},
            {BYTES_256, {32, 2, {GF2X_TOOM4_WORD, GF2X_TOOM4_WORD}}},
        },
};
#elif defined(CPU_IS_ARM)
/* Not timed: llvm-mca's estimates for Neoverse V1. Those for N1 are twice both. */
static const gf2x_tuning neon_tuning = {.word_product_cost = 14, .linear_cost = 120};
#endif

gf2x_kernels gf2x_kernels_for(backend cpu)
{
    gf2x_kernels kernels = {&gf2x_linear_portable, gf2x_leaves_portable, &portable_tuning};
#ifdef CPU_IS_X86
    if (cpu.features & CPU_AVX2)
        kernels = (gf2x_kernels){&gf2x_linear_avx2, gf2x_leaves_avx2, &pclmul_tuning};
    if (cpu.features & CPU_VPCLMUL)
        kernels = (gf2x_kernels){kernels.linear, gf2x_leaves_vpclmul, &vpclmul_tuning};
    if (cpu.features & CPU_AVX512) {
        kernels.linear = &gf2x_linear_avx512;
        kernels.leaves =
            cpu.features & CPU_VPCLMUL ? gf2x_leaves_vpclmul_avx512 : gf2x_leaves_avx512;
    }
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_NEON)
        kernels = (gf2x_kernels){&gf2x_linear_neon, gf2x_leaves_neon, &neon_tuning};
#endif
    (void)cpu;
    return kernels;
}
