/* What all extensions share: the choice of a representation, the trace and the square root. */
#include "gf2n/field/extension.h"

#include "gf2n/field/arithmetic.h"
#include "gf2n/field/flat.h"

gf2n_field *gf2n_extension_new(task *work, const gf2n_field *base, size_t length)
{
    const size_t width = base->degree;
    extension_field *extension;
    if (width == 1)
        extension = gf2n_flat_new(work, length);
    else if (length == 2)
        extension = gf2n_quadratic_new(work, base);
    else
        extension = gf2n_tower_new(work, base, length);
    if (extension == NULL)
        return NULL;

    extension->modulus.base = width == 1 ? field_prime(base) : base;
    extension->modulus.length = length;
    extension->modulus.width = width;
    modulus_add_power(&extension->modulus, extension->field.one, 0);
    return &extension->field;
}

bool gf2n_extension_set_tail_vartime(task *work, gf2n_field *ring, const uint64_t *tail)
{
    modulus *f = &((extension_field *)ring)->modulus;
    words_copy(f->tail, tail, ring->words);
    if (f->width == 1)
        gf2n_flat_set_tail_vartime(ring, work->scratch);
    else if (f->length == 2)
        gf2n_quadratic_set_tail_vartime(ring, work->scratch);
    else
        gf2n_tower_set_tail_vartime(ring);
    return gf2n_field_fits_scratch(work, ring);
}

gf2n_field *gf2n_extension_make_vartime(task *work, const gf2n_field *base, size_t length,
                                        const uint64_t *tail)
{
    gf2n_field *ring = gf2n_extension_new(work, base, length);
    return ring != NULL && gf2n_extension_set_tail_vartime(work, ring, tail)
               ? gf2n_extension_finish_vartime(work, ring)
               : NULL;
}

gf2n_field *gf2n_prime_field_new_vartime(task *work)
{
    extension_field *prime = gf2n_flat_new(work, 1);
    if (prime == NULL)
        return NULL;
    gf2n_field *field = &prime->field;
    prime->modulus = (modulus){.base = field, .length = 1, .width = 1, .tail = {1}};
    field->one[0] = 1;
    field->spec = "x+1";
    gf2n_flat_set_tail_vartime(field, work->scratch);
    return gf2n_extension_finish_vartime(work, field);
}

void gf2n_extension_x(const gf2n_field *ring, uint64_t *out)
{
    ASSERT(modulus_of(ring)->length >= 2);
    words_clear(out, ring->words);
    modulus_add_power(modulus_of(ring), out, 1);
}

/* Only a normal basis changes the bits: a base's elements are a tower's constants. */
void gf2n_lift(const gf2n_field *field, const gf2n_field *part, uint64_t *a, uint64_t *scratch)
{
    if (field == part)
        return;
    gf2n_lift(field->below, part, a, scratch);
    if (field->kind == FIELD_NORMAL) {
        words_copy(scratch, a, field->words);
        bit_matrix_apply(&normal_of(field)->from_inner, a, scratch);
    }
}

/*
 * By Euler's lemma, Tr(b/f′(x)) is the coefficient of x^(length−1) in b. So the trace of a down to
 * the base is the top coefficient of a·f′(x), and the base takes it on down to GF(2).
 */
static uint64_t extension_trace(const gf2n_field *field, const uint64_t *a, uint64_t *scratch)
{
    const extension_field *extension = (const extension_field *)field;
    const gf2n_field *base = extension->modulus.base;
    const size_t width = extension->modulus.width;
    uint64_t *product = scratch, *top = product + field->words;

    field->mul(field, product, a, extension->derivative, top);
    bits_extract(top, product, field->degree - width, width);
    return width == 1 ? top[0] : base->trace(base, top, top + base->words);
}

/* In characteristic two, (c·x^i)′ is c·x^(i−1) for odd i, and zero for even i. */
static void differentiate(uint64_t *out, const modulus *f)
{
    for (size_t i = 1; i < f->length; i += 2)
        gf2n_bits_add(out, (i - 1) * f->width, f->tail, i * f->width, f->width);
    if (f->length & 1)
        modulus_add_power(f, out, f->length - 1);
}

/* The words of each half that split_squares() writes. */
static size_t half_words(const gf2n_field *field)
{
    return field->kind == FIELD_FLAT ? round_up(field->words, 2) : field->words;
}

/* The e and o for which a = e² + x·o²: the roots of a's even coefficients, and of its odd ones. */
static void split_squares(const gf2n_field *field, uint64_t *even, uint64_t *odd, const uint64_t *a,
                          uint64_t *scratch)
{
    const modulus *f = modulus_of(field);
    if (f->width == 1) {
        flat_of(field)->product.kernels->unzip(even, odd, a, field->words);
        return;
    }
    words_clear(even, field->words);
    words_clear(odd, field->words);
    for (size_t i = 0; i < f->length; i++) {
        bits_extract(scratch, a, i * f->width, f->width);
        f->base->sqrt(f->base, scratch, scratch, scratch + f->base->words);
        gf2n_bits_add(i & 1 ? odd : even, (i >> 1) * f->width, scratch, 0, f->width);
    }
}

/* √a = e + √x·o */
static void extension_sqrt(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                           uint64_t *scratch)
{
    uint64_t *even = scratch, *odd = even + half_words(field), *rest = odd + half_words(field);
    split_squares(field, even, odd, a, rest);
    field->mul(field, out, odd, ((const extension_field *)field)->root_of_x, rest);
    words_add(out, even, field->words);
}

/* The modulus is e² + x·o² too, and is zero, so √x = e/o. */
static void find_root_of_x(extension_field *extension, uint64_t *scratch)
{
    const gf2n_field *field = &extension->field;
    const modulus *f = &extension->modulus;
    uint64_t *even = scratch, *odd = even + half_words(field), *rest = odd + half_words(field);

    split_squares(field, even, odd, f->tail, rest);
    modulus_add_power(f, f->length & 1 ? odd : even, f->length >> 1);
    field->inv(field, odd, odd, rest);
    field->mul(field, extension->root_of_x, even, odd, rest);
}

static void solve_by_squarings(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               uint64_t *scratch)
{
    gf2n_field_solve(field, out, a, field->degree, field->of_trace_one, scratch);
}

gf2n_field *gf2n_extension_finish_vartime(task *work, gf2n_field *ring)
{
    const modulus *f = modulus_of(ring);
    differentiate(((extension_field *)ring)->derivative, f);
    ring->trace = extension_trace;
    ring->sqrt = extension_sqrt;
    ring->solve = solve_by_squarings;

    if (f->width == 1)
        gf2n_flat_finish(ring, work->scratch);
    else if (f->length == 2)
        gf2n_quadratic_finish(ring, work->scratch);
    find_root_of_x((extension_field *)ring, work->scratch);
    return gf2n_field_finish_vartime(work, ring);
}
