/* A matrix over a field, prepared once and multiplied by many arrays, as an erasure code does. */
#include "gf2n/field/items.h"

/* Shards are taken in runs, so that a second pass over the inputs finds them in the cache. */
#define RUN_BYTES ((size_t)16384)

struct gf2n_array_matrix {
    const gf2n_field *field;
    size_t rows, columns;
    void *prepared;     /* up to 16 bits: the entries of each matrix_pass in turn */
    uint64_t entries[]; /* as elements, row by row */
};

static const uint64_t *entry_at(const gf2n_array_matrix *m, size_t row, size_t column)
{
    return m->entries + (row * m->columns + column) * m->field->words;
}

static size_t prepared_bytes(const gf2n_field *field, size_t rows, size_t columns)
{
    if (field->degree > SMALL_DEGREE)
        return 0;
    const size_t size = item_bytes(field);
    return round_up(rows, PASS_ROWS) * columns * size * size * BYTE_MAP_BYTES;
}

/* The entries of the pass that starts with this row. */
static void *pass_entries(const gf2n_array_matrix *m, size_t row)
{
    return (uint8_t *)m->prepared + prepared_bytes(m->field, row, m->columns);
}

static WIPED void prepare(gf2n_array_matrix *m, const void *entries)
{
    const gf2n_field *field = m->field;

    for (size_t i = 0; i < m->rows * m->columns; i++)
        item_get(field, m->entries + i * field->words, entries, i);
    for (size_t row = 0; field->degree <= SMALL_DEGREE && row < m->rows; row++) {
        const size_t in_pass = row & (PASS_ROWS - 1);
        for (size_t column = 0; column < m->columns; column++)
            item_kernels_for(field)->prepare_entry(pass_entries(m, row - in_pass),
                                                   column * PASS_ROWS + in_pass, &field->small,
                                                   *entry_at(m, row, column));
    }
}

static bool check_shape(size_t rows, size_t columns, gf2n_error *error)
{
    const bool fits = min_size(rows, columns) >= 1 &&
                      max_size(rows, columns) <= GF2N_MAX_MATRIX_ENTRIES &&
                      (uint64_t)rows * columns <= GF2N_MAX_MATRIX_ENTRIES;
    return fits || gf2n_error_set(error, GF2N_ERROR_LIMIT, 0,
                                  "the matrix is %zu by %zu; it must have 1 to %d entries", rows,
                                  columns, GF2N_MAX_MATRIX_ENTRIES);
}

gf2n_array_matrix *gf2n_array_matrix_new(const gf2n_field *field, const void *entries, size_t rows,
                                         size_t columns, gf2n_error *error)
{
    if (!is_given(field, "the field", error) || !is_given(entries, "the matrix", error) ||
        !check_shape(rows, columns, error))
        return NULL;
    const size_t words = rows * columns * field->words;
    const size_t size = sizeof(gf2n_array_matrix) + words * sizeof(uint64_t) + CACHE_LINE +
                        prepared_bytes(field, rows, columns);
    task work;
    gf2n_task_begin_in(&work, field, "this matrix");
    gf2n_array_matrix *m = gf2n_task_allocate(&work, 1, size);
    if (m != NULL) {
        *m = (gf2n_array_matrix){field, rows, columns, align_to_line(m->entries + words)};
        CALL_AND_WIPE(field->cpu, WIPE_LANES, 0, prepare(m, entries));
    }
    return gf2n_task_end_with(&work, m, error);
}

void gf2n_array_matrix_free(gf2n_array_matrix *m)
{
    gf2n_object_free(m);
}

static WIPED void mul_in_passes(const gf2n_array_matrix *m, void *const *out, const void *const *in,
                                size_t count)
{
    const size_t run = RUN_BYTES >> (item_bytes(m->field) - 1);

    for (size_t first = 0, end; first < count; first = end) {
        end = count - first < 2 * run ? count : first + run;
        for (size_t row = 0; row < m->rows; row += PASS_ROWS) {
            const matrix_pass pass = {pass_entries(m, row),
                                      min_size(PASS_ROWS, m->rows - row),
                                      m->columns,
                                      out + row,
                                      in,
                                      false};
            item_kernels_for(m->field)->matrix_mul(&pass, first, end);
        }
    }
}

static inline bool outputs_are_apart(const gf2n_array_matrix *m, void *const *out,
                                     const void *const *in, size_t bytes)
{
    bool apart = true;
    for (size_t row = 0; row < m->rows; row++) {
        for (size_t column = 0; column < m->columns; column++)
            apart &= are_disjoint(out[row], bytes, in[column], bytes);
    }
    return apart;
}

void gf2n_array_matrix_mul(const gf2n_array_matrix *m, void *const *out, const void *const *in,
                           size_t count)
{
    const gf2n_field *field = m->field;
    ASSERT(outputs_are_apart(m, out, in, count * item_bytes(field)));
    if (field->degree <= SMALL_DEGREE && count * item_bytes(field) >= PASS_BYTES) {
        CALL_AND_WIPE(field->cpu, WIPE_LANES, 0, mul_in_passes(m, out, in, count));
        return;
    }
    for (size_t row = 0; row < m->rows; row++) {
        gf2n_array_scale(field, out[row], entry_at(m, row, 0), in[0], count);
        for (size_t column = 1; column < m->columns; column++)
            gf2n_array_mul_add(field, out[row], entry_at(m, row, column), in[column], count);
    }
}
