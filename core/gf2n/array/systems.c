/*
 * What elimination answers: ranks, determinants, echelon forms, kernels, solutions and inverses.
 * Each call works on a copy of (a | b), in the form that is fastest, and writes its outputs last.
 */
#include <inttypes.h>

#include "gf2n/array/matrix.h"

/* In steps of the budget: one call on an array beside its items, and an inverse in products. */
#define CALL_PRICE 40
#define INVERSE_PRODUCTS 100

typedef enum {
    RANK,
    DETERMINANT,
    ECHELON,
    KERNEL,
    SOLUTION,
    INVERSE,
    SYSTEMATIC,
} goal;

typedef struct {
    goal goal;
    matrix a, b;
    matrix out;             /* a determinant is an element, and a kernel need not fill the rows */
    size_t *count, *pivots; /* the rank or the kernel's dimension; and for an echelon form */
} request;

typedef struct {
    task work;
    const gf2n_field *field;
    matrix m;
    size_t b_column; /* where b starts: in a packed row, at a word */
    echelon_form form;
    size_t rank;
} linear_system;

/* Before the work */

static uint64_t price_vartime(const request *r, const gf2n_field *field, size_t width)
{
    const size_t rows = r->a.rows, pivots = min_size(rows, r->a.columns);
    if (field->degree == 1 && r->goal != SYSTEMATIC)
        return echelon_price(pivots, rows, words_for(width));

    const uint64_t row_price = field->degree == 1
                                   ? 4 + (words_for(width) >> 2)
                                   : CALL_PRICE + gf2n_items_mul_add_price(field, width);
    const uint64_t pivot_price = price_min(price_times(row_price, rows), INT64_MAX >> 1)
                                 << (r->goal == SYSTEMATIC);
    return price_times(pivot_price + INVERSE_PRODUCTS * field->mul_price, pivots);
}

static bool check_size_vartime(linear_system *s, const request *r)
{
    const size_t rows = r->a.rows, longest = max_size(r->a.columns, r->b.columns);
    const uint64_t entries = price_times(max_size(rows, 1), longest);
    const uint64_t solution_entries = price_times(r->a.columns, r->b.columns);
    if (price_times(entries | solution_entries, item_bytes(s->field)) > PTRDIFF_MAX >> 1)
        return task_fail(&s->work, GF2N_ERROR_LIMIT,
                         "a matrix of %zu by %zu is larger than any memory", rows, longest);
    if (price_vartime(r, s->field, r->a.columns + r->b.columns) > s->work.budget)
        return task_fail(
            &s->work, GF2N_ERROR_BUDGET,
            "elimination on %zu rows of %zu entries takes more than the budget of %" PRIu64
            " steps",
            rows, r->a.columns + r->b.columns, s->work.budget);
    if (r->goal == SYSTEMATIC && rows > r->a.columns)
        return task_fail(&s->work, GF2N_ERROR_RANGE,
                         "a systematic form needs at least as many columns as rows, not %zu by %zu",
                         rows, r->a.columns);
    return true;
}

/* An entry with stray bits would pass for a pivot, and might have no inverse. */
static bool check_entries_vartime(linear_system *s, const matrix *m, const char *name)
{
    const size_t count = m->rows * m->columns;
    if (count == 0 || !is_given(m->data, name, &s->work.error))
        return count == 0;
    const size_t i = m->packed ? count : gf2n_items_find_too_large(s->field, m->data, count);
    return i == count ||
           task_fail(&s->work, GF2N_ERROR_RANGE,
                     "in %s, the entry in row %zu, column %zu is too large for GF(2^%zu)", name,
                     i / m->columns, i % m->columns, s->field->degree);
}

static bool has_room(linear_system *s, const request *r, size_t rank)
{
    return r->goal != KERNEL || r->a.columns - rank <= r->out.rows ||
           task_fail(&s->work, GF2N_ERROR_RANGE,
                     "the kernel has dimension %zu or more, and there is room for %zu",
                     r->a.columns - rank, r->out.rows);
}

static bool load_vartime(linear_system *s, const request *r)
{
    const size_t rows = r->a.rows, most_pivots = min_size(rows, r->a.columns);
    const bool has_output = r->out.rows > 0 && r->out.columns > 0;

    if (!check_size_vartime(s, r) || !has_room(s, r, most_pivots) ||
        (has_output && !is_given(r->out.data, "the output", &s->work.error)))
        return false;
    s->b_column =
        s->field->degree == 1 && r->b.columns > 0 ? round_up(r->a.columns, 64) : r->a.columns;
    s->form.columns = r->a.columns;
    s->form.reduce = r->goal != RANK && r->goal != DETERMINANT;
    s->form.pivots = gf2n_task_allocate(&s->work, most_pivots, sizeof(size_t));
    s->form.determinant = gf2n_task_allocate(&s->work, s->field->words, sizeof(uint64_t));
    if (!gf2n_matrix_init(&s->work, &s->m, s->field, rows, s->b_column + r->b.columns) ||
        !check_entries_vartime(s, &r->a, "the matrix") ||
        (r->goal == SOLUTION && !check_entries_vartime(s, &r->b, "b")))
        return false;

    gf2n_matrix_copy(&s->m, &r->a);
    for (size_t row = 0; row < rows && r->b.columns > 0; row++) {
        if (r->goal == INVERSE)
            matrix_set_one(&s->m, row, s->b_column + row);
        else
            gf2n_matrix_copy_entries(&s->m, row, s->b_column, &r->b, row, 0, r->b.columns);
    }
    return gf2n_matrix_change_basis(&s->work, &s->m, field_for_arrays(s->field));
}

