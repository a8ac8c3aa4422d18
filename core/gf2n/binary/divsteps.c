/*
 * Euclid's algorithm in constant time, by the division steps of Bernstein and Yang. With f odd
 * and δ the difference of the bounds on the two degrees, a step is
 *
 *     (δ, f, g) ← (1 − δ, g, (f + g)/x)      if δ > 0 and g is odd,
 *                 (1 + δ, f, (g + g₀·f)/x)   otherwise.
 *
 * Each lowers the sum of the bounds by one, so after 2n − 1 steps f is the gcd. The next 63 steps
 * depend on the lowest words alone, so they run in registers and are then applied as one matrix.
 * Nothing is divided by x: f and g move up through their buffers instead.
 */
#include "gf2n/binary/divsteps.h"

#include "base/bytes.h"
#include "gf2n/support/bits.h"

#define STEPS_PER_BATCH 63

/* Even, for the kernel, and with room for the last batch. */
static size_t buffer_words(size_t bits)
{
    return round_up(words_for(bits + 64), 2);
}

size_t gf2n_binary_inverse_scratch_words(size_t n)
{
    return 3 * buffer_words(2 * n) + 2 * buffer_words(3 * n);
}

uint64_t gf2n_binary_gcd_price(size_t n)
{
    const uint64_t words = words_for(n);
    return 4 * n + 7 * words * words + 40;
}

/*
 * Leaves x^(2n−1) times the gcd at the start of `scratch`. If `cofactors` is not NULL, it has
 * two buffers, and the first receives the v for which v·a is that multiple, modulo f.
 */
static void run_steps(const gf2n_binary_kernels *kernels, size_t n, const uint64_t *tail,
                      const uint64_t *a, uint64_t *cofactors, uint64_t *scratch)
{
    uint64_t *f = scratch, *g = f + buffer_words(3 * n), transition[4], minus_delta = UINT64_MAX;

    words_clear(f, 2 * buffer_words(3 * n));
    words_copy(f, tail, words_for(n));
    bit_flip(f, n);
    words_copy(g, a, words_for(n));
    for (size_t done = 0; done < 2 * n - 1; done += STEPS_PER_BATCH) {
        const size_t steps = min_size(STEPS_PER_BATCH, 2 * n - 1 - done), first = done >> 7 << 1;
        minus_delta = kernels->divsteps(transition, minus_delta, bits_peek(f, done, 64),
                                        bits_peek(g, done, 64), steps);
        kernels->apply_transition(f + first, g + first, transition, buffer_words(done + n) - first);
        if (cofactors != NULL)
            kernels->apply_transition(cofactors, cofactors + buffer_words(2 * n), transition,
                                      buffer_words(done));
    }
}

bool gf2n_binary_coprime_vartime(backend cpu, size_t n, const uint64_t *tail, const uint64_t *a,
                                 uint64_t *scratch)
{
    run_steps(binary_kernels_for(cpu), n, tail, a, NULL, scratch);
    return gf2n_bits_length_vartime(scratch, buffer_words(3 * n)) == 2 * n;
}

void gf2n_binary_scaled_inverse(backend cpu, size_t n, const uint64_t *tail, const uint64_t *a,
                                uint64_t *scratch)
{
    const size_t length = buffer_words(2 * n);
    uint64_t *wide = scratch, *cofactors = wide + length;

    words_clear(wide, 3 * length);
    cofactors[length] = 1;
    run_steps(binary_kernels_for(cpu), n, tail, a, cofactors, cofactors + 2 * length);
    /* v is a multiple of x, and v/x is short enough to reduce like a product. */
    gf2n_bits_add(wide, 0, cofactors, 1, 2 * n - 1);
}
