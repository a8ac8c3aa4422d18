/*
 * A flat copy of a field.
 *
 * If g generates a field of degree n over GF(2), then g^i ↦ x^i is an isomorphism onto GF(2)[x]
 * modulo g's minimal polynomial. Nearly every g does. Its powers are the rows of the matrix
 * `back`, whose inverse is `there`, and the image of g^n is the polynomial's tail. That tail is
 * dense, but a reduction costs little beside a change of basis.
 */
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"

void gf2n_mul_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             const uint64_t *b, uint64_t *scratch)
{
    const change_of_basis *change = &field->change;
    uint64_t *x = scratch, *y = x + field->words;
    bit_matrix_apply(&change->there, x, a);
    bit_matrix_apply(&change->there, y, b);
    change->field->mul(change->field, x, x, y, y + field->words);
    bit_matrix_apply(&change->back, out, x);
}

static void in_other_basis(const gf2n_field *field, unary_operation *operation, uint64_t *out,
                           const uint64_t *a, uint64_t *scratch)
{
    bit_matrix_apply(&field->change.there, scratch, a);
    operation(field->change.field, scratch, scratch, scratch + field->words);
    bit_matrix_apply(&field->change.back, out, scratch);
}

void gf2n_inv_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             uint64_t *scratch)
{
    in_other_basis(field, field->change.field->inv, out, a, scratch);
}

static void sqr_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               uint64_t *scratch)
{
    in_other_basis(field, field->change.field->sqr, out, a, scratch);
}

static void sqrt_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                uint64_t *scratch)
{
    in_other_basis(field, field->change.field->sqrt, out, a, scratch);
}

/* Set-up */

static void choose_operations(gf2n_field *field)
{
    const gf2n_field *flat = field->change.field;
    const uint64_t mul_price = 3 * change_of_basis_price(field) + flat->mul_price;
    const uint64_t sqr_price = 2 * change_of_basis_price(field) + flat->sqr_price;
    const bool is_normal = field->kind == FIELD_NORMAL, is_small = field->degree <= SMALL_DEGREE;

    field->inv = gf2n_inv_in_other_basis;
    if (!is_normal)
        field->sqrt = sqrt_in_other_basis;
    if (!is_small && mul_price < field->mul_price)
        field->mul = gf2n_mul_in_other_basis;
    if (!is_small && sqr_price < field->sqr_price)
        field->sqr = sqr_in_other_basis;
    if (is_small ||
        (field->mul == gf2n_mul_in_other_basis && (is_normal || field->sqr == sqr_in_other_basis)))
        field->depth = flat->depth;
    if (!is_small && field->depth < field->mul_depth)
        field->mul_depth = field->depth;
    field->mul_scratch_words =
        max_size(field->mul_scratch_words, 2 * field->words + flat->mul_scratch_words);
    field->scratch_words = max_size(field->scratch_words, 2 * field->words + flat->scratch_words);

    /* Prices only fall, so an extension of this field fits any budget that it fitted before. */
    field->mul_price = price_min(field->mul_price, mul_price);
    field->sqr_price = price_min(field->sqr_price, sqr_price);
}

void gf2n_add_flat_copy_vartime(task *work, gf2n_field *field)
{
    uint64_t g[MAX_MATRIX_DEGREE / 64], top_power[MAX_MATRIX_DEGREE / 64], *tail = g, state = 0;
    change_of_basis change;

    ASSERT(field->degree <= MAX_MATRIX_DEGREE);
    gf2n_bit_matrix_init(work, &change.back, field->degree, field->degree);
    do {
        gf2n_bits_draw(g, field->degree, &state);
        if (!gf2n_list_powers(work, field, &change.back, g))
            return;
    } while (!gf2n_bit_matrix_invert_vartime(work, &change.there, &change.back));
    field->mul(field, top_power, bit_matrix_row(&change.back, field->degree - 1), g, work->scratch);
    bit_matrix_apply(&change.there, tail, top_power);
    change.field = gf2n_extension_make_vartime(work, field_prime(field), field->degree, tail);
    if (change.field == NULL)
        return;
    gf2n_task_keep(change.there.memory);
    gf2n_task_keep(change.back.memory);
    field->change = change;
    choose_operations(field);
}