/* After it */

/* Whether b is zero in every row where a has become zero. */
static bool is_consistent(const linear_system *s)
{
    const uint8_t *rest = matrix_row(&s->m, s->rank);
    uint64_t any = 0;
    for (size_t i = 0; i < (s->m.rows - s->rank) * s->m.stride; i++)
        any |= rest[i];
    any = ct_mask_nonzero(any);
    CT_DECLASSIFY(&any, sizeof any, "the caller learns whether there is a solution");
    return any == 0;
}

/* The unknown of a row's pivot is that row of b. */
static void write_solution_vartime(linear_system *s, const request *r)
{
    if (!is_consistent(s)) {
        (void)task_fail(
            &s->work, GF2N_ERROR_NO_RESULT, "there is no %s: the %zu by %zu matrix has rank %zu",
            r->goal == INVERSE ? "inverse" : "solution", r->a.rows, r->a.columns, s->rank);
    } else if (r->out.rows > 0 && r->out.columns > 0) {
        memset(r->out.data, 0, r->out.rows * r->out.stride);
        for (size_t row = 0; row < s->rank; row++)
            gf2n_matrix_copy_entries(&r->out, s->form.pivots[row], 0, &s->m, row, s->b_column,
                                     r->out.columns);
    }
}

/* Puts entry i of a row in the column of pivot i, by runs of adjacent pivots. */
static void spread_to_pivots_vartime(const linear_system *s, void *out, const void *row)
{
    const size_t *pivots = s->form.pivots;
    for (size_t first = 0, end = 0; first < s->rank; first = end) {
        while (end < s->rank && pivots[end] - pivots[first] == end - first)
            end++;
        if (s->m.packed)
            gf2n_bits_add(out, pivots[first], row, first, end - first);
        else
            items_add(s->field, item_at(s->field, out, pivots[first]),
                      item_at(s->field, row, first), end - first);
    }
}

/* Each column with no pivot gives a vector: one there, and that column's entries at the pivots. */
static void write_kernel_vartime(linear_system *s, const request *r)
{
    const size_t columns = r->a.columns;
    matrix transposed, vector;

    if (!has_room(s, r, s->rank) ||
        !gf2n_matrix_init(&s->work, &transposed, s->field, columns, s->rank) ||
        !gf2n_matrix_init(&s->work, &vector, s->field, 1, columns))
        return;
    gf2n_matrix_transpose_to(&transposed, &s->m);
    for (size_t column = 0, passed = 0; column < columns; column++) {
        if (passed < s->rank && s->form.pivots[passed] == column) {
            passed++;
            continue;
        }
        memset(vector.data, 0, vector.stride);
        matrix_set_one(&vector, 0, column);
        spread_to_pivots_vartime(s, vector.data, matrix_row(&transposed, column));
        gf2n_matrix_copy_entries(&r->out, column - passed, 0, &vector, 0, 0, columns);
    }
}

static void write_determinant_vartime(const linear_system *s, const request *r)
{
    uint64_t *out = matrix_row(&r->out, 0);
    if (s->rank < r->a.rows)
        words_clear(out, s->field->words);
    else if (field_for_arrays(s->field) != s->field)
        bit_matrix_apply(&s->field->change.back, out, s->form.determinant);
    else
        words_copy(out, s->form.determinant, s->field->words);
}

static void write_outputs_vartime(linear_system *s, const request *r)
{
    if (r->goal == DETERMINANT)
        write_determinant_vartime(s, r);
    else if (r->goal == ECHELON || r->goal == SYSTEMATIC)
        gf2n_matrix_copy(&r->out, &s->m);
    else if (r->goal == KERNEL)
        write_kernel_vartime(s, r);
    else if (r->goal != RANK)
        write_solution_vartime(s, r);
    if (task_failed(&s->work))
        return;
    if (r->count != NULL)
        *r->count = r->goal == KERNEL ? r->a.columns - s->rank : s->rank;
    if (r->pivots != NULL)
        memcpy(r->pivots, s->form.pivots, s->rank * sizeof *r->pivots);
}

