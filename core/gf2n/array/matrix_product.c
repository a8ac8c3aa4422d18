/* Products of matrices, in constant time. */
#include "gf2n/array/matrix.h"

/* Up to 16 bits, four rows of the product are summed in registers, as for shards. */

#define PASS_WORDS (PASS_ROWS * PANEL_ROWS * 4 * BYTE_MAP_BYTES / sizeof(uint64_t))

static void add_by_passes(const matrix *out, const matrix *a, const size_t *at, const matrix *b,
                          void *entries)
{
    const gf2n_field *field = out->field;
    const item_kernels *kernels = item_kernels_for(field);
    const void *in[PANEL_ROWS];
    void *sums[PASS_ROWS];

    for (size_t k = 0; k < b->rows; k++)
        in[k] = matrix_row(b, k);
    for (size_t row = 0; row < out->rows; row += PASS_ROWS) {
        const matrix_pass pass = {entries, min_size(PASS_ROWS, out->rows - row), b->rows, sums, in,
                                  true};
        for (size_t i = 0; i < pass.rows; i++) {
            sums[i] = matrix_row(out, row + i);
            for (size_t k = 0; k < b->rows; k++)
                kernels->prepare_entry(entries, k * PASS_ROWS + i, &field->small,
                                       small_item(field, matrix_row(a, row + i), at[k]));
        }
        kernels->matrix_mul(&pass, 0, out->columns);
    }
}

void gf2n_matrix_add_product(const matrix *out, const matrix *a, const size_t *at, const matrix *b,
                             uint64_t *scratch)
{
    const gf2n_field *field = out->field;
    if (field->degree <= SMALL_DEGREE && out->columns * item_bytes(field) >= PASS_BYTES) {
        add_by_passes(out, a, at, b, scratch);
        return;
    }
    for (size_t row = 0; row < out->rows; row++) {
        for (size_t k = 0; k < b->rows; k++) {
            matrix_get(a, scratch, row, at[k]);
            gf2n_array_mul_add(field, matrix_row(out, row), scratch, matrix_row(b, k),
                               out->columns);
        }
    }
}

size_t gf2n_matrix_scratch_words(const gf2n_field *field)
{
    return field->degree <= SMALL_DEGREE ? PASS_WORDS : field->words;
}

static WIPED void mul_items(const matrix *out, const matrix *a, const matrix *b, uint64_t *scratch)
{
    const gf2n_field *field = out->field;
    if (out->columns == 1) {
        for (size_t row = 0; row < out->rows; row++) {
            gf2n_array_dot(field, scratch, matrix_row(a, row), b->data, b->rows);
            gf2n_array_set(field, out->data, row, scratch);
        }
        return;
    }
    memset(out->data, 0, out->rows * out->stride);
    for (size_t first = 0; first < b->rows; first += PANEL_ROWS) {
        const matrix panel =
            matrix_part(b, first, 0, min_size(PANEL_ROWS, b->rows - first), b->columns);
        size_t at[PANEL_ROWS];
        for (size_t k = 0; k < PANEL_ROWS; k++)
            at[k] = first + k;
        gf2n_matrix_add_product(out, a, at, &panel, scratch);
    }
}

/*
 * Over GF(2), a square of b is a linear map, which the lanes apply to the matching words of many
 * rows of a at once. Tables of sums, as in elimination, would be looked up by secrets.
 */

#define SQUARE_WORDS ((size_t)2)
#define SQUARE (64 * SQUARE_WORDS)

/* Fewer rows do not repay the preparing of a square. */
#define MIN_LANE_ROWS 32

/* Copies the bits from `column` on, of up to SQUARE rows, to as many items of SQUARE bits. */
static size_t gather(uint64_t *restrict items, const matrix *m, size_t row, size_t column)
{
    const size_t count = min_size(SQUARE, m->rows - row),
                 bits = min_size(SQUARE, m->columns - column);
    const uint64_t low = last_word_mask(min_size(bits, 64)),
                   high = bits > 64 ? last_word_mask(bits) : 0;
    const size_t second = bits > 64;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *words = (const uint64_t *)matrix_row(m, row + i) + (column >> 6);
        items[2 * i] = words[0] & low;
        items[2 * i + 1] = words[second] & high;
    }
    return count;
}

static void scatter_add(const matrix *m, size_t row, size_t column, const uint64_t *restrict items,
                        size_t count)
{
    const size_t stride = m->stride >> 3;
    uint64_t *words = (uint64_t *)matrix_row(m, row) + (column >> 6);
    for (size_t i = 0; i < count; i++) {
        if (m->columns - column > 64)
            words_add(words + i * stride, items + 2 * i, 2);
        else
            words[i * stride] ^= items[2 * i];
    }
}

