/*
 * A normal basis: bit i stands for g^(2^i), so squaring is a rotation. Products and inverses take
 * a change of basis, which serves every generator alike: to the field inside, or to a flat copy.
 */
#include "gf2n/field/extension.h"

static void normal_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                       uint64_t *scratch __attribute__((unused)))
{
    const uint64_t top = bit_at(a, field->degree - 1);
    for (size_t i = field->words - 1; i > 0; i--)
        out[i] = a[i] << 1 | a[i - 1] >> 63;
    out[0] = a[0] << 1 | top;
    out[field->words - 1] &= last_word_mask(field->degree);
}

static void normal_sqrt(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                        uint64_t *scratch __attribute__((unused)))
{
    const size_t last = field->words - 1;
    const uint64_t lowest = a[0] & 1;
    for (size_t i = 0; i < last; i++)
        out[i] = a[i] >> 1 | a[i + 1] << 63;
    out[last] = a[last] >> 1 | lowest << ((field->degree - 1) & 63);
}

/* Bit i of r² + r is r_(i−1) + r_i, so r_i = a_0 + … + a_i. */
static void normal_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                         uint64_t *scratch __attribute__((unused)))
{
    uint64_t carry = 0;
    for (size_t i = 0; i < field->words; i++) {
        uint64_t sums = a[i];
        for (unsigned shift = 1; shift < 64; shift *= 2)
            sums ^= sums << shift;
        out[i] = sums ^ carry;
        carry = ct_mask_top_bit(out[i]);
    }
    out[field->words - 1] &= last_word_mask(field->degree);
}

/* Set-up */

/* Whether the generator's conjugates are a basis. If so, it fills both matrices. */
static bool try_generator_vartime(task *work, normal_field *normal)
{
    gf2n_field *field = &normal->field;
    const gf2n_field *inner = field->below;
    const bit_matrix *basis = &normal->to_inner;

    if (inner->trace(inner, normal->generator, work->scratch) == 0 ||
        !gf2n_task_spend(work, field->degree * inner->sqr_price))
        return false;
    words_copy(bit_matrix_row(basis, 0), normal->generator, field->words);
    for (size_t i = 1; i < field->degree; i++)
        inner->sqr(inner, bit_matrix_row(basis, i), bit_matrix_row(basis, i - 1), work->scratch);
    return gf2n_bit_matrix_invert_vartime(work, &normal->from_inner, basis);
}

static bool find_basis_vartime(task *work, normal_field *normal, const uint64_t *generator)
{
    const gf2n_field *field = &normal->field;
    uint64_t state = 0;

    if (generator != NULL) {
        words_copy(normal->generator, generator, field->words);
        return try_generator_vartime(work, normal) ||
               task_fail(work, GF2N_ERROR_NOT_NORMAL,
                         "the generator is not normal: its conjugates are not a basis");
    }
    do
        gf2n_bits_draw(normal->generator, field->degree, &state);
    while (!try_generator_vartime(work, normal) && !task_failed(work));
    return !task_failed(work);
}

gf2n_field *gf2n_normal_new_vartime(task *work, const gf2n_field *inner, const uint64_t *generator)
{
    normal_field *normal = gf2n_field_new(work, sizeof *normal, FIELD_NORMAL, inner->degree, inner);
    if (normal == NULL)
        return NULL;
    gf2n_field *field = &normal->field;
    if (!gf2n_bit_matrix_init(work, &normal->to_inner, field->degree, field->degree) ||
        !find_basis_vartime(work, normal, generator))
        return NULL;
    gf2n_task_keep(normal->to_inner.memory);
    gf2n_task_keep(normal->from_inner.memory);
    field->change = (change_of_basis){inner, normal->to_inner, normal->from_inner};
    /* One is the sum of the basis, whose elements all have trace one. */
    bit_matrix_apply(&field->change.back, field->one, inner->one);
    words_copy(field->trace_mask, field->one, field->words);
    field->mul = gf2n_mul_in_other_basis;
    field->sqr = normal_sqr;
    field->sqrt = normal_sqrt;
    field->inv = gf2n_inv_in_other_basis;
    field->trace = gf2n_field_trace_by_mask;
    field->solve = normal_solve;
    field->mul_price = inner->mul_price + (field->degree * (field->words + 8) >> 2);
    field->sqr_price = 4 + field->words;
    field->mul_scratch_words = 2 * field->words + inner->mul_scratch_words;
    field->scratch_words = 2 * field->words + inner->scratch_words;
    field->mul_depth = field->depth = inner->kind == FIELD_FLAT ? inner->depth : WIPE_FIELD;
    return gf2n_field_finish_vartime(work, field);
}
