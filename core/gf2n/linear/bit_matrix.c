#include "gf2n/linear/bit_matrix.h"

#include "base/bytes.h"

/* The method of the four Russians: a table of all sums of this many rows clears them at once. */
#define GROUP 8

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

static uint64_t elimination_price(size_t rank, size_t rows, size_t row_words)
{
    return ((uint64_t)rank + 8) * (rows + 256) * (row_words + 32) >> 5;
}

/* 64·words if no bit is set. */
static size_t lowest_bit_vartime(const uint64_t *row, size_t words)
{
    for (size_t i = 0; i < words; i++) {
        if (row[i] != 0)
            return 64 * i + (size_t)__builtin_ctzll(row[i]);
    }
    return 64 * words;
}

/* Plain elimination among the rows of one group. */
static bool find_pivots_vartime(bit_matrix *m, size_t first, size_t count, size_t key_words,
                                size_t pivots[GROUP])
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t *row = bit_matrix_row(m, first + i);
        pivots[i] = lowest_bit_vartime(row, key_words);
        if (pivots[i] == 64 * key_words)
            return false;
        for (size_t j = 0; j < count; j++) {
            if (j != i && bit_at(bit_matrix_row(m, first + j), pivots[i]))
                words_add(bit_matrix_row(m, first + j), row, m->row_words);
        }
    }
    return true;
}

static void clear_pivots_vartime(bit_matrix *m, size_t first, size_t count,
                                 const size_t pivots[GROUP], bit_matrix *sums)
{
    size_t skip = m->row_words; /* the words that are zero in the whole group */
    for (size_t i = 0; i < count; i++)
        skip = min_size(skip, pivots[i] >> 6);
    const size_t words = m->row_words - skip;

    for (size_t index = 1; index < (size_t)1 << count; index++) {
        const unsigned last = top_bit(index);
        words_copy(bit_matrix_row(sums, index), bit_matrix_row(sums, index ^ (size_t)1 << last),
                   words);
        words_add(bit_matrix_row(sums, index), bit_matrix_row(m, first + last) + skip, words);
    }
    for (size_t row = 0; row < m->rows; row++) {
        size_t index = 0;
        for (size_t i = 0; i < count; i++)
            index |= (size_t)bit_at(bit_matrix_row(m, row), pivots[i]) << i;
        if (index != 0 && (row < first || row >= first + count))
            words_add(bit_matrix_row(m, row) + skip, bit_matrix_row(sums, index), words);
    }
}

bool gf2n_bit_matrix_eliminate_vartime(task *work, bit_matrix *m, size_t rank, size_t key_words)
{
    bit_matrix sums;
    ASSERT(rank <= m->rows && key_words <= m->row_words);
    if (!gf2n_task_spend(work, elimination_price(rank, m->rows, m->row_words)) ||
        !gf2n_bit_matrix_init(work, &sums, 1 << GROUP, m->columns))
        return false;

    bool independent = true;
    for (size_t first = 0; independent && first < rank; first += GROUP) {
        const size_t count = min_size(GROUP, rank - first);
        size_t pivots[GROUP];
        independent = find_pivots_vartime(m, first, count, key_words, pivots);
        if (independent)
            clear_pivots_vartime(m, first, count, pivots, &sums);
    }
    gf2n_task_release(work, sums.memory);
    return independent;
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
    for (size_t i = 0; found && i < pairs.rows; i++) {
        const uint64_t *row = bit_matrix_row(&pairs, i);
        words_copy(bit_matrix_row(out, lowest_bit_vartime(row, key_words)), row + key_words,
                   value_words);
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
