/*
 * An embedding of GF(2^m) in GF(2^n) is linear over GF(2), so a map is a bit matrix each way.
 *
 *  1. generators.c finds α in the source and β in the target with one minimal polynomial of degree
 *     m. Then φ: α^i ↦ β^i is an embedding.
 *  2. The m embeddings are a ↦ φ(a)^(2^k), for k < m. One k sends each extension's x to the least
 *     root of its modulus, as gf2n.h promises. The twist is added to it, and β becomes β^(2^k).
 *  3. Those steps look through any wrappers, so the powers are rewritten in the outermost bases.
 *  4. Elimination turns the pairs (α^i, β^i) into the matrices.
 *
 * For example, x² + x + 1 has the roots 6 and 7 modulo x⁴ + x + 1. If φ(x) = 7, then k = 1, as
 * 7² = 6.
 */
#include "gf2n/algebra/map.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"

typedef struct {
    task *work;
    const gf2n_field *outer[2];      /* the source and the target */
    generated_subfield subfields[2]; /* the same without their wrappers */
    bit_matrix powers[2];            /* of the generators */
} embedding;

/* Row i of e->powers[which] becomes the i-th power of the generator. */
static bool list_powers(embedding *e, size_t which)
{
    const generated_subfield *s = &e->subfields[which];
    return gf2n_list_powers(e->work, s->field, &e->powers[which], s->generator);
}

/*
 * The k of step 2 for the extension `part` and those below it, where `first` is φ. Given the k for
 * its base of w bits, the embeddings that agree there are k, k + w, k + 2w …, one for each root of
 * the extension's modulus. The least root picks one.
 */
static size_t count_squarings_vartime(embedding *e, const bit_matrix *first, const gf2n_field *part)
{
    part = field_top_extension(part);
    if (part->degree == 1)
        return 0;
    const size_t below = part->below == NULL ? 0 : count_squarings_vartime(e, first, part->below);
    const gf2n_field *target = e->subfields[1].field;
    uint64_t *root = e->work->scratch, *least = root + GF2N_MAX_WORDS;
    uint64_t *rest = least + GF2N_MAX_WORDS;
    size_t best = 0;

    words_clear(least, GF2N_MAX_WORDS);
    gf2n_extension_x(part, least);
    gf2n_lift(e->subfields[0].field, part, least, rest);
    bit_matrix_apply(first, root, least);
    for (size_t i = 0; i < modulus_of(part)->length; i++) {
        gf2n_field_frobenius(target, root, root, i == 0 ? below : modulus_of(part)->width, rest);
        if (i == 0 || gf2n_words_mask_less(root, least, target->words)) {
            words_copy(least, root, target->words);
            best = i;
        }
    }
    return below + best * modulus_of(part)->width;
}

/* Step 2. */
static bool choose_conjugate_vartime(embedding *e, size_t twist)
{
    generated_subfield *target = &e->subfields[1];
    const size_t degree = e->outer[0]->degree;
    bit_matrix first;

    if (!gf2n_task_spend(e->work, 4 * degree * target->field->sqr_price) ||
        !gf2n_bit_matrix_interpolate_vartime(e->work, &first, &e->powers[0], &e->powers[1]))
        return false;
    const size_t squarings =
        count_squarings_vartime(e, &first, e->subfields[0].field) + twist % degree;
    gf2n_task_release(e->work, first.memory);
    gf2n_field_frobenius(target->field, target->generator, target->generator, squarings % degree,
                         e->work->scratch);
    return list_powers(e, 1);
}

/* Step 1. Between equal moduli, x and x will do. */
static bool find_generators_vartime(embedding *e)
{
    const gf2n_field *from = e->subfields[0].field, *to = e->subfields[1].field;
    const bool same_modulus =
        from->kind == FIELD_FLAT && to->kind == FIELD_FLAT && from->degree == to->degree &&
        from->degree > 1 && field_equal_vartime(from, modulus_of(from)->tail, modulus_of(to)->tail);
    if (!same_modulus)
        return gf2n_match_generators_vartime(e->work, e->subfields, from->degree);
    gf2n_extension_x(from, e->subfields[0].generator);
    gf2n_extension_x(to, e->subfields[1].generator);
    return true;
}

/* Step 3. */
static bool wrap_powers(embedding *e, size_t which)
{
    const gf2n_field *outer = e->outer[which], *inner = e->subfields[which].field;
    const bit_matrix *powers = &e->powers[which];
    /* A product in a normal basis is three such changes of basis. */
    const uint64_t extra =
        outer->mul_price > inner->mul_price ? outer->mul_price - inner->mul_price : 0;

    if (!gf2n_task_spend(e->work, powers->rows * (extra >> 2)))
        return false;
    for (size_t i = 0; i < powers->rows; i++)
        gf2n_lift(outer, inner, bit_matrix_row(powers, i), e->work->scratch);
    return true;
}

bool gf2n_map_build_vartime(task *work, gf2n_map *map, const gf2n_field *from, const gf2n_field *to,
                            size_t twist)
{
    embedding *e = &(embedding){
        .work = work,
        .outer = {from, to},
        .subfields = {{.field = field_top_extension(from)}, {.field = field_top_extension(to)}}};
    const uint64_t least_price =
        from->degree * (e->subfields[0].field->mul_price + 2 * e->subfields[1].field->mul_price);
    bit_matrix *powers = e->powers;

    map->cpu = to->cpu;
    if (to->degree % from->degree != 0)
        return task_fail(work, GF2N_ERROR_NOT_SUBFIELD,
                         "GF(2^%zu) is not a subfield of GF(2^%zu): %zu does not divide %zu",
                         from->degree, to->degree, from->degree, to->degree);
    return gf2n_task_can_afford(work, least_price) && find_generators_vartime(e) &&
           gf2n_bit_matrix_init(work, &powers[0], from->degree, from->degree) &&
           gf2n_bit_matrix_init(work, &powers[1], from->degree, to->degree) && list_powers(e, 0) &&
           list_powers(e, 1) && choose_conjugate_vartime(e, twist) && wrap_powers(e, 0) &&
           wrap_powers(e, 1) &&
           gf2n_bit_matrix_interpolate_vartime(work, &map->forward, &powers[0], &powers[1]) &&
           gf2n_bit_matrix_interpolate_vartime(work, &map->backward, &powers[1], &powers[0]);
}
