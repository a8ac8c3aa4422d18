/* Matrices over a field, whose rows are arrays of items or, over GF(2), may be strings of bits. */
#ifndef GF2N_ARRAY_MATRIX_H
#define GF2N_ARRAY_MATRIX_H

#include "gf2n/field/items.h"

/* It does not own its entries. */
typedef struct {
    const gf2n_field *field;
    bool packed;
    size_t rows, columns;
    size_t stride; /* the bytes from one row to the next */
    uint8_t *data;
} matrix;

/* The two forms of gf2n.h. A packed one uses only the back end and budget of `field`. */

static inline matrix plain_matrix(const gf2n_field *field, const void *data, size_t rows,
                                  size_t columns)
{
    return (matrix){field, false, rows, columns, columns * item_bytes(field), (uint8_t *)data};
}

static inline matrix packed_matrix(const gf2n_field *field, const void *data, size_t rows,
                                   size_t columns)
{
    return (matrix){field, true, rows, columns, 8 * words_for(columns), (uint8_t *)data};
}

static inline void *matrix_row(const matrix *m, size_t row)
{
    return m->data + row * m->stride;
}

/* The part that starts at that entry, of a matrix that is not packed. */
static inline matrix matrix_part(const matrix *m, size_t row, size_t column, size_t rows,
                                 size_t columns)
{
    return (matrix){m->field, false,     rows,
                    columns,  m->stride, item_at(m->field, matrix_row(m, row), column)};
}

static inline void matrix_get(const matrix *m, uint64_t *out, size_t row, size_t column)
{
    if (m->packed)
        *out = bit_at(matrix_row(m, row), column);
    else
        item_get(m->field, out, matrix_row(m, row), column);
}

/* Makes an entry one, where it is zero. */
static inline void matrix_set_one(const matrix *m, size_t row, size_t column)
{
    if (m->packed)
        bit_flip(matrix_row(m, row), column);
    else
        item_set(m->field, matrix_row(m, row), column, m->field->one);
}

/*
 * A zero matrix in the task's memory, packed if it is over GF(2). Up to 16 bits, zeros pad a long
 * row to whole cache lines.
 */
bool gf2n_matrix_init(task *work, matrix *m, const gf2n_field *field, size_t rows, size_t columns);

/* Replaces entries of a row by `count` entries of another. In packed rows both start a word. */
void gf2n_matrix_copy_entries(const matrix *to, size_t to_row, size_t to_column, const matrix *from,
                              size_t from_row, size_t from_column, size_t count);

/* The same for each row of `from` and the row of that number in `to`, from the left of each. */
void gf2n_matrix_copy(const matrix *to, const matrix *from);

/* Rewrites such a matrix from a field to its field_for_arrays(), or back. False if `work` fails. */
bool gf2n_matrix_change_basis(task *work, matrix *m, const gf2n_field *to);

/* Two matrices of one form. `to` is as much of the transpose of `from` as it has room for. */
void gf2n_matrix_transpose_to(const matrix *to, const matrix *from);

/* Products (matrix_product.c) */

#define PANEL_ROWS ((size_t)16)

/*
 * out += a·b, where b has at most PANEL_ROWS rows, and `at` lists the columns of a that go with
 * them. None is packed. `a` may be `out` itself, if b is the identity in those columns.
 */
void gf2n_matrix_add_product(const matrix *out, const matrix *a, const size_t *at, const matrix *b,
                             uint64_t *scratch);
size_t gf2n_matrix_scratch_words(const gf2n_field *field);

/* Elimination (elimination.c), on a matrix from gf2n_matrix_init() and with that much scratch */

typedef struct {
    size_t columns;        /* the pivots lie in these first ones, and only they steer the work */
    bool reduce;           /* clear each pivot's column above it too */
    size_t *pivots;        /* gets the column of each */
    uint64_t *determinant; /* gets the product of the pivots, from before they were made one */
} echelon_form;

/* Returns the rank. */
size_t gf2n_matrix_eliminate_vartime(task *work, const matrix *m, const echelon_form *form,
                                     uint64_t *scratch);

/* Makes the leftmost square the identity, in constant time. Returns a mask of whether it could. */
uint64_t gf2n_matrix_make_systematic(const matrix *m, uint64_t *scratch);

#endif
