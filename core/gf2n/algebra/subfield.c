/* Setting up a subfield K: where it lies in the field, and the matrices that speed up its calls. */
#include "gf2n/algebra/subfield.h"

#include "gf2n/algebra/map.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"

/* Where K lies */

/* Whether the same bits stand for the same elements in both. */
static bool is_same_vartime(const gf2n_field *a, const gf2n_field *b)
{
    a = field_without_tables(a);
    b = field_without_tables(b);
    if (a->kind != b->kind || a->degree != b->degree)
        return false;
    const bool is_normal = a->kind == FIELD_NORMAL;
    return field_equal_vartime(a, is_normal ? normal_of(a)->generator : modulus_of(a)->tail,
                               is_normal ? normal_of(b)->generator : modulus_of(b)->tail) &&
           (a->kind == FIELD_FLAT || is_same_vartime(a->below, b->below));
}

/* K among the fields that the field is built on, or NULL. */
static const gf2n_field *find_part_vartime(const gf2n_subfield *s, bool *under_normal_basis)
{
    const gf2n_field *part = s->field;
    for (; part != NULL && !is_same_vartime(part, s->k); part = part->below)
        *under_normal_basis |= part->kind == FIELD_NORMAL;
    return part;
}

static bool embed_vartime(task *work, gf2n_subfield *s, const gf2n_field *part)
{
    gf2n_map map;
    if (part == NULL && gf2n_map_build_vartime(work, &map, s->k, s->field, 0)) {
        s->embed = map.forward;
    } else if (gf2n_bit_matrix_init(work, &s->embed, s->k->degree, s->field->degree)) {
        for (size_t i = 0; i < s->k->degree; i++) {
            bit_flip(bit_matrix_row(&s->embed, i), i);
            gf2n_lift(s->field, part, bit_matrix_row(&s->embed, i), work->scratch);
        }
    }
    return !task_failed(work);
}

/*
 * For nearly every g, the g^i for i < d are a basis over K, and so their products by K's own basis
 * are one over GF(2). The projection is the coordinate of g^0.
 */
static bool project_vartime(task *work, gf2n_subfield *s)
{
    const gf2n_field *field = s->field;
    const size_t n = field->degree, w = s->k->degree;
    uint64_t *g = work->scratch, state = 0;
    bit_matrix basis = {0}, images = {0};
    bool found = false;

    if (gf2n_bit_matrix_init(work, &basis, n, n) && gf2n_bit_matrix_init(work, &images, n, w)) {
        words_copy(basis.words, s->embed.words, w * field->words);
        for (size_t i = 0; i < w; i++)
            bit_flip(bit_matrix_row(&images, i), i);
    }
    while (!found && gf2n_task_spend(work, (n - w) * field->mul_price)) {
        gf2n_bits_draw(g, n, &state);
        for (size_t i = w; i < n; i++)
            field->mul(field, bit_matrix_row(&basis, i), bit_matrix_row(&basis, i - w), g,
                       g + field->words);
        found = gf2n_bit_matrix_interpolate_vartime(work, &s->project, &basis, &images);
    }
    return found;
}

/* Over GF(2), any bit that is set in one is a projection. */
static bool place_binary_vartime(task *work, gf2n_subfield *s)
{
    const size_t bit = gf2n_bits_length_vartime(s->field->one, s->field->words) - 1;
    if (bit == 0)
        return true;
    if (!gf2n_bit_matrix_init(work, &s->project, s->field->degree, 1))
        return false;
    *bit_matrix_row(&s->project, bit) = 1;
    return true;
}

static bool place_vartime(task *work, gf2n_subfield *s)
{
    bool under_normal_basis = false;
    if (s->k->degree == 1)
        return place_binary_vartime(work, s);
    const gf2n_field *part = find_part_vartime(s, &under_normal_basis);
    return (part != NULL && !under_normal_basis) ||
           (embed_vartime(work, s, part) && project_vartime(work, s));
}

/* Matrices for Frobenius and the trace. They change no result, and are stored where they pay. */

/* In a flat field, a ↦ a^(2^squarings) sends x^i to the i-th power of the image of x. */
static bool flat_frobenius_vartime(task *work, bit_matrix *out, const gf2n_field *flat,
                                   size_t squarings)
{
    uint64_t image[MAX_MATRIX_DEGREE / 64];
    gf2n_extension_x(flat, image);
    gf2n_field_frobenius(flat, image, image, squarings, work->scratch);
    return gf2n_bit_matrix_init(work, out, flat->degree, flat->degree) &&
           gf2n_list_powers(work, flat, out, image);
}

/* A K-linear map of the field, into the field or into K. */
typedef void linear_operation(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                              size_t level);

