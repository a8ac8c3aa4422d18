/* What a map between fields is inside. */
#ifndef GF2N_ALGEBRA_MAP_H
#define GF2N_ALGEBRA_MAP_H

#include "gf2n/field/field.h"

/* Each matrix has a row for each bit of the field that it leaves. */
struct gf2n_map {
    bit_matrix forward, backward;
    backend cpu;
};

/* As gf2n_map_new_vartime(), in a task that has scratch. The matrices are not yet kept. */
bool gf2n_map_build_vartime(task *work, gf2n_map *map, const gf2n_field *from, const gf2n_field *to,
                            size_t twist);

/* Finding the same subfield in two representations (generators.c) */

/* One of the two fields, and what has been found in it so far. */
typedef struct {
    const gf2n_field *field;
    element generator;
} generated_subfield;

/*
 * Gives each field a generator of its subfield of this degree, the two with one minimal
 * polynomial, so that sending one to the other is an isomorphism.
 */
bool gf2n_match_generators_vartime(task *work, generated_subfield subfields[2], size_t degree);

/* GF(2)(ζ), for a primitive q-th root of unity ζ and a power q of an odd prime p (cyclotomic.c) */

/* A flat field whose x is ζ. */
gf2n_field *gf2n_cyclotomic_new_vartime(task *work, const gf2n_field *prime, size_t q, size_t p);

/* A q-th root of a, which must be a q-th power and not zero. */
void gf2n_cyclotomic_root_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                  size_t q, size_t p, uint64_t *scratch);

#endif
