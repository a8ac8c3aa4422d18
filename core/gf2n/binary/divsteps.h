/* Greatest common divisors in GF(2)[x], with a modulus f = x^n + tail that has a constant term. */
#ifndef GF2N_BINARY_DIVSTEPS_H
#define GF2N_BINARY_DIVSTEPS_H

#include "gf2n/binary/kernels.h"

uint64_t gf2n_binary_gcd_price(size_t n);

/* Whether a, of lower degree, is coprime to f. */
bool gf2n_binary_coprime_vartime(backend cpu, size_t n, const uint64_t *tail, const uint64_t *a,
                                 uint64_t *scratch);

/*
 * Leaves x^(2n−2)/a modulo f, or zero for zero, in the first 2·words_for(n) words of `scratch`. It
 * is not yet reduced. The time depends on n alone.
 */
void gf2n_binary_scaled_inverse(backend cpu, size_t n, const uint64_t *tail, const uint64_t *a,
                                uint64_t *scratch);
size_t gf2n_binary_inverse_scratch_words(size_t n);

#endif
