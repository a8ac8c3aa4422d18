/*
 * Kronecker substitution. Let the field be B[t] modulo t^w + tail. A product of two coefficients
 * has fewer than 2w terms before it is reduced, so at x = t^(2w−1) a product of polynomials becomes
 * one product in B[t], whose slots do not overlap. Each slot is low + t^w·high, which is
 * low + tail·high in the field. In a flat field B is GF(2), where gf2x multiplies; a tower that has
 * no flat copy substitutes once for each extension. The longest products go by a transform instead.
 */
#include "gf2n/array/transform.h"
#include "gf2n/poly/ring.h"

/* Up to this many coefficients, a factor is applied one coefficient at a time. */
#define SHORT_FACTOR 3

/* Words in GF(2)[x], or items over a field. It is never empty. */
typedef struct {
    const void *at;
    size_t length;
} factor;

static void put_longer_first(factor *a, factor *b)
{
    const factor first = *a;
    if (a->length < b->length) {
        *a = *b;
        *b = first;
    }
}

/* Products in GF(2)[x] */

/* Planning Toom-Cook takes as long as a product of 100 words, so the ring keeps recent plans. */
static bool find_plan(poly_ring *ring, binary_product *plan, size_t long_words, size_t short_words)
{
    const binary_product *kept = ring->plans;
    for (size_t i = 0; kept != NULL && i < RING_PLANS && kept[i].toom_cook != NULL; i++) {
        if (kept[i].long_words == long_words && kept[i].short_words == short_words) {
            *plan = kept[i];
            return true;
        }
    }
    if (!gf2n_binary_plan(ring->work, plan, long_words, short_words) || plan->toom_cook == NULL)
        return ring_ok(ring);
    if (ring->plans == NULL)
        ring->plans = gf2n_task_allocate(ring->work, RING_PLANS, sizeof *ring->plans);
    if (ring->plans != NULL) {
        gf2n_task_release(ring->work, ring->plans[ring->next_plan].toom_cook);
        ring->plans[ring->next_plan] = *plan;
        ring->next_plan = ring->next_plan + 1 < RING_PLANS ? ring->next_plan + 1 : 0;
    }
    return ring_ok(ring);
}

static void mul_words(poly_ring *ring, uint64_t *out, factor a, factor b);

/* For an `a` that is longer than gf2x can take. */
static void mul_halved_words(poly_ring *ring, uint64_t *out, factor a, factor b)
{
    const size_t half = a.length >> 1, top_words = a.length - half + b.length;
    uint64_t *top = gf2n_task_allocate(ring->work, top_words, sizeof *top);
    if (top == NULL)
        return;
    mul_words(ring, out, (factor){a.at, half}, b);
    mul_words(ring, top, (factor){(const uint64_t *)a.at + half, a.length - half}, b);
    words_clear(out + half + b.length, a.length - half);
    words_add(out + half, top, top_words);
    gf2n_task_release(ring->work, top);
}

/* Writes a.length + b.length words. */
static void mul_words(poly_ring *ring, uint64_t *out, factor a, factor b)
{
    binary_product plan;
    put_longer_first(&a, &b);
    if (a.length > GF2X_MAX_WORDS) {
        mul_halved_words(ring, out, a, b);
        return;
    }
    uint64_t *memory = find_plan(ring, &plan, a.length, b.length)
                           ? gf2n_ring_scratch(ring, plan.scratch_words)
                           : NULL;
    if (memory == NULL)
        return;
    if (ring->mode != RING_PUBLIC &&
        plan.method == BY_TOOM_COOK) /* its frames alone may fill the call's depth */
        CALL_AND_WIPE(ring->work->cpu, plan.depth, 0,
                      gf2n_binary_mul(&plan, out, a.at, b.at, memory));
    else
        gf2n_binary_mul(&plan, out, a.at, b.at, memory);
}

/* Flat fields */

/* Where items have no spare bits, a slot is two whole items, and is filled and read by copying. */
static size_t slot_bits(const gf2n_field *field)
{
    return 2 * field->degree - !items_fill_their_bytes(field);
}

static size_t slot_words(const gf2n_field *field, size_t count)
{
    return (size_t)(((uint64_t)count * slot_bits(field) + 63) >> 6);
}

static void mul_flat(poly_ring *ring, const gf2n_field *field, void *low, void *high, factor a,
                     factor b)
{
    const size_t a_words = slot_words(field, a.length), b_words = slot_words(field, b.length);
    uint64_t *slots = gf2n_task_allocate(ring->work, 2 * (a_words + b_words), sizeof *slots);
    if (slots == NULL)
        return;
    uint64_t *product = slots + a_words + b_words;
    const size_t slot = slot_bits(field), count = a.length + b.length - 1;

    gf2n_items_to_slots(field, slots, slot, a.at, a.length);
    gf2n_items_to_slots(field, slots + a_words, slot, b.at, b.length);
    mul_words(ring, product, (factor){slots, a_words}, (factor){slots + a_words, b_words});
    gf2n_items_from_slots(field, low, product, 0, slot, count);
    if (field->degree > 1)
        gf2n_items_from_slots(field, high, product, field->degree, slot, count);
    gf2n_task_release(ring->work, slots);
}

