#include "keccak/permutation.h"

#include "keccak/impl/scalar.h"

const uint64_t keccak_round_constants[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

const keccak_kernels keccak_portable = {.permute = scalar_permute};

/* Each CPU takes what was timed fastest on its kind; docs/performance.md has the figures. */
const keccak_kernels *keccak_kernels_for(backend cpu)
{
#ifdef CPU_IS_X86
    if ((cpu.features & CPU_ZMM) && (cpu.features & CPU_GOLDEN_COVE))
        return &keccak_zmm;
    if (cpu.features & CPU_AVX512)
        return &keccak_avx512;
    if (cpu.features & CPU_AVX2)
        return cpu.features & CPU_GOLDEN_COVE ? &keccak_bmi : &keccak_avx2;
#elif defined(CPU_IS_ARM)
    if (cpu.features & CPU_SHA3)
        return &keccak_sha3;
#endif
    (void)cpu;
    return &keccak_portable;
}