static void add_by_lanes(const matrix *out, const matrix *a, const matrix *b, uint64_t *lanes)
{
    uint64_t *items = lanes + lane_words(SQUARE);
    const bit_matrix square = {
        SQUARE, SQUARE, SQUARE_WORDS, items, linear_kernels_for(out->field->cpu), NULL};

    for (size_t inner = 0; inner < b->rows; inner += SQUARE) {
        for (size_t column = 0; column < b->columns; column += SQUARE) {
            words_clear(items, SQUARE * SQUARE_WORDS);
            gather(items, b, inner, column);
            gf2n_lanes_prepare(&square, lanes);
            for (size_t row = 0; row < a->rows; row += SQUARE) {
                const size_t count = gather(items, a, row, inner);
                gf2n_lanes_apply(&square, lanes, items, items, round_up(count, WORD_MAP_BATCH),
                                 false);
                scatter_add(out, row, column, items, count);
            }
        }
    }
}

static void add_by_masks(const matrix *out, const matrix *a, const matrix *b)
{
    const gf2n_linear_kernels *kernels = linear_kernels_for(out->field->cpu);
    const size_t words = words_for(out->columns);
    for (size_t row = 0; row < a->rows; row++) {
        uint64_t *sum = matrix_row(out, row);
        for (size_t i = 0; i < b->rows; i++)
            kernels->add_if(sum, ct_mask_bit(bit_at(matrix_row(a, row), i)), matrix_row(b, i),
                            8 * words);
        sum[words - 1] &= last_word_mask(out->columns);
    }
}

static WIPED void mul_bits(const matrix *out, const matrix *a, const matrix *b, uint64_t *scratch)
{
    memset(out->data, 0, out->rows * out->stride);
    if (a->rows >= MIN_LANE_ROWS && items_vector_bytes(out->field) > sizeof(uint64_t))
        add_by_lanes(out, a, b, scratch);
    else
        add_by_masks(out, a, b);
}

static void mul(const matrix *out, const matrix *a, const matrix *b)
{
    const gf2n_field *field = out->field;
    if (out->rows == 0 || out->columns == 0)
        return;
    if (out->packed)
        CALL_AND_WIPE(field->cpu, WIPE_LANES, lane_words(SQUARE) + SQUARE * SQUARE_WORDS,
                      mul_bits(out, a, b, scratch));
    else
        CALL_AND_WIPE(field->cpu, WIPE_LANES, gf2n_matrix_scratch_words(field),
                      mul_items(out, a, b, scratch));
}

void gf2n_packed_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                     size_t rows, size_t inner, size_t columns)
{
    const matrix m[] = {packed_matrix(field, out, rows, columns),
                        packed_matrix(field, a, rows, inner),
                        packed_matrix(field, b, inner, columns)};
    mul(&m[0], &m[1], &m[2]);
}

/* Fewer products of entries than this do not repay copies in a faster form. */
#define MIN_COPIED_PRODUCTS 4096

/* Multiplies packed copies, or copies over the field's flat copy. False if there is no memory. */
static WIPED bool mul_copies(const matrix given[3])
{
    const gf2n_field *field = given[0].field;
    matrix copies[3];
    task work;

    gf2n_task_begin(&work, field->cpu, UINT64_MAX, "this product");
    for (size_t i = 0; i < 3; i++)
        gf2n_matrix_init(&work, &copies[i], field, given[i].rows, given[i].columns);
    for (size_t i = 0; i < 3 && !task_failed(&work); i++) {
        if (i > 0)
            gf2n_matrix_copy(&copies[i], &given[i]);
        gf2n_matrix_change_basis(&work, &copies[i], field_for_arrays(field));
    }
    if (!task_failed(&work)) {
        mul(&copies[0], &copies[1], &copies[2]);
        gf2n_matrix_change_basis(&work, &copies[0], field);
    }
    if (!task_failed(&work))
        gf2n_matrix_copy(&given[0], &copies[0]);
    return gf2n_task_end(&work, NULL);
}

void gf2n_matrix_mul(const gf2n_field *field, void *out, const void *a, const void *b, size_t rows,
                     size_t inner, size_t columns)
{
    const matrix m[] = {plain_matrix(field, out, rows, columns),
                        plain_matrix(field, a, rows, inner),
                        plain_matrix(field, b, inner, columns)};
    const bool has_faster_form =
        field->degree == 1 || (field_for_arrays(field) != field && columns > 1);
    volatile uint64_t done = false;

    if (has_faster_form && price_times(rows * inner, columns) >= MIN_COPIED_PRODUCTS)
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, 0, done = mul_copies(m));
    if (take_result(&done) == 0)
        mul(&m[0], &m[1], &m[2]);
}
