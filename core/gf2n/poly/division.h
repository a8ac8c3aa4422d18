/* Quotients and remainders, and arithmetic modulo a polynomial. */
#ifndef GF2N_POLY_DIVISION_H
#define GF2N_POLY_DIVISION_H

#include "gf2n/poly/ring.h"

/* A monic polynomial that is ready to divide by. {0} may be set or freed. */
typedef struct {
    poly f;
    poly reciprocal; /* the top terms of 1/f; each pass gives as many terms of a quotient */
} divisor;

/* Copies `f`. A quotient of up to `quotient_length` terms will take one pass. */
void gf2n_divisor_set(poly_ring *ring, divisor *d, const poly *f, size_t quotient_length);
void gf2n_divisor_free(poly_ring *ring, divisor *d);

/*
 * a ← a mod f, no longer than f's degree. `quotient` is NULL or another polynomial. This and the
 * function above are constant time, unless the ring is packed.
 */
void gf2n_divisor_reduce(poly_ring *ring, const divisor *d, poly *quotient, poly *a);

/* From here on, operands and results have no leading zeros. */

void gf2n_divisor_mul_vartime(poly_ring *ring, const divisor *d, poly *out, const poly *a,
                              const poly *b);
void gf2n_divisor_sqr_vartime(poly_ring *ring, const divisor *d, poly *out, const poly *a);

/* a ← a mod b, for any b but zero. `quotient` is NULL or a third polynomial. */
void gf2n_ring_divide_vartime(poly_ring *ring, poly *quotient, poly *a, const poly *b);

/* Pays for such a division. */
bool gf2n_ring_pay_division(poly_ring *ring, const poly *a, const poly *b);

/* a ← a div b, for which it pays. */
void gf2n_ring_quotient_vartime(poly_ring *ring, poly *a, const poly *b);

/* Greatest common divisors (gcd.c) */

/* Monic, or zero. The second pays for it. */
void gf2n_ring_gcd_vartime(poly_ring *ring, poly *out, const poly *a, const poly *b);
void gf2n_ring_paid_gcd_vartime(poly_ring *ring, poly *out, const poly *a, const poly *b);

/* out[0] is the gcd, which is out[1]·a + out[2]·b. */
void gf2n_ring_xgcd_vartime(poly_ring *ring, poly out[3], const poly *a, const poly *b);

/* The same three, where Euclid's algorithm first has a remainder of less than that degree. */
void gf2n_ring_euclid_vartime(poly_ring *ring, poly out[3], const poly *a, const poly *b,
                              size_t degree);

#endif
