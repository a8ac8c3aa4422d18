/* The shortest linear recurrence of a sequence, in constant time. */
#ifndef GF2N_POLY_RECURRENCE_H
#define GF2N_POLY_RECURRENCE_H

#include "gf2n/field/items.h"

/* The items that the search needs, for `count` terms and a recurrence of degree at most d. */
static inline size_t recurrence_items(size_t count, size_t d)
{
    return count + (d + 1) + (max_size(count, d) + d + 1);
}

/*
 * `memory` starts with the terms, last term first, and is zero beyond. Writes d + 1 coefficients,
 * as gf2n_poly_recurrence() describes them, and the degree.
 */
void gf2n_recurrence_find(const gf2n_field *k, void *out, size_t *degree, void *memory,
                          size_t count, size_t d);

#endif
