/* Products in GF(2)[x]. The method is chosen here for fields, for polynomials and for users. */
#ifndef GF2N_BINARY_PRODUCT_H
#define GF2N_BINARY_PRODUCT_H

#include "gf2n/binary/kernels.h"
#include "gf2n/binary/wide.h"
#include "gf2n/support/task.h"
#include "gf2n/support/wipe.h"
#include "gf2x/product.h"

/* The plan for one pair of lengths. */
typedef struct {
    enum {
        BY_KARATSUBA,
        BY_SCHOOLBOOK,
        BY_TOOM_COOK
    } method;
    size_t long_words, short_words, scratch_words;
    wipe_depth depth;
    const gf2n_binary_kernels *kernels;
    const gf2n_wide_kernels *wide;
    gf2x_product *toom_cook; /* kept memory of the task; NULL for the other methods */
} binary_product;

/* The lengths are from 1 to GF2X_MAX_WORDS. False if `work` fails. */
bool gf2n_binary_plan(task *work, binary_product *plan, size_t long_words, size_t short_words);

/* Writes as many words as both factors have, to memory that overlaps neither. */
void gf2n_binary_mul(const binary_product *plan, uint64_t *out, const uint64_t *longer,
                     const uint64_t *shorter, uint64_t *scratch);

/* For two factors of at most GF2N_MAX_WORDS words, and for two of any length. */
uint64_t gf2n_binary_mul_price(size_t words);
uint64_t gf2n_binary_long_mul_price(size_t words);

#endif
