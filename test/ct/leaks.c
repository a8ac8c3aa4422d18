/* The controls: code that leaks on purpose. A check that passes the one meant for it is broken. */
#if defined(__x86_64__)
#include <emmintrin.h>
#endif

#include "base/compiler.h"
#include "check.h"
#include "secret.h"

/* Volatile, so that no compiler removes a leak. */
static volatile uint32_t sink, table[256], modulus = 17669;

static uint8_t secret_byte(void)
{
    uint8_t byte;
    draw_secret(&byte, sizeof byte);
    return byte;
}

static NEVER_INLINE void leak_by_branch(uint8_t secret)
{
    if (secret & 1)
        sink = modulus;
}

static NEVER_INLINE void leak_by_address(uint8_t secret)
{
    sink = table[secret];
}

/*
 * The second load overwrites the register of the first. By default Valgrind then drops the first
 * as dead code, though the CPU still brings its line into the cache.
 */
static NEVER_INLINE uint32_t leak_by_unused_load(uint8_t secret)
{
    __asm__ volatile("" : : "r"(table[secret])); /* into a register, and not Arm's zero register */
    return table[0];
}

static NEVER_INLINE void leak_by_division(uint8_t secret)
{
    sink = secret % modulus;
}

#if defined(__x86_64__)
static NEVER_INLINE void leak_by_vector_multiplication(uint8_t secret)
{
    static volatile __m128i product;
    product = _mm_mul_epu32(product, _mm_set1_epi32(secret));
}
#endif

void check_leaky_branch(backend cpu)
{
    (void)cpu;
    leak_by_branch(secret_byte());
}

void check_leaky_address(backend cpu)
{
    (void)cpu;
    leak_by_address(secret_byte());
}

void check_leaky_unused_load(backend cpu)
{
    (void)cpu;
    sink = leak_by_unused_load(secret_byte());
}

void check_leaky_instructions(backend cpu)
{
    (void)cpu;
    leak_by_division(secret_byte());
#if defined(__x86_64__)
    leak_by_vector_multiplication(secret_byte());
#endif
}
