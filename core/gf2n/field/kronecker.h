/* Products of polynomials over a flat base, by Kronecker substitution into GF(2)[x]. */
#ifndef GF2N_FIELD_KRONECKER_H
#define GF2N_FIELD_KRONECKER_H

#include "gf2n/binary/product.h"
#include "gf2n/field/extension.h"

typedef struct {
    binary_product product;                    /* of two packed elements of the tower */
    uint64_t even[2 * MAX_MATRIX_DEGREE / 64]; /* the bits of a product's even coefficients */
} kronecker_plan;

static inline bool kronecker_suits(const gf2n_field *base, size_t length)
{
    return field_without_tables(base)->kind == FIELD_FLAT &&
           length * base->degree <= MAX_MATRIX_DEGREE;
}

bool gf2n_kronecker_init(task *work, kronecker_plan *plan, size_t width, size_t length);
uint64_t gf2n_kronecker_price(const modulus *f);
size_t gf2n_kronecker_scratch_words(const kronecker_plan *plan, const modulus *f);

/* Multiplies two packed polynomials of f->length coefficients into twice as many items. */
void gf2n_kronecker_mul(const kronecker_plan *plan, const modulus *f, void *out, const uint64_t *a,
                        const uint64_t *b, uint64_t *scratch);

#endif
