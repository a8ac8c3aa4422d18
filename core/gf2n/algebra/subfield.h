/* A field of q^d elements as an extension of its subfield K of q = 2^w. */
#ifndef GF2N_ALGEBRA_SUBFIELD_H
#define GF2N_ALGEBRA_SUBFIELD_H

#include "gf2n/field/field.h"

/* A matrix is kept only up to MAX_MATRIX_DEGREE, so only for fewer than 2^11 conjugates. */
#define FROBENIUS_LEVELS 11
_Static_assert(MAX_MATRIX_DEGREE <= 1 << FROBENIUS_LEVELS, "every level must have its place");

/* A matrix that is left out has no words. */
struct gf2n_subfield {
    const gf2n_field *field, *k;
    size_t length; /* d */

    /*
     * `embed` sends K into the field, and `project` is a K-linear map that sends it back. Both are
     * left out if an element is d elements of K end to end, and K is the lowest of those. GF(2)
     * never needs `embed`.
     */
    bit_matrix embed, project;
    bit_matrix frobenius[FROBENIUS_LEVELS]; /* level j is a ↦ a^(q^(2^j)) */
    bit_matrix trace;
};

/* `out` must not overlap `a`. */
void gf2n_subfield_project(const gf2n_subfield *s, uint64_t *out, const uint64_t *a);

#endif
