add_library(hqc_core STATIC)
target_include_directories(hqc_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
hqc_target_sources(hqc_core
    base/backend.c base/cpu.c base/wipe.c
    keccak/permutation.c keccak/sponge.c
    keccak/permutation_avx2.c keccak/permutation_avx512.c keccak/permutation_sha3.c
    gf2x/kernels.c gf2x/multiplier.c gf2x/plan.c gf2x/planner.c gf2x/product.c gf2x/ring.c
    gf2x/leaves_portable.c gf2x/leaves_avx2.c gf2x/leaves_avx512.c gf2x/leaves_neon.c
    gf2x/leaves_vpclmul.c gf2x/leaves_vpclmul_avx512.c
    gf2x/linear_portable.c gf2x/linear_avx2.c gf2x/linear_avx512.c gf2x/linear_neon.c
    gf2n/gf256.c
    hqc/hash.c hqc/kem.c hqc/key.c hqc/params.c hqc/pke.c hqc/reed_muller.c hqc/reed_solomon.c
    hqc/sample.c hqc/scheme.c
    hqc/kernels.c hqc/kernels_portable.c hqc/kernels_avx2.c hqc/kernels_avx512.c
    hqc/kernels_gfni.c hqc/kernels_gfni_avx512.c hqc/kernels_neon.c)

add_subdirectory(gf2n)