/* Towers */

static void mul_items(poly_ring *ring, const gf2n_field *field, void *out, factor a, factor b);

/* Returns the polynomial over the base, which lies in `slots`. */
static factor fill_tower_slots(const gf2n_field *field, void *slots, factor a)
{
    const modulus *f = modulus_of(field);
    const size_t slot = 2 * f->length - 1;
    for (size_t i = 0; i < a.length; i++)
        items_unpack(f->base, item_at(f->base, slots, i * slot), item_at(field, a.at, i),
                     f->length);
    return (factor){slots, (a.length - 1) * slot + f->length};
}

static void mul_tower(poly_ring *ring, const gf2n_field *field, void *low, void *high, factor a,
                      factor b)
{
    const modulus *f = modulus_of(field);
    const size_t slot = 2 * f->length - 1;
    const size_t a_words = items_words(f->base, a.length * slot);
    const size_t words = a_words + items_words(f->base, b.length * slot);
    uint64_t *slots = gf2n_task_allocate(ring->work, 2 * words, sizeof *slots);

    ASSERT(field->degree > SMALL_DEGREE); /* every smaller tower has a flat copy */
    if (slots == NULL)
        return;
    mul_items(ring, f->base, slots + words, fill_tower_slots(field, slots, a),
              fill_tower_slots(field, slots + a_words, b));
    for (size_t i = 0; i < a.length + b.length - 1; i++) {
        const void *terms = item_at(f->base, slots + words, i * slot);
        items_pack(f->base, item_at(field, low, i), terms, f->length);
        items_pack(f->base, item_at(field, high, i), item_at(f->base, terms, f->length),
                   f->length - 1);
    }
    gf2n_task_release(ring->work, slots);
}

/* For a tower's base that computes in another representation. */
static void mul_in_other_basis(poly_ring *ring, const gf2n_field *field, void *out, factor a,
                               factor b)
{
    const size_t words = items_words(field, a.length + b.length);
    uint64_t *copies = gf2n_task_allocate(ring->work, words, sizeof *copies);
    if (copies == NULL)
        return;
    void *second = item_at(field, copies, a.length);

    memcpy(copies, a.at, a.length * item_bytes(field));
    memcpy(second, b.at, b.length * item_bytes(field));
    gf2n_ring_change_basis(ring, field, copies, a.length + b.length, false);
    mul_items(ring, field_computed_in(field), out, (factor){copies, a.length},
              (factor){second, b.length});
    gf2n_ring_change_basis(ring, field, out, a.length + b.length - 1, true);
    gf2n_task_release(ring->work, copies);
}

/* Writes a.length + b.length − 1 items. */
static void mul_items(poly_ring *ring, const gf2n_field *field, void *out, factor a, factor b)
{
    const size_t count = a.length + b.length - 1, words = items_words(field, count);
    if (field_computed_in(field) != field) {
        mul_in_other_basis(ring, field, out, a, b);
        return;
    }

    uint64_t *high = gf2n_task_allocate(ring->work, words, sizeof *high);
    if (high == NULL)
        return;
    if (field->kind == FIELD_FLAT)
        mul_flat(ring, field, out, high, a, b);
    else
        mul_tower(ring, field, out, high, a, b);
    gf2n_array_mul_add(field, out, modulus_of(field)->tail, high, count);
    gf2n_task_release(ring->work, high);
}

/* Long products, by the additive transform */

/*
 * The least length of two factors at which it wins, where their product fills its points. That is
 * sooner if the field has Cantor's basis, and never if items are mostly padding or multiplied
 * singly.
 */
static uint64_t break_even_length(const gf2n_field *field)
{
    if (field->degree % 64 == 0)
        return 2048;
    if (field->degree == 16 || field->degree == 32)
        return 8192;
    return field->words <= WIDE_WORDS && field->degree > 48 * field->words ? 8192 : UINT32_MAX;
}

/* A product that has one term too many for a power of two, as that of two monic halves has, gets it
 * by itself. */
static size_t transform_dimension(size_t length)
{
    return top_bit(length - 2) + 1;
}

/* Its lead grows as the cube root of the shorter length, and must make up for the unused points. */
static bool transform_is_faster(const gf2n_field *field, size_t shorter, size_t length)
{
    const size_t dimension = transform_dimension(length);
    const uint64_t sixteenths = 16 * (uint64_t)length >> dimension;
    return dimension <= min_size(field->degree, GF2N_MAX_TRANSFORM_DIMENSION) &&
           shorter * sixteenths * sixteenths * sixteenths >= break_even_length(field) << 12;
}

