/* Matrices over a field. Every row operation is one call on a whole array. */
#include <inttypes.h>

#include "gf2n/field/items.h"

/* In steps of the budget: one call on an array beside its items, and an inverse in products. */
#define CALL_PRICE 40
#define INVERSE_PRODUCTS 100

/* Products */

static WIPED void multiply_row(const gf2n_field *field, void *out, const void *row, const void *b,
                               size_t inner, size_t columns, uint64_t *entry)
{
    if (columns == 1) {
        gf2n_array_dot(field, entry, row, b, inner);
        gf2n_array_set(field, out, 0, entry);
        return;
    }
    items_clear(field, out, columns);
    for (size_t i = 0; i < inner; i++) {
        gf2n_array_get(field, entry, row, i);
        gf2n_array_mul_add(field, out, entry, item_at(field, b, i * columns), columns);
    }
}

void gf2n_matrix_mul(const gf2n_field *field, void *out, const void *a, const void *b, size_t rows,
                     size_t inner, size_t columns)
{
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, field->words,
                  for (size_t row = 0; row < rows && columns > 0; row++)
                      multiply_row(field, item_at(field, out, row * columns),
                                   item_at(field, a, row * inner), b, inner, columns, scratch));
}

/* Gauss-Jordan elimination on the rows of (a | b). Only a's entries choose the steps. */

typedef struct {
    const gf2n_field *field;
    size_t rows, inner, columns;
    uint8_t *entries;
    size_t rank;
} linear_system;

static void *entry_at(const linear_system *s, size_t row, size_t column)
{
    return item_at(s->field, s->entries, row * (s->inner + s->columns) + column);
}

static bool get_nonzero_vartime(const linear_system *s, uint64_t *out, size_t row, size_t column)
{
    item_get(s->field, out, entry_at(s, row, column), 0);
    CT_DECLASSIFY(out, s->field->words * sizeof *out, "a is public, though it shares words with b");
    return !field_is_zero_vartime(s->field, out);
}

static void eliminate_column_vartime(linear_system *s, size_t column, uint64_t *entry)
{
    const gf2n_field *field = s->field;
    const size_t count = s->inner + s->columns - column;
    void *pivot = entry_at(s, s->rank, column);
    size_t found = s->rank;

    while (found < s->rows && !get_nonzero_vartime(s, entry, found, column))
        found++;
    if (found == s->rows)
        return;
    if (found != s->rank) /* a sum serves as well as an exchange */
        gf2n_array_add(field, pivot, pivot, entry_at(s, found, column), count);
    gf2n_inv(field, entry, entry);
    gf2n_array_scale(field, pivot, entry, pivot, count);
    /* A rank alone needs nothing of the rows above. */
    for (size_t row = s->columns > 0 ? 0 : s->rank; row < s->rows; row++) {
        if (row != s->rank && get_nonzero_vartime(s, entry, row, column))
            gf2n_array_mul_add(field, entry_at(s, row, column), entry, pivot, count);
    }
    s->rank++;
}

/* Whether b is zero in every row where a has become zero. */
static bool is_consistent(const linear_system *s)
{
    const size_t size = (s->rows - s->rank) * (s->inner + s->columns) * item_bytes(s->field);
    const uint8_t *rest = entry_at(s, s->rank, 0);
    uint64_t any = 0;
    for (size_t i = 0; i < size; i++)
        any |= rest[i];
    any = ct_mask_nonzero(any);
    CT_DECLASSIFY(&any, sizeof any, "the caller learns whether there is a solution");
    return any == 0;
}

/* The unknown of a row's leading one is that row of b. */
static void write_solution_vartime(const linear_system *s, void *out, uint64_t *entry)
{
    const size_t row_bytes = s->columns * item_bytes(s->field);
    for (size_t unknown = 0, row = 0; unknown < s->inner; unknown++) {
        uint8_t *target = (uint8_t *)out + unknown * row_bytes;
        if (row < s->rank && get_nonzero_vartime(s, entry, row, unknown))
            memcpy(target, entry_at(s, row++, s->inner), row_bytes);
        else
            memset(target, 0, row_bytes);
    }
}

/* A NULL b is the identity. */
static void load(linear_system *s, const void *a, const void *b)
{
    const gf2n_field *field = s->field;
    for (size_t row = 0; row < s->rows; row++) {
        memcpy(entry_at(s, row, 0), item_at(field, a, row * s->inner),
               s->inner * item_bytes(field));
        if (b != NULL)
            memcpy(entry_at(s, row, s->inner), item_at(field, b, row * s->columns),
                   s->columns * item_bytes(field));
        else if (row < s->columns)
            item_set(field, entry_at(s, row, s->inner), row, field->one);
    }
}

