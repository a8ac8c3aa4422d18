/*
 * The additive transform of Lin, Chung and Han, "Novel polynomial basis and its application to
 * Reed-Solomon erasure codes" (2014).
 *
 * W_j is the polynomial of degree 2^j that vanishes on the span of the first j basis elements, and
 * is one at the next. It is linear over GF(2), and follows from the one before:
 *
 *     W_0 = x/γ_0,    W_(j+1) = (W_j² + W_j)/γ_(j+1)
 *
 * where each γ is the value that makes that one. The novel basis has the products of distinct W_j.
 */
#ifndef GF2N_ARRAY_TRANSFORM_H
#define GF2N_ARRAY_TRANSFORM_H

#include "gf2n/field/items.h"

/* Items that a transform gathers at a time, where its blocks are short. */
#define TRANSFORM_RUN_WORDS ((size_t)256)

struct gf2n_transform {
    size_t dimension;

    /* An item is `lanes` items of `subfield`, which holds every point. It may be the field itself.
     */
    const gf2n_field *subfield;
    size_t lanes;

    /* Elements of field_for_arrays(subfield). Layer j has W_j at the offset, and at each β after
     * β_j. */
    uint64_t *twiddles[GF2N_MAX_TRANSFORM_DIMENSION];
    uint64_t *gammas, *inverse_gammas, *slopes; /* the last are the constants W_j′ */

    /* Where the points lie in a subfield of up to 32 bits, the twiddles are maps on bytes too. */
    size_t planes;
    uint8_t *maps[GF2N_MAX_TRANSFORM_DIMENSION];
};

/* A WIPED operation on 2^dimension rows, each of `width` items of `k`. */
typedef void transform_operation(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows,
                                 size_t width, uint64_t *scratch);

/*
 * Runs one in field_for_arrays(t->subfield). Its scratch has two runs, and then two elements
 * beyond what gf2n_items_scale() takes.
 */
void gf2n_transform_run(const gf2n_transform *t, transform_operation *operation, void *rows,
                        size_t width);

#endif