/* Cantor's basis, β₀ = 1 and β_(j+1)² + β_(j+1) = β_j, needs no products to convert. Else NULL. */
static const void *cantor_basis_vartime(poly_ring *ring, poly *basis, size_t dimension)
{
    const gf2n_field *field = ring->field;
    element beta;
    words_copy(beta, field->one, field->words);
    for (size_t j = 0; j < dimension; j++) {
        if (j > 0 && !gf2n_solve(field, beta, beta))
            return NULL;
        gf2n_ring_add_term(ring, basis, beta, j);
    }
    return basis->words;
}

/* Makes `values` those of the first `length` terms of `a`, at the points of `whole`. */
static void evaluate_on_subspace(poly_ring *ring, poly *values, const poly *a, size_t length,
                                 const gf2n_transform *whole)
{
    gf2n_transform part = *whole; /* the novel basis of a shorter polynomial is a prefix */
    part.dimension = top_bit(length - 1) + 1;
    gf2n_ring_resize(ring, values, (size_t)1 << whole->dimension);
    gf2n_ring_add_range(ring, values, 0, a, 0, length);
    if (!ring_ok(ring))
        return;
    gf2n_transform_from_monomials(&part, values->words, 1);
    gf2n_transform_forward(whole, values->words, 1);
}

static NEVER_INLINE void mul_by_transform(poly_ring *ring, poly *out, const poly *a, const poly *b)
{
    const size_t length = a->length + b->length - 1, dimension = transform_dimension(length);
    const bool has_extra_term = length > (size_t)1 << dimension;
    poly basis = {0}, other = {0};
    const void *points = cantor_basis_vartime(ring, &basis, dimension);
    gf2n_transform *t = ring_ok(ring) ? gf2n_transform_new_vartime(ring->field, points, dimension,
                                                                   NULL, &ring->work->error)
                                      : NULL;

    if (t != NULL) {
        evaluate_on_subspace(ring, out, a, a->length - has_extra_term, t);
        evaluate_on_subspace(ring, &other, b, b->length, t);
    }
    if (ring_ok(ring)) {
        gf2n_array_mul(ring->field, out->words, out->words, other.words, other.length);
        gf2n_transform_inverse(t, out->words, 1);
        gf2n_transform_to_monomials(t, out->words, 1);
    }
    if (has_extra_term) {
        element top;
        ring_get(ring, top, a, a->length - 1);
        gf2n_ring_add_multiple(ring, out, top, a->length - 1, b);
    }
    gf2n_transform_free(t);
    gf2n_ring_free(ring, &other);
    gf2n_ring_free(ring, &basis);
}

/* Polynomials */

static void add_multiples(poly_ring *ring, poly *out, const poly *longer, const poly *shorter)
{
    element coefficient;
    for (size_t i = 0; i < shorter->length; i++) {
        ring_get(ring, coefficient, shorter, i);
        gf2n_ring_add_multiple(ring, out, coefficient, i, longer);
    }
}

void gf2n_ring_mul(poly_ring *ring, poly *out, const poly *a, const poly *b)
{
    const size_t a_words = words_for(a->length), b_words = words_for(b->length);
    const size_t length = a->length + b->length - 1;
    poly product = {0};

    if (a->length == 0 || b->length == 0 ||
        !gf2n_ring_resize(ring, &product, ring->packed ? 64 * (a_words + b_words) : length)) {
        gf2n_ring_free(ring, out);
        return;
    }
    if (ring->packed)
        mul_words(ring, product.words, (factor){a->words, a_words}, (factor){b->words, b_words});
    else if (b->length <= SHORT_FACTOR)
        add_multiples(ring, &product, a, b);
    else if (a->length <= SHORT_FACTOR)
        add_multiples(ring, &product, b, a);
    else if (transform_is_faster(ring->field, min_size(a->length, b->length), length))
        mul_by_transform(ring, &product, a, b);
    else
        mul_items(ring, ring->field, product.words, (factor){a->words, a->length},
                  (factor){b->words, b->length});
    product.length = length;
    gf2n_ring_move(ring, out, &product);
}

/* (Σ a_i·x^i)² = Σ a_i²·x^2i */
void gf2n_ring_sqr(poly_ring *ring, poly *out, const poly *a)
{
    const size_t words = words_for(a->length);
    poly square = {0};

    if (a->length > 0 &&
        gf2n_ring_resize(ring, &square, ring->packed ? 128 * words : 2 * a->length)) {
        if (ring->packed) {
            binary_kernels_for(ring->field->cpu)->square(square.words, a->words, words);
        } else {
            gf2n_items_spread(ring->field, square.words, a->words, a->length);
            gf2n_array_mul(ring->field, square.words, square.words, square.words, square.length);
        }
        square.length = 2 * a->length - 1;
    }
    gf2n_ring_move(ring, out, &square);
}

uint64_t gf2n_ring_mul_price(const poly_ring *ring, size_t length)
{
    if (ring->packed)
        return 100 + gf2n_binary_long_mul_price(words_for(length));
    return 400 + gf2n_binary_long_mul_price(slot_words(ring->field, length)) +
           length * ring->field->mul_price;
}
