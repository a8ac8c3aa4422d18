/*
 * Gauss-Jordan elimination over GF(2), by the method of the four Russians. Columns are taken in
 * windows of 32. Each byte of a window has a table of all sums of its pivots' rows, so that four
 * look-ups clear the window in any other row.
 */
#include "base/bytes.h"
#include "gf2n/linear/bit_matrix.h"

#define WINDOW 32
#define TABLES 4

/* Tables cover this many words of a row at a time, so that they stay in the second-level cache. */
#define STRIP_WORDS ((size_t)32)

typedef struct {
    bit_matrix *m;
    bit_matrix sums; /* the tables, end to end */
    size_t rank;     /* before this window */
    size_t column;   /* its first */
    size_t skip;     /* words before it, which are zero in its pivots' rows */
    uint32_t pivots; /* a bit for each */
} window;

static uint32_t window_bits(const window *w, size_t row)
{
    return (uint32_t)(bit_matrix_row(w->m, row)[w->column >> 6] >> (w->column & 63));
}

static void add_row(const window *w, size_t to, size_t from)
{
    words_add(bit_matrix_row(w->m, to) + w->skip, bit_matrix_row(w->m, from) + w->skip,
              w->m->row_words - w->skip);
}

static void swap_rows(const window *w, size_t a, size_t b)
{
    if (a != b)
        words_swap_if(bit_matrix_row(w->m, a) + w->skip, bit_matrix_row(w->m, b) + w->skip,
                      UINT64_MAX, w->m->row_words - w->skip);
}

/* Moves up as many rows as are independent in the `allowed` bits, and returns their end. */
static size_t find_pivots_vartime(window *w, size_t rows, uint32_t allowed)
{
    uint32_t basis[WINDOW]; /* by lowest bit */
    size_t end = w->rank;

    w->pivots = 0;
    for (size_t row = w->rank; row < rows && w->pivots != allowed; row++) {
        uint32_t bits = window_bits(w, row) & allowed;
        while (bits & -bits & w->pivots)
            bits ^= basis[__builtin_ctz(bits)];
        if (bits == 0)
            continue;
        basis[__builtin_ctz(bits)] = bits;
        w->pivots |= bits & -bits;
        swap_rows(w, end++, row);
    }
    return end;
}

/* Plain elimination among those rows. */
static void reduce_pivots_vartime(const window *w, size_t end, size_t *pivots)
{
    size_t at = w->rank;
    for (uint32_t left = w->pivots; left != 0; left &= left - 1, at++) {
        const uint32_t bit = left & -left;
        size_t found = at;
        while (!(window_bits(w, found) & bit))
            found++;
        swap_rows(w, at, found);
        for (size_t row = w->rank; row < end; row++) {
            if (row != at && (window_bits(w, row) & bit))
                add_row(w, row, at);
        }
        if (pivots != NULL)
            pivots[at] = w->column + (size_t)__builtin_ctz(bit);
    }
}

/* Only the entries whose bits are all pivots are filled. Entry 0 stays zero. */
static void fill_tables_vartime(const window *w, size_t first_word, size_t words)
{
    size_t row = w->rank;
    for (uint32_t left = w->pivots; left != 0; left &= left - 1, row++) {
        const size_t at = (size_t)__builtin_ctz(left), table = 256 * (at >> 3),
                     bit = 1U << (at & 7);
        const size_t earlier = w->pivots >> (at & ~(size_t)7) & (bit - 1);
        const uint64_t *pivot = bit_matrix_row(w->m, row) + first_word;
        size_t subset = 0;
        do {
            w->m->kernels->add(bit_matrix_row(&w->sums, table + bit + subset),
                               bit_matrix_row(&w->sums, table + subset), pivot, 8 * words);
            subset = (subset - earlier) & earlier;
        } while (subset != 0);
    }
}

static void add_sums_vartime(const window *w, size_t from, size_t to, size_t first_word,
                             size_t words)
{
    for (size_t row = from; row < to; row++) {
        const uint32_t bits = window_bits(w, row) & w->pivots;
        const uint64_t *sums[TABLES];
        for (size_t i = 0; i < TABLES; i++)
            sums[i] = bit_matrix_row(&w->sums, 256 * i + (bits >> 8 * i & 0xff));
        if (bits != 0)
            w->m->kernels->add_four(bit_matrix_row(w->m, row) + first_word, sums, words);
    }
}

/* The strips go from right to left, so that the window itself changes last. */
static void clear_window_vartime(const window *w, size_t end, bool reduce)
{
    for (size_t stop = w->m->row_words, words; stop > w->skip; stop -= words) {
        words = (stop - w->skip - 1) % STRIP_WORDS + 1;
        fill_tables_vartime(w, stop - words, words);
        add_sums_vartime(w, 0, reduce ? w->rank : 0, stop - words, words);
        add_sums_vartime(w, end, w->m->rows, stop - words, words);
    }
}

size_t gf2n_bit_matrix_echelon_vartime(task *work, bit_matrix *m, size_t rows, size_t columns,
                                       bool reduce, size_t *pivots)
{
    window w = {.m = m};
    if (!gf2n_bit_matrix_init(work, &w.sums, 256 * TABLES,
                              64 * min_size(m->row_words, STRIP_WORDS)))
        return 0;
    for (; w.column < columns && w.rank < rows; w.column += WINDOW) {
        const size_t width = min_size(columns - w.column, WINDOW);
        w.skip = w.column >> 6 & ~(size_t)3; /* whole vectors */
        const size_t end = find_pivots_vartime(&w, rows, (uint32_t)last_word_mask(width));
        reduce_pivots_vartime(&w, end, pivots);
        if (end > w.rank)
            clear_window_vartime(&w, end, reduce);
        w.rank = end;
    }
    gf2n_task_release(work, w.sums.memory);
    return w.rank;
}
