/* Splitting a monic polynomial into its irreducible factors. Each step is paid for in advance. */
#ifndef GF2N_POLY_SPLIT_H
#define GF2N_POLY_SPLIT_H

#include "gf2n/poly/division.h"

/* Monic irreducible factors, in no order. One may appear twice. {0} is empty. */
typedef struct {
    struct found_factor {
        poly factor;
        size_t multiplicity;
        const gf2n_field *field; /* for qsort(), which passes no context */
    } * entries;
    size_t count, capacity;
} found_factors;

/* Makes the factors arrays over the caller's field, distinct and rising (factors.c). */
bool gf2n_sort_factors_vartime(poly_ring *ring, found_factors *found);

/* Each adds to `found`, and uses up `f`. Only the first gives multiplicities. */
void gf2n_find_factors_vartime(poly_ring *ring, found_factors *found, poly *f);
void gf2n_find_linear_factors_vartime(poly_ring *ring, found_factors *found, poly *f);

/* For an `f` whose factors are distinct, and all of this degree. */
void gf2n_find_equal_factors_vartime(poly_ring *ring, found_factors *found, poly *f, size_t degree);

/* The least degree of a factor, or 0 on failure. Adds the factors of that degree, if asked to. */
size_t gf2n_find_least_factors_vartime(poly_ring *ring, found_factors *found_or_null, poly *f);

/* Testing a modulus in its own ring (irreducible.c) */

/*
 * Tests x^length + tail in `ring`, from gf2n_extension_new, which has that modulus afterwards if
 * the answer is yes. A false answer means "reducible" unless `work` has failed. `likely_reducible`
 * says that it is probably reducible, so that looking harder for small factors will pay.
 */
bool gf2n_extension_try_vartime(task *work, gf2n_field *ring, const uint64_t *tail,
                                bool likely_reducible);

/* The same for a modulus that was given, where "reducible" is an error. */
bool gf2n_extension_check_vartime(task *work, gf2n_field *ring, const uint64_t *tail);

#endif