static void frobenius_at(const gf2n_subfield *s, uint64_t *out, const uint64_t *a, size_t level)
{
    gf2n_subfield_frobenius(s, out, a, level == 0 ? 1 : (size_t)1 << (level - 1));
    if (level > 0)
        gf2n_subfield_frobenius(s, out, out, (size_t)1 << (level - 1));
}

static void trace_at(const gf2n_subfield *s, uint64_t *out, const uint64_t *a,
                     size_t level __attribute__((unused)))
{
    gf2n_subfield_trace(s, out, a);
}

/*
 * Fills `out` only at the end, since the operation would use it. If an element is d elements of K
 * end to end, the w rows for each of those are multiples of one image.
 */
static bool tabulate_vartime(task *work, gf2n_subfield *s, bit_matrix *out,
                             linear_operation *operation, size_t level)
{
    const gf2n_field *field = s->field, *k = s->k;
    const bool into_k = operation == trace_at, by_multiples = s->project.words == NULL;
    uint64_t *unit = work->scratch, *image = unit + field->words;
    bit_matrix m;

    if (!gf2n_bit_matrix_init(work, &m, field->degree, into_k ? k->degree : field->degree))
        return false;
    for (size_t i = 0; i < field->degree; i++) {
        const size_t bit = by_multiples ? i % k->degree : i;
        words_clear(unit, field->words);
        if (by_multiples && bit == 0) {
            gf2n_bits_add(unit, i, k->one, 0, k->degree);
            operation(s, image, unit, level);
            words_clear(unit, field->words);
        }
        bit_flip(unit, bit);
        if (!by_multiples)
            operation(s, bit_matrix_row(&m, i), unit, level);
        else if (into_k)
            gf2n_mul(k, bit_matrix_row(&m, i), unit, image);
        else
            gf2n_subfield_scale(s, bit_matrix_row(&m, i), unit, image);
    }
    *out = m;
    return true;
}

/* A normal basis rotates, and tables square in a step or two. */
static bool frobenius_pays(const gf2n_field *field, size_t squarings)
{
    return (field->kind == FIELD_FLAT || field->kind == FIELD_TOWER) &&
           squarings * field->sqr_price > change_of_basis_price(field);
}

static bool store_matrices_vartime(task *work, gf2n_subfield *s)
{
    work->budget = UINT64_MAX; /* they are optional, and matrices_fit() has allowed for them */
    for (size_t level = 0; (size_t)1 << level < s->length && !task_failed(work); level++) {
        const size_t squarings = s->k->degree << level;
        if (!frobenius_pays(s->field, squarings))
            continue;
        if (s->field->kind == FIELD_FLAT)
            flat_frobenius_vartime(work, &s->frobenius[level], s->field, squarings);
        else
            tabulate_vartime(work, s, &s->frobenius[level], frobenius_at, level);
    }
    /* The field has its own trace to GF(2). */
    return !task_failed(work) &&
           (s->k->degree == 1 || tabulate_vartime(work, s, &s->trace, trace_at, 0));
}

/* An image takes w squarings at the first level, and then about four matrices for each level. */
static bool matrices_fit(const gf2n_subfield *s)
{
    const gf2n_field *field = s->field;
    const uint64_t images = s->project.words == NULL ? s->length : field->degree;
    const uint64_t levels = top_bit(2 * s->length);
    const uint64_t image_price =
        s->k->degree * field->sqr_price + 4 * levels * change_of_basis_price(field);
    return field->degree <= MAX_MATRIX_DEGREE && images * image_price <= field->budget / 4;
}

/* The public calls */

gf2n_subfield *gf2n_subfield_new_vartime(const gf2n_field *k, const gf2n_field *field,
                                         gf2n_error *error)
{
    task work;
    if (!is_given(k, "the subfield", error) || !is_given(field, "the field", error))
        return NULL;
    gf2n_task_begin_in(&work, field, "setting this up");
    work.budget = price_times(work.budget, 4);

    gf2n_subfield *s = gf2n_task_allocate(&work, 1, sizeof *s);
    if (gf2n_task_add_scratch(&work)) {
        /* If K's degree does not divide the field's, the map says so. */
        *s = (gf2n_subfield){.field = field, .k = k, .length = field->degree / k->degree};
        if (place_vartime(&work, s) && matrices_fit(s))
            store_matrices_vartime(&work, s);
        for (size_t level = 0; level < FROBENIUS_LEVELS; level++)
            gf2n_task_keep(s->frobenius[level].memory);
        gf2n_task_keep(s->embed.memory);
        gf2n_task_keep(s->project.memory);
        gf2n_task_keep(s->trace.memory);
    }
    return gf2n_task_end_with(&work, s, error);
}

void gf2n_subfield_free(gf2n_subfield *subfield)
{
    gf2n_object_free(subfield);
}
