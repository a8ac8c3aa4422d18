/* Moving a matrix's entries: packing, unpacking and transposing, all in constant time. */
#include "gf2n/array/matrix.h"

/* A transpose goes by squares of this side, so that both matrices are used by whole cache lines. */
#define TILE ((size_t)64)

bool gf2n_matrix_init(task *work, matrix *m, const gf2n_field *field, size_t rows, size_t columns)
{
    *m = field->degree == 1 ? packed_matrix(field, NULL, rows, columns)
                            : plain_matrix(field, NULL, rows, columns);
    if (field->degree <= SMALL_DEGREE && m->stride > CACHE_LINE)
        m->stride = round_up(m->stride, CACHE_LINE);
    const uint64_t bytes = price_min(price_times(rows, m->stride), PTRDIFF_MAX);
    void *memory = gf2n_task_allocate(work, (size_t)bytes + CACHE_LINE, 1);
    m->data = memory != NULL ? align_to_line(memory) : NULL;
    return memory != NULL;
}

void gf2n_matrix_copy_entries(const matrix *to, size_t to_row, size_t to_column, const matrix *from,
                              size_t from_row, size_t from_column, size_t count)
{
    ASSERT(!(to->packed && to_column % 64 != 0) && !(from->packed && from_column % 64 != 0));
    if (count == 0)
        return;
    void *out = matrix_row(to, to_row), *in = matrix_row(from, from_row);
    out = to->packed ? (uint64_t *)out + (to_column >> 6) : item_at(to->field, out, to_column);
    in = from->packed ? (uint64_t *)in + (from_column >> 6) : item_at(from->field, in, from_column);

    if (to->packed && from->packed)
        bits_extract(out, in, 0, count);
    else if (to->packed)
        items_pack(from->field, out, in, count);
    else if (from->packed)
        items_unpack(to->field, out, in, count);
    else
        memcpy(out, in, count * item_bytes(to->field));
}

WIPED void gf2n_matrix_copy(const matrix *to, const matrix *from)
{
    const size_t columns = min_size(to->columns, from->columns);
    for (size_t row = 0; row < from->rows && columns > 0; row++)
        gf2n_matrix_copy_entries(to, row, 0, from, row, 0, columns);
}

bool gf2n_matrix_change_basis(task *work, matrix *m, const gf2n_field *to)
{
    if (m->field == to)
        return true;
    const bit_matrix *change =
        to == field_for_arrays(m->field) ? &m->field->change.there : &to->change.back;
    const size_t count = m->rows * m->columns;
    void *scratch =
        gf2n_task_allocate(work, 8 * gf2n_bit_matrix_scratch_words(change, count) + CACHE_LINE, 1);
    if (scratch != NULL)
        gf2n_bit_matrix_apply_each(change, m->data, m->data, count, align_to_line(scratch));
    m->field = to;
    return scratch != NULL;
}

void gf2n_packed_from_array(const gf2n_field *field, uint64_t *out, const uint8_t *a, size_t rows,
                            size_t columns)
{
    const matrix to = packed_matrix(field, out, rows, columns);
    const matrix from = plain_matrix(field_prime(field), a, rows, columns);
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0, gf2n_matrix_copy(&to, &from));
}

void gf2n_packed_to_array(const gf2n_field *field, uint8_t *out, const uint64_t *a, size_t rows,
                          size_t columns)
{
    const matrix to = plain_matrix(field_prime(field), out, rows, columns);
    const matrix from = packed_matrix(field, a, rows, columns);
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0, gf2n_matrix_copy(&to, &from));
}

/* Transposing. A tile of `to` starts at (row, column), and has that many rows and columns. */

/* Swaps the upper right and lower left quarters: of the whole, then of each quarter, and so on. */
static void transpose_bits(const matrix *to, const matrix *from, size_t row, size_t column,
                           size_t rows, size_t columns)
{
    uint64_t words[TILE] = {0}, lower = UINT32_MAX;
    for (size_t i = 0; i < columns; i++)
        words[i] = ((const uint64_t *)matrix_row(from, column + i))[row >> 6];
    UNROLL
    for (size_t round = 0; round < 6; round++) {
        const size_t half = 32 >> round;
        for (size_t first = 0; first < TILE; first += 2 * half) {
            for (size_t i = first; i < first + half; i++) {
                const uint64_t swapped = (words[i] >> half ^ words[i + half]) & lower;
                words[i] ^= swapped << half;
                words[i + half] ^= swapped;
            }
        }
        lower ^= lower << (half >> 1);
    }
    for (size_t i = 0; i < rows; i++)
        ((uint64_t *)matrix_row(to, row + i))[column >> 6] = words[i];
}

static ALWAYS_INLINE void transpose_items(const matrix *to, const matrix *from, size_t row,
                                          size_t column, size_t rows, size_t columns, size_t size)
{
    const size_t stride = from->stride;
    for (size_t i = row; i < row + rows; i++) {
        uint8_t *out = (uint8_t *)matrix_row(to, i) + column * size;
        const uint8_t *in = (const uint8_t *)matrix_row(from, column) + i * size;
        for (size_t j = 0; j < columns; j++)
            memcpy(out + j * size, in + j * stride, size);
    }
}

WIPED void gf2n_matrix_transpose_to(const matrix *to, const matrix *from)
{
    const size_t size = item_bytes(to->field);
    for (size_t row = 0; row < to->rows && to->columns > 0; row += TILE) {
        for (size_t column = 0; column < to->columns; column += TILE) {
            const size_t rows = min_size(TILE, to->rows - row);
            const size_t columns = min_size(TILE, to->columns - column);
            if (to->packed)
                transpose_bits(to, from, row, column, rows, columns);
            else if (size == 1)
                transpose_items(to, from, row, column, rows, columns, 1);
            else if (size == 2)
                transpose_items(to, from, row, column, rows, columns, 2);
            else
                transpose_items(to, from, row, column, rows, columns, size);
        }
    }
}

static void transpose(matrix to, matrix from)
{
    CALL_AND_WIPE(to.field->cpu, WIPE_LANES, 0, gf2n_matrix_transpose_to(&to, &from));
}

void gf2n_matrix_transpose(const gf2n_field *field, void *out, const void *a, size_t rows,
                           size_t columns)
{
    transpose(plain_matrix(field, out, columns, rows), plain_matrix(field, a, rows, columns));
}

void gf2n_packed_transpose(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t rows,
                           size_t columns)
{
    transpose(packed_matrix(field, out, columns, rows), packed_matrix(field, a, rows, columns));
}
