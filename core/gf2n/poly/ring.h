/*
 * The ring F[x], as one task sees it. Operands are imported into the form that is fastest to
 * compute in, and results are exported from it: F becomes its flat copy, if it has one, and
 * coefficients in GF(2) are packed into bits.
 *
 * Memory is the task's. Once that has failed every operation does nothing, so only a loop, or code
 * that reads coefficients itself, has to ask ring_ok(). Operations pay nothing unless they say so.
 * A result may replace any operand, unless its function says otherwise.
 */
#ifndef GF2N_POLY_RING_H
#define GF2N_POLY_RING_H

#include "gf2n/binary/product.h"
#include "gf2n/field/extension.h"
#include "gf2n/field/items.h"
#include "gf2n_poly.h"

/* Bits or items, lowest first, and zeros from `length` to the end of the memory. {0} is zero. */
typedef struct {
    uint64_t *words;
    size_t length;
    size_t capacity; /* in words */
} poly;

typedef enum {
    RING_PUBLIC,       /* for *_vartime: operands lose their leading zeros */
    RING_SECRET,       /* they keep them, and products wipe their frames */
    RING_SECRET_ITEMS, /* the same, and even GF(2) is an array of items */
} ring_mode;

/* As many lengths as the recursion of one gcd or one tree of points has in use. */
#define RING_PLANS 24

typedef struct {
    task *work;
    const gf2n_field *outer; /* the caller's */
    const gf2n_field *field; /* the one to compute in */
    ring_mode mode;
    bool packed;
    size_t item_bits; /* that a coefficient takes in memory */

    /* What product.c keeps from one product to the next */
    binary_product *plans; /* RING_PLANS of them, or NULL until one is kept */
    size_t next_plan;
    uint64_t *scratch;
    size_t scratch_words;
} poly_ring;

void gf2n_ring_init(poly_ring *ring, task *work, const gf2n_field *field, ring_mode mode);

/* The same in a new task that has no budget. It fails if the field is NULL. */
bool gf2n_ring_begin(poly_ring *ring, task *work, const gf2n_field *field, ring_mode mode);

/* The body of a public call on secrets: checks its field and output, runs `call`, and wipes. */
#define RETURN_WIPED(field, depth, out, error, call)                               \
    volatile uint64_t done = false;                                                \
    if (is_given(field, "the field", error) && is_given(out, "the output", error)) \
        CALL_AND_WIPE((field)->cpu, depth, 0, done = (call));                      \
    return take_result(&done) != 0

static inline bool ring_ok(const poly_ring *ring)
{
    return !task_failed(ring->work);
}

/* Fails if the degree is past the limit, or the coefficients take over an eighth of the memory. */
bool gf2n_ring_check_length(poly_ring *ring, uint64_t length, const char *what);

/* Between the caller's form and the ring's (convert.c) */

/* Fails unless `a` is a polynomial over the caller's field, within the limits. */
bool gf2n_ring_check(poly_ring *ring, const gf2n_poly *a);

/* `out` starts as zero. `what` names the array in an error. `packed` has items end to end. */
void gf2n_ring_import_array(poly_ring *ring, poly *out, const void *items, size_t count,
                            const char *what);
void gf2n_ring_import(poly_ring *ring, poly *out, const gf2n_poly *a);
void gf2n_ring_import_packed(poly_ring *ring, poly *out, const uint64_t *packed, size_t count);
void gf2n_ring_import_modulus(poly_ring *ring, poly *out, const modulus *f);

/* Makes `a` an array over the caller's field. It is no longer an operand of the ring. */
void gf2n_ring_to_array(poly_ring *ring, poly *a);

/* Does that to each in[i], and hands it to out[i] unless that is NULL. A failure hands none. */
void gf2n_ring_export(poly_ring *ring, gf2n_poly *const *out, poly *in, size_t count);

/* The representation that `field` multiplies in: itself, or one step towards a flat one. */
static inline const gf2n_field *field_computed_in(const gf2n_field *field)
{
    if (field->kind == FIELD_TABLE)
        return field->below;
    return field->change.field != NULL ? field->change.field : field;
}

