/*
 * A matrix over GF(2), which is also every linear map of this library: row i is the image of bit i.
 * It is applied in constant time, to one vector here and to arrays in lanes.h.
 */
#ifndef GF2N_LINEAR_BIT_MATRIX_H
#define GF2N_LINEAR_BIT_MATRIX_H

#include "base/assert.h"
#include "gf2n/linear/kernels.h"
#include "gf2n/support/bits.h"
#include "gf2n/support/task.h"

typedef struct {
    size_t rows, columns, row_words;
    uint64_t *words; /* on a cache line, since a load across two takes twice the time */
    const gf2n_linear_kernels *kernels;
    void *memory; /* the task's allocation that holds them */
} bit_matrix;

static inline uint64_t *bit_matrix_row(const bit_matrix *m, size_t row)
{
    return m->words + row * m->row_words;
}

/* The sum of the rows that `in` selects. `out` must not overlap it. */
static inline void bit_matrix_apply(const bit_matrix *m, uint64_t *out, const uint64_t *in)
{
    ASSERT(are_disjoint(out, 8 * m->row_words, in, 8 * words_for(m->rows)));
    m->kernels->select_rows(out, m->words, m->row_words, in, m->rows);
}

/* The rest is for public values. */

/* A zero matrix. */
bool gf2n_bit_matrix_init(task *work, bit_matrix *m, size_t rows, size_t columns);

/*
 * Brings the top left corner of that many rows and columns to echelon form, by operations on whole
 * rows, and returns its rank. The pivots' columns go to `pivots`, unless that is NULL. They are
 * cleared in all rows below, and above too if `reduce`. Only the corner's columns steer the work,
 * so the others may be secret. It pays nothing, and returns 0 if `work` fails.
 */
size_t gf2n_bit_matrix_echelon_vartime(task *work, bit_matrix *m, size_t rows, size_t columns,
                                       bool reduce, size_t *pivots);

static inline uint64_t echelon_price(size_t rank, size_t rows, size_t row_words)
{
    const uint64_t additions = price_times((uint64_t)rank + 8, (uint64_t)rows + 256);
    return price_times(additions, (uint64_t)row_words + 32) >> 5;
}

/*
 * Pays for that and does it, where a row is a key of `key_words` words and then a value. A later
 * row whose key is a sum of the first `rank` ends with no key, and with their values added to its
 * own. Returns false if those first keys are dependent, or if `work` fails.
 */
bool gf2n_bit_matrix_eliminate_vartime(task *work, bit_matrix *m, size_t rank, size_t key_words);

/*
 * Makes `out`, a linear map that sends each row of `keys` to the
 * same row of `values`. Returns false if the keys are dependent, or if `work` fails.
 */
bool gf2n_bit_matrix_interpolate_vartime(task *work, bit_matrix *out, const bit_matrix *keys,
                                         const bit_matrix *values);

/* Makes `out` the inverse of a square matrix. Returns false if it has none, or if `work` fails. */
bool gf2n_bit_matrix_invert_vartime(task *work, bit_matrix *out, const bit_matrix *m);

#endif
