/* Gauss-Jordan elimination over a field: steered by the entries, or in constant time. */
#include "gf2n/array/matrix.h"

/*
 * Pivots are found a panel at a time. A panel's rows are kept reduced by each other, and a
 * candidate is reduced by them when it is tried. All other rows wait for one product with the
 * panel.
 */
typedef struct {
    const matrix *m;
    const echelon_form *form;
    size_t first, rank; /* the panel is the rows from `first` up to `rank` */
    size_t skip;        /* columns in which it is zero */
    size_t padded_columns;
    uint64_t *scratch;
} panel;

static matrix rows_of(const panel *p, size_t row, size_t count)
{
    return matrix_part(p->m, row, p->skip, count, p->padded_columns - p->skip);
}

static bool get_nonzero_vartime(const panel *p, size_t row, size_t column)
{
    const gf2n_field *field = p->m->field;
    matrix_get(p->m, p->scratch, row, column);
    CT_DECLASSIFY(p->scratch, field->words * sizeof *p->scratch,
                  "these columns are public, though they share vectors with the others");
    return !field_is_zero_vartime(field, p->scratch);
}

/* Clears an entry by the pivot in its column. */
static void clear_entry_vartime(const panel *p, size_t row, size_t pivot_row)
{
    const matrix to = rows_of(p, row, 1);
    if (get_nonzero_vartime(p, row, p->form->pivots[pivot_row]))
        gf2n_array_mul_add(to.field, to.data, p->scratch, rows_of(p, pivot_row, 1).data,
                           to.columns);
}

static void add_pivot_vartime(panel *p, size_t column)
{
    const matrix pivot = rows_of(p, p->rank, 1);
    size_t found = p->rank;

    for (; found < p->m->rows; found++) {
        for (size_t row = p->first; row < p->rank; row++)
            clear_entry_vartime(p, found, row);
        if (get_nonzero_vartime(p, found, column))
            break;
    }
    if (found == p->m->rows)
        return;
    if (found != p->rank) /* a sum serves as well as an exchange */
        items_add(pivot.field, pivot.data, rows_of(p, found, 1).data, pivot.columns);
    gf2n_mul(pivot.field, p->form->determinant, p->form->determinant, p->scratch);
    gf2n_inv(pivot.field, p->scratch, p->scratch);
    gf2n_array_scale(pivot.field, pivot.data, p->scratch, pivot.data, pivot.columns);
    p->form->pivots[p->rank] = column;
    for (size_t row = p->first; row < p->rank; row++)
        clear_entry_vartime(p, row, p->rank);
    p->rank++;
}

static void apply_panel_vartime(const panel *p, size_t row, size_t count)
{
    const matrix out = rows_of(p, row, count), by = rows_of(p, p->first, p->rank - p->first);
    const matrix factors = matrix_part(p->m, row, 0, count, p->m->columns);
    gf2n_matrix_add_product(&out, &factors, p->form->pivots + p->first, &by, p->scratch);
}

size_t gf2n_matrix_eliminate_vartime(task *work, const matrix *m, const echelon_form *form,
                                     uint64_t *scratch)
{
    const gf2n_field *field = m->field;
    panel p = {.m = m, .form = form, .padded_columns = m->stride / item_bytes(field)};

    p.scratch = scratch;
    words_copy(form->determinant, field->one, field->words);
    if (m->packed) {
        bit_matrix bits = {
            m->rows, m->columns, m->stride >> 3, matrix_row(m, 0), linear_kernels_for(field->cpu),
            NULL};
        return gf2n_bit_matrix_echelon_vartime(work, &bits, m->rows, form->columns, form->reduce,
                                               form->pivots);
    }
    for (size_t column = 0; column < form->columns && p.rank < m->rows; p.first = p.rank) {
        p.skip =
            field->degree <= SMALL_DEGREE ? column & ~(PASS_BYTES / item_bytes(field) - 1) : column;
        while (column < form->columns && p.rank < min_size(m->rows, p.first + PANEL_ROWS))
            add_pivot_vartime(&p, column++);
        apply_panel_vartime(&p, 0, form->reduce ? p.first : 0);
        apply_panel_vartime(&p, p.rank, m->rows - p.rank);
    }
    return p.rank;
}

/* Constant time */

static uint64_t entry_mask_zero(const matrix *m, size_t row, size_t column)
{
    return m->packed ? ~ct_mask_bit(bit_at(matrix_row(m, row), column))
                     : item_mask_zero(m->field, matrix_row(m, row), column);
}

/* Each row below is added to the pivot's row while the pivot is zero. */
uint64_t gf2n_matrix_make_systematic(const matrix *m, uint64_t *scratch)
{
    const gf2n_field *field = m->field;
    const gf2n_linear_kernels *kernels = linear_kernels_for(field->cpu);
    volatile uint64_t singular = 0; /* so that it is in no register that a wipe would save */

    for (size_t at = 0; at < m->rows; at++) {
        const size_t skip = m->packed ? at >> 3 & ~(size_t)31 : 0, bytes = m->stride - skip;
        uint8_t *pivot = (uint8_t *)matrix_row(m, at) + skip;

        for (size_t row = at + 1; row < m->rows; row++)
            kernels->add_if(pivot, entry_mask_zero(m, at, at), (uint8_t *)matrix_row(m, row) + skip,
                            bytes);
        singular |= entry_mask_zero(m, at, at);
        if (m->packed) {
            for (size_t row = 0; row < m->rows; row++) {
                if (row != at)
                    kernels->add_if((uint8_t *)matrix_row(m, row) + skip,
                                    ~entry_mask_zero(m, row, at), pivot, bytes);
            }
            continue;
        }
        matrix_get(m, scratch, at, at);
        gf2n_inv(field, scratch, scratch);
        gf2n_array_scale(field, pivot, scratch, pivot, m->columns);
        const matrix by = matrix_part(m, at, 0, 1, m->columns),
                     above = matrix_part(m, 0, 0, at, m->columns);
        const matrix below = matrix_part(m, at + 1, 0, m->rows - at - 1, m->columns);
        gf2n_matrix_add_product(&above, &above, &at, &by, scratch);
        gf2n_matrix_add_product(&below, &below, &at, &by, scratch);
    }
    return ~singular;
}