/* Rewrites an array in place, from `field` to field_computed_in(field) or back. */
void gf2n_ring_change_basis(poly_ring *ring, const gf2n_field *field, void *items, size_t count,
                            bool back);

/* Storage, and linear operations */

static inline size_t ring_words(const poly_ring *ring, size_t length)
{
    return (size_t)(((uint64_t)length * ring->item_bits + 63) >> 6);
}

/* In a ring that is not packed. */
static inline void *ring_item(const poly_ring *ring, const poly *a, size_t index)
{
    return (uint8_t *)a->words + index * (ring->item_bits >> 3);
}

static inline void ring_get(const poly_ring *ring, uint64_t *out, const poly *a, size_t index)
{
    if (ring->packed)
        *out = bit_at(a->words, index);
    else
        item_get(ring->field, out, a->words, index);
}

static inline void poly_swap(poly *a, poly *b)
{
    const poly first = *a;
    *a = *b;
    *b = first;
}

/* Makes ring->scratch at least that long, and returns its first cache line, or NULL. */
uint64_t *gf2n_ring_scratch(poly_ring *ring, size_t words);

void gf2n_ring_free(poly_ring *ring, poly *a);
void gf2n_ring_free_each(poly_ring *ring, poly *list, size_t count);

/* out = in, and in = 0. */
void gf2n_ring_move(poly_ring *ring, poly *out, poly *in);

/* Drops coefficients from the top, or puts zeros there. False if the ring has failed. */
bool gf2n_ring_resize(poly_ring *ring, poly *a, size_t length);
void gf2n_ring_trim_vartime(poly_ring *ring, poly *a);

/* These three grow `out` as needed, and `in` is another polynomial. */

/* Adds `count` coefficients of `in`, starting at `from`, to those of `out` that start at `to`. */
void gf2n_ring_add_range(poly_ring *ring, poly *out, size_t to, const poly *in, size_t from,
                         size_t count);
void gf2n_ring_add(poly_ring *ring, poly *out, const poly *in);

/* out += factor·x^shift·in. In a packed ring it branches on the factor. */
void gf2n_ring_add_multiple(poly_ring *ring, poly *out, const uint64_t *factor, size_t shift,
                            const poly *in);
uint64_t gf2n_ring_multiple_price(const poly_ring *ring, size_t length);

/* out += coefficient·x^exponent */
void gf2n_ring_add_term(poly_ring *ring, poly *out, const uint64_t *coefficient, size_t exponent);

/* The `count` coefficients that start at `from`; all of them; and up to `count` from the top. */
void gf2n_ring_slice(poly_ring *ring, poly *out, const poly *in, size_t from, size_t count);
void gf2n_ring_copy(poly_ring *ring, poly *out, const poly *in);
void gf2n_ring_top(poly_ring *ring, poly *out, const poly *in, size_t count);

/* The factor is not zero. */
void gf2n_ring_scale(poly_ring *ring, poly *a, const uint64_t *factor);
void gf2n_ring_derivative(poly_ring *ring, poly *out, const poly *a);

/* 1/(the leading coefficient), and one if `a` is zero. */
void gf2n_ring_leading_inverse_vartime(poly_ring *ring, uint64_t *out, const poly *a);
void gf2n_ring_make_monic_vartime(poly_ring *ring, poly *a);

/* Products (product.c), in time that depends only on the lengths */

void gf2n_ring_mul(poly_ring *ring, poly *out, const poly *a, const poly *b);
void gf2n_ring_sqr(poly_ring *ring, poly *out, const poly *a);

/* Of a product of two polynomials of this length. */
uint64_t gf2n_ring_mul_price(const poly_ring *ring, size_t length);

/* Each coefficient of `values` is `a` at that of `points`. The ring is not packed. */
void gf2n_ring_evaluate(poly_ring *ring, poly *values, const poly *a, const poly *points);

#endif
