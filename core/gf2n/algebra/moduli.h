/* Finding a modulus. It is primitive if its x generates the multiplicative group. */
#ifndef GF2N_ALGEBRA_MODULI_H
#define GF2N_ALGEBRA_MODULI_H

#include "gf2n/field/extension.h"

typedef enum {
    SEARCH_SPARSE,
    SEARCH_SMALLEST,
    SEARCH_RANDOM,
} search_kind;

/*
 * Sets found->tail, given the rest of `found`, and leaves it in `ring`, which is NULL for a length
 * of 1. The order of the candidates is a promise to users, which docs/field-reference.md states.
 */
bool gf2n_search_modulus_vartime(task *work, gf2n_field *ring, modulus *found, search_kind kind,
                                 uint64_t seed);

/* The Conway polynomial over GF(2), without its x^degree. NULL if the table has none. */
const uint64_t *gf2n_conway_tail(size_t degree);

/*
 * The least primitive modulus over found->base, as a packed number. As for any other search, it
 * sets found->tail and leaves it in `ring`, which may be NULL for a length of 1.
 */
bool gf2n_search_primitive_vartime(task *work, gf2n_field *ring, modulus *found);

#endif