static bool make_systematic(linear_system *s, uint64_t *scratch)
{
    uint64_t exists = gf2n_matrix_make_systematic(&s->m, scratch);
    CT_DECLASSIFY(&exists, sizeof exists, "the caller learns whether there is such a form");
    return exists != 0 ||
           task_fail(&s->work, GF2N_ERROR_NO_RESULT,
                     "there is no systematic form: the first %zu columns are dependent", s->m.rows);
}

static WIPED bool answer(const request *r, gf2n_error *error, uint64_t *scratch)
{
    linear_system s = {.field = r->a.packed ? field_prime(r->a.field) : r->a.field};

    gf2n_task_begin_in(&s.work, r->a.field, "this elimination");
    if (load_vartime(&s, r)) {
        if (r->goal == SYSTEMATIC)
            make_systematic(&s, scratch);
        else
            s.rank = gf2n_matrix_eliminate_vartime(&s.work, &s.m, &s.form, scratch);
    }
    if (!task_failed(&s.work) &&
        (!s.form.reduce || gf2n_matrix_change_basis(&s.work, &s.m, s.field)))
        write_outputs_vartime(&s, r);
    return gf2n_task_end(&s.work, error);
}

static bool run(const request *r, gf2n_error *error)
{
    const gf2n_field *field = r->a.field;
    const bool needs_count = r->goal == RANK || r->goal == KERNEL;
    volatile uint64_t done = false;
    if (is_given(field, "the field", error) &&
        (!needs_count || is_given(r->count, "the output", error)))
        CALL_AND_WIPE(field->cpu, WIPE_FIELD, gf2n_matrix_scratch_words(field),
                      done = answer(r, error, scratch));
    return take_result(&done) != 0;
}

/* The public calls, which are alike for both forms. Each of `out`, `a` and `b` is a `type`. */

/* run() refuses a NULL field. */
static matrix unchecked_matrix(const gf2n_field *field, const void *data, size_t rows,
                               size_t columns)
{
    return field != NULL ? plain_matrix(field, data, rows, columns) : (matrix){0};
}

/* NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter) */
#define DEFINE_CALLS(prefix, form, type)                                                          \
    bool prefix##_rank_vartime(const gf2n_field *field, size_t *out, const type *a, size_t rows,  \
                               size_t columns, gf2n_error *error)                                 \
    {                                                                                             \
        return run(&(request){RANK, form(field, a, rows, columns), .count = out}, error);         \
    }                                                                                             \
    bool prefix##_echelon_vartime(const gf2n_field *field, type *out, size_t *rank,               \
                                  size_t *pivots, const type *a, size_t rows, size_t columns,     \
                                  gf2n_error *error)                                              \
    {                                                                                             \
        return run(&(request){ECHELON, form(field, a, rows, columns),                             \
                              .out = form(field, out, rows, columns), .count = rank,              \
                              .pivots = pivots},                                                  \
                   error);                                                                        \
    }                                                                                             \
    bool prefix##_kernel_vartime(const gf2n_field *field, type *out, size_t capacity,             \
                                 size_t *dimension, const type *a, size_t rows, size_t columns,   \
                                 gf2n_error *error)                                               \
    {                                                                                             \
        return run(&(request){KERNEL, form(field, a, rows, columns),                              \
                              .out = form(field, out, capacity, columns), .count = dimension},    \
                   error);                                                                        \
    }                                                                                             \
    bool prefix##_solve_vartime(const gf2n_field *field, type *out, const type *a, const type *b, \
                                size_t rows, size_t inner, size_t columns, gf2n_error *error)     \
    {                                                                                             \
        return run(&(request){SOLUTION, form(field, a, rows, inner),                              \
                              form(field, b, rows, columns),                                      \
                              .out = form(field, out, inner, columns)},                           \
                   error);                                                                        \
    }                                                                                             \
    bool prefix##_inv_vartime(const gf2n_field *field, type *out, const type *a, size_t size,     \
                              gf2n_error *error)                                                  \
    {                                                                                             \
        return run(&(request){INVERSE, form(field, a, size, size), form(field, NULL, size, size), \
                              .out = form(field, out, size, size)},                               \
                   error);                                                                        \
    }                                                                                             \
    bool prefix##_systematic(const gf2n_field *field, type *out, const type *a, size_t rows,      \
                             size_t columns, gf2n_error *error)                                   \
    {                                                                                             \
        return run(&(request){SYSTEMATIC, form(field, a, rows, columns),                          \
                              .out = form(field, out, rows, columns)},                            \
                   error);                                                                        \
    }

DEFINE_CALLS(gf2n_matrix, unchecked_matrix, void)
DEFINE_CALLS(gf2n_packed, packed_matrix, uint64_t)

bool gf2n_matrix_determinant_vartime(const gf2n_field *field, uint64_t *out, const void *a,
                                     size_t size, gf2n_error *error)
{
    return run(&(request){DETERMINANT, unchecked_matrix(field, a, size, size),
                          .out = unchecked_matrix(field, out, 1, 1)},
               error);
}
/* NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter) */
