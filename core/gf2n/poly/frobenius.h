/* The map a ↦ a^q modulo a polynomial, where q is the size of the field. */
#ifndef GF2N_POLY_FROBENIUS_H
#define GF2N_POLY_FROBENIUS_H

#include "gf2n/poly/division.h"

/* {0} may be set or freed. */
typedef struct {
    divisor modulus;
    poly *powers; /* of x^q, from the 0th to the `block`th; NULL until they would pay */
    size_t block;
    uint64_t spent_on_squares; /* which decides when to store them */
    uint64_t paid;
} frobenius_map;

/* `f` is monic and not constant. If the map has a modulus already, `f` divides that. */
void gf2n_frobenius_set_vartime(poly_ring *ring, frobenius_map *map, const poly *f);
void gf2n_frobenius_free(poly_ring *ring, frobenius_map *map);

/* `a` is reduced, and has no leading zeros. It pays for the work. */
void gf2n_frobenius_apply_vartime(poly_ring *ring, frobenius_map *map, poly *a);

#endif
