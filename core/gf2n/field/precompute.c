/*
 * A flat copy, a mask for the trace and a matrix for `solve`. A field works without any of them. So
 * that they never get a spec refused, they are paid from an allowance beside the budget, and one
 * that it cannot pay for is left out.
 */
#include "gf2n/binary/kernels.h"
#include "gf2n/field/extension.h"

/* Up to this degree they take well under a millisecond, and are not charged. */
#define FREE_DEGREE 128

/*
 * Without a matrix, solving takes up to 3n squarings, and a quadratic extension above solves twice.
 * With squarings dearer than this, that could pass half a second.
 */
#define DEAREST_SQUARING (500000000 / (3 * GF2N_MAX_DEGREE))
#define PORTABLE_SLOWDOWN 15

static void store_trace_vartime(task *work, gf2n_field *field)
{
    uint64_t *unit = work->scratch;
    if (!gf2n_task_spend(work, field->degree * field->mul_price))
        return;
    for (size_t i = 0; i < field->degree; i++) {
        words_clear(unit, field->words);
        bit_flip(unit, i);
        bits_poke(field->trace_mask, i, field->trace(field, unit, unit + field->words), 1);
    }
    field->trace = gf2n_field_trace_by_mask;
}

static void solve_by_matrix(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            uint64_t *scratch)
{
    bit_matrix_apply(&field->roots, scratch, a);
    words_copy(out, scratch, field->words);
}

/*
 * r ↦ r² + r is linear, with the kernel {0, 1} and the elements of trace zero as its image. With
 * one row replaced by an element of trace one it can be inverted. The row that is replaced
 * is that of a bit which is set in the element one.
 */
static void store_roots_vartime(task *work, gf2n_field *field)
{
    const size_t replaced = gf2n_bits_length_vartime(field->one, field->words) - 1;
    bit_matrix images;

    if (!gf2n_task_spend(work, field->degree * field->sqr_price) ||
        !gf2n_bit_matrix_init(work, &images, field->degree, field->degree))
        return;
    for (size_t i = 0; i < field->degree; i++) {
        uint64_t *row = bit_matrix_row(&images, i);
        bit_flip(row, i);
        field->sqr(field, row, row, work->scratch);
        bit_flip(row, i);
    }
    words_copy(bit_matrix_row(&images, replaced), field->of_trace_one, field->words);
    if (gf2n_bit_matrix_invert_vartime(work, &field->roots, &images))
        field->solve = solve_by_matrix;
    gf2n_task_keep(field->roots.memory);
    gf2n_task_release(work, images.memory);
}

static void try_to_store_vartime(task *work, gf2n_field *field, bool charged,
                                 void (*store)(task *work, gf2n_field *field))
{
    const uint64_t budget = work->budget, spent = work->spent;
    if (task_failed(work))
        return;
    work->budget = charged ? budget / 4 : UINT64_MAX;
    work->spent = work->spent_aside;
    store(work, field);
    if (charged)
        work->spent_aside = work->spent;
    if (work->error.status == GF2N_ERROR_BUDGET)
        work->error.status = GF2N_OK;
    work->budget = budget;
    work->spent = spent;
}

/* Its matrix is not charged: testing the modulus has paid for a third of the squarings or more. */
static bool solves_too_slowly(const gf2n_field *field)
{
    const bool by_squarings =
        field->kind == FIELD_FLAT || (field->kind == FIELD_TOWER && modulus_of(field)->length > 2);
    const uint64_t slowdown = binary_kernels_for(field->cpu)->native ? 1 : PORTABLE_SLOWDOWN;
    return by_squarings && field->sqr_price * slowdown > DEAREST_SQUARING;
}

gf2n_field *gf2n_field_precompute_vartime(task *work, gf2n_field *field)
{
    if (field == NULL)
        return NULL;
    const bool charged = field->degree > FREE_DEGREE, fits = field->degree <= MAX_MATRIX_DEGREE;
    const bool is_normal = field->kind == FIELD_NORMAL;
    const bool needs_roots = solves_too_slowly(field);

    if (fits && (field->kind == FIELD_TOWER || (is_normal && field_flat_copy(field) == NULL)))
        try_to_store_vartime(work, field, charged, gf2n_add_flat_copy_vartime);
    if (fits && field->trace != gf2n_field_trace_by_mask)
        try_to_store_vartime(work, field, charged, store_trace_vartime);
    if ((fits && !is_normal) || needs_roots)
        try_to_store_vartime(work, field, charged && !needs_roots, store_roots_vartime);
    return task_failed(work) ? NULL : field;
}