static void eliminate_vartime(task *work, linear_system *s, void *out, const void *a, const void *b,
                              uint64_t *entry)
{
    load(s, a, b);
    for (size_t column = 0; column < s->inner && s->rank < s->rows; column++)
        eliminate_column_vartime(s, column, entry);
    if (!is_consistent(s))
        (void)task_fail(work, GF2N_ERROR_NO_RESULT,
                        "there is no %s: the %zu by %zu matrix has rank %zu",
                        b == NULL ? "inverse" : "solution", s->rows, s->inner, s->rank);
    else if (s->columns > 0)
        write_solution_vartime(s, out, entry);
}

/* Pays for the elimination, and allocates its entries. */
static bool prepare_vartime(task *work, linear_system *s, const void *a)
{
    const gf2n_field *field = s->field;
    const size_t width = s->inner + s->columns;
    const uint64_t entries = width < s->inner ? UINT64_MAX : price_times(s->rows, width);
    if (price_times(entries, item_bytes(field)) > PTRDIFF_MAX)
        return task_fail(work, GF2N_ERROR_LIMIT, "a matrix of %zu by %zu is larger than any memory",
                         s->rows, max_size(s->inner, s->columns));

    const uint64_t row_price = CALL_PRICE + gf2n_items_mul_add_price(field, width);
    const size_t pivots = min_size(s->rows, s->inner);
    const uint64_t price = price_times(price_min(price_times(row_price, s->rows), INT64_MAX) +
                                           INVERSE_PRODUCTS * field->mul_price,
                                       pivots);
    if (price > work->budget)
        return task_fail(
            work, GF2N_ERROR_BUDGET,
            "elimination on %zu rows of %zu entries takes more than the budget of %" PRIu64
            " steps",
            s->rows, width, work->budget);
    s->entries = gf2n_task_allocate(work, (size_t)entries, item_bytes(field));
    if (s->entries == NULL)
        return false;

    if (s->rows * s->inner > 0 && !is_given(a, "the matrix", &work->error))
        return false;
    /* An entry with stray bits would pass for a pivot, and might have no inverse. */
    const size_t i = gf2n_items_find_too_large(field, a, s->rows * s->inner);
    return i == s->rows * s->inner ||
           task_fail(work, GF2N_ERROR_RANGE,
                     "the entry in row %zu, column %zu is too large for GF(2^%zu)", i / s->inner,
                     i % s->inner, field->degree);
}

static WIPED bool solve_vartime(linear_system *s, void *out, const void *a, const void *b,
                                gf2n_error *error, uint64_t *entry)
{
    task work;
    gf2n_task_begin_in(&work, s->field, "this elimination");
    if (prepare_vartime(&work, s, a) && s->inner + s->columns > 0)
        eliminate_vartime(&work, s, out, a, b, entry);
    s->entries = NULL;
    return gf2n_task_end(&work, error);
}

static bool run_vartime(linear_system *s, void *out, const void *a, const void *b,
                        gf2n_error *error)
{
    volatile uint64_t done = false;
    if (is_given(s->field, "the field", error))
        CALL_AND_WIPE(s->field->cpu, WIPE_FIELD, s->field->words,
                      done = solve_vartime(s, out, a, b, error, scratch));
    return take_result(&done) != 0;
}

bool gf2n_matrix_rank_vartime(const gf2n_field *field, size_t *out, const void *a, size_t rows,
                              size_t columns, gf2n_error *error)
{
    linear_system s = {.field = field, .rows = rows, .inner = columns};
    if (!run_vartime(&s, NULL, a, NULL, error))
        return false;
    *out = s.rank;
    return true;
}

bool gf2n_matrix_solve_vartime(const gf2n_field *field, void *out, const void *a, const void *b,
                               size_t rows, size_t inner, size_t columns, gf2n_error *error)
{
    linear_system s = {.field = field, .rows = rows, .inner = inner, .columns = columns};
    return (rows == 0 || columns == 0 || is_given(b, "b", error)) &&
           run_vartime(&s, out, a, b, error);
}

bool gf2n_matrix_inv_vartime(const gf2n_field *field, void *out, const void *a, size_t size,
                             gf2n_error *error)
{
    linear_system s = {.field = field, .rows = size, .inner = size, .columns = size};
    return run_vartime(&s, out, a, NULL, error);
}
