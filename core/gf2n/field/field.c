/* Allocating and finishing a field of any representation, and the questions about it. */
#include "gf2n/field/field.h"

#include "base/assert.h"

bool gf2n_task_begin_in(task *work, const gf2n_field *field, const char *what)
{
    gf2n_task_begin(work, field != NULL ? field->cpu : (backend){0},
                    field != NULL ? field->budget : 0, what);
    return is_given(field, "the field", &work->error);
}

bool gf2n_task_add_scratch(task *work)
{
    work->scratch = gf2n_task_allocate(work, SCRATCH_WORDS, sizeof *work->scratch);
    return work->scratch != NULL;
}

void *gf2n_field_new(task *work, size_t size, field_kind kind, size_t degree,
                     const gf2n_field *below)
{
    ASSERT(size >= sizeof(gf2n_field) && degree >= 1 && degree <= GF2N_MAX_DEGREE);
    gf2n_field *field = gf2n_task_keep(gf2n_task_allocate(work, 1, size));
    if (field == NULL)
        return NULL;
    field->mul_depth = field->depth = WIPE_FIELD;
    field->kind = kind;
    field->degree = degree;
    field->words = words_for(degree);
    field->cpu = work->cpu;
    field->budget = work->budget;
    field->below = below;
    field->tabulated = kind == FIELD_TABLE || (below != NULL && below->tabulated);
    return field;
}

void gf2n_free(gf2n_field *field)
{
    gf2n_object_free(field);
}

bool gf2n_field_fits_scratch(task *work, const gf2n_field *field)
{
    return field->scratch_words <= FIELD_SCRATCH_WORDS ||
           task_fail(work, GF2N_ERROR_LIMIT,
                     "this field nests too deeply: it needs %zu bytes of stack, and may have %d",
                     8 * field->scratch_words, 8 * FIELD_SCRATCH_WORDS);
}

/* Fields of at most 16 bits, in any representation */

static void small_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                      uint64_t *scratch __attribute__((unused)))
{
    (field->degree <= 8 ? gf2n_small_mul8 : gf2n_small_mul16)(&field->small, out, a, b);
}

static void small_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                      uint64_t *scratch __attribute__((unused)))
{
    gf2n_small_sqr(&field->small, out, a);
}

/* Stores the products of the basis, and multiplies by those where that is faster. */
static void fill_small_field(gf2n_field *field, uint64_t *scratch)
{
    small_field *small = &field->small;
    small->degree = field->degree;
    small->one = (uint16_t)field->one[0];
    for (size_t i = 0; i < field->degree; i++) {
        for (size_t j = 0; j < field->degree; j++) {
            uint64_t a = UINT64_C(1) << i, b = UINT64_C(1) << j, product;
            field->mul(field, &product, &a, &b, scratch);
            small_map_add_row(&small->times_bit[i], j, product);
            if (i == j)
                small_map_add_row(&small->square_plus_self, i, product ^ a);
        }
    }
    if (field->kind == FIELD_TABLE)
        return;
    field->mul_price = field->degree <= 8 ? 6 : 16;
    field->sqr_price = 4;
    field->sqr = small_sqr;
    if (field->mul_depth != WIPE_LEAF) /* else it has a carry-less instruction, which is faster */
        field->mul = small_mul;
    field->mul_depth = WIPE_LEAF;
}

gf2n_field *gf2n_field_finish_vartime(task *work, gf2n_field *field)
{
    ASSERT(field->mul != NULL && field->sqr != NULL && field->inv != NULL && field->trace != NULL);
    ASSERT(field->sqrt != NULL && field->solve != NULL);
    ASSERT(field->mul_scratch_words <= field->scratch_words);
    if (!gf2n_field_fits_scratch(work, field))
        return NULL;
    if (field->degree <= SMALL_DEGREE)
        fill_small_field(field, work->scratch);

    /* Half of all elements have trace one, though in a sparse basis no small one may. */
    uint64_t state = 0;
    do
        gf2n_bits_draw(field->of_trace_one, field->degree, &state);
    while (field->trace(field, field->of_trace_one, work->scratch) == 0);
    return field;
}

uint64_t gf2n_field_trace_by_mask(const gf2n_field *field, const uint64_t *a,
                                  uint64_t *scratch __attribute__((unused)))
{
    return words_dot(a, field->trace_mask, field->words);
}

size_t gf2n_degree(const gf2n_field *field)
{
    return field->degree;
}

size_t gf2n_words(const gf2n_field *field)
{
    return field->words;
}

size_t gf2n_bytes(const gf2n_field *field)
{
    return (field->degree + 7) >> 3;
}

const char *gf2n_backend(const gf2n_field *field)
{
    return field->cpu.name;
}

bool gf2n_is_constant_time(const gf2n_field *field)
{
    return !field->tabulated;
}

const char *gf2n_spec(const gf2n_field *field)
{
    return field->spec;
}
