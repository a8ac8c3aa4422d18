#include "gf2n/linear/bit_matrix.h"

#include "base/bytes.h"

bool gf2n_bit_matrix_init(task *work, bit_matrix *m, size_t rows, size_t columns)
{
    const size_t words = round_up(rows, MATRIX_ROW_GROUP) * words_for(columns) + MATRIX_SLACK_WORDS;
    void *memory =
        gf2n_task_allocate(work, words + CACHE_LINE / sizeof(uint64_t), sizeof(uint64_t));

    *m = (bit_matrix){rows,
                      columns,
                      words_for(columns),
                      memory != NULL ? align_to_line(memory) : NULL,
                      linear_kernels_for(work->cpu),
                      memory};
    return memory != NULL;
}

bool gf2n_bit_matrix_eliminate_vartime(task *work, bit_matrix *m, size_t rank, size_t key_words)
{
    ASSERT(rank <= m->rows && key_words <= m->row_words);
    return gf2n_task_spend(work, echelon_price(rank, m->rows, m->row_words)) &&
           gf2n_bit_matrix_echelon_vartime(work, m, rank, 64 * key_words, true, NULL) == rank &&
           !task_failed(work);
}

bool gf2n_bit_matrix_interpolate_vartime(task *work, bit_matrix *out, const bit_matrix *keys,
                                         const bit_matrix *values)
{
    const size_t key_words = keys->row_words, value_words = values->row_words;
    bit_matrix pairs;
    ASSERT(keys->rows == values->rows);
    if (!gf2n_bit_matrix_init(work, &pairs, keys->rows, 64 * key_words + values->columns))
        return false;
    for (size_t i = 0; i < pairs.rows; i++) {
        words_copy(bit_matrix_row(&pairs, i), bit_matrix_row(keys, i), key_words);
        words_copy(bit_matrix_row(&pairs, i) + key_words, bit_matrix_row(values, i), value_words);
    }
    const bool found = gf2n_bit_matrix_eliminate_vartime(work, &pairs, pairs.rows, key_words) &&
                       gf2n_bit_matrix_init(work, out, keys->columns, values->columns);
    /* Within the keys' span, an input's pivot bits say which of the rows it sums. */
    for (size_t i = 0, pivot = 0; found && i < pairs.rows; i++) {
        const uint64_t *row = bit_matrix_row(&pairs, i);
        while (!bit_at(row, pivot))
            pivot++;
        words_copy(bit_matrix_row(out, pivot), row + key_words, value_words);
    }
    gf2n_task_release(work, pairs.memory);
    return found;
}

bool gf2n_bit_matrix_invert_vartime(task *work, bit_matrix *out, const bit_matrix *m)
{
    bit_matrix identity;
    if (!gf2n_bit_matrix_init(work, &identity, m->rows, m->rows))
        return false;
    for (size_t i = 0; i < m->rows; i++)
        bit_flip(bit_matrix_row(&identity, i), i);
    const bool found = gf2n_bit_matrix_interpolate_vartime(work, out, m, &identity);
    gf2n_task_release(work, identity.memory);
    return found;
}
