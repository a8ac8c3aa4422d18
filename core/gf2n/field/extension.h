/*
 * The four representations. Two are extensions, base[x] modulo a modulus: a flat field over GF(2),
 * and a tower over any larger base. Two wrap another field: tables, and a normal basis.
 */
#ifndef GF2N_FIELD_EXTENSION_H
#define GF2N_FIELD_EXTENSION_H

#include "base/assert.h"
#include "gf2n/field/field.h"

/* x^length + tail, with coefficients of `width` bits from `base`. GF(2) is its own base. */
typedef struct {
    const gf2n_field *base;
    size_t length, width;
    element tail;
} modulus;

/* Adds x^exponent to a packed polynomial over the modulus's base. */
static inline void modulus_add_power(const modulus *over, uint64_t *packed, size_t exponent)
{
    gf2n_bits_add(packed, exponent * over->width, over->base->one, 0, over->width);
}

/* Extensions */

typedef struct {
    gf2n_field field;
    modulus modulus;
    element derivative; /* of the modulus, at x */
    element root_of_x;
} extension_field;

static inline const modulus *modulus_of(const gf2n_field *extension)
{
    ASSERT(extension->kind == FIELD_FLAT || extension->kind == FIELD_TOWER);
    return &((const extension_field *)extension)->modulus;
}

/* The GF(2) that a field is built on. */
static inline const gf2n_field *field_prime(const gf2n_field *field)
{
    const gf2n_field *base = modulus_of(field_top_extension(field))->base;
    return base == field ? field : field_prime(base);
}

gf2n_field *gf2n_prime_field_new_vartime(task *work);

/*
 * An extension is made in three steps, so that a search can try many moduli in one object. Until it
 * is finished, with an irreducible modulus, it is only a ring with `mul` and `sqr`.
 */
gf2n_field *gf2n_extension_new(task *work, const gf2n_field *base, size_t length);
bool gf2n_extension_set_tail_vartime(task *work, gf2n_field *ring, const uint64_t *tail);
gf2n_field *gf2n_extension_finish_vartime(task *work, gf2n_field *ring);

/* All three, for a modulus that is known to be irreducible. */
gf2n_field *gf2n_extension_make_vartime(task *work, const gf2n_field *base, size_t length,
                                        const uint64_t *tail);

/* The element x, in an extension of length two or more. */
void gf2n_extension_x(const gf2n_field *ring, uint64_t *out);

/*
 * Rewrites in place an element of `part`, a field somewhere inside `field`, as one of `field`. Its
 * upper words must be zero. Takes one element of scratch.
 */
void gf2n_lift(const gf2n_field *field, const gf2n_field *part, uint64_t *a, uint64_t *scratch);

/* The parts of those steps: each *_new allocates, and each *_set_tail plans the arithmetic. */

extension_field *gf2n_flat_new(task *work, size_t length);
void gf2n_flat_set_tail_vartime(gf2n_field *field, uint64_t *scratch);
void gf2n_flat_finish(gf2n_field *field, uint64_t *scratch);

/* A tower of length two. */
extension_field *gf2n_quadratic_new(task *work, const gf2n_field *base);
void gf2n_quadratic_set_tail_vartime(gf2n_field *ring, uint64_t *scratch);
void gf2n_quadratic_finish(gf2n_field *field, uint64_t *scratch);

/* A longer tower. */
extension_field *gf2n_tower_new(task *work, const gf2n_field *base, size_t length);
void gf2n_tower_set_tail_vartime(gf2n_field *ring);
void gf2n_tower_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a, uint64_t *scratch);
size_t gf2n_tower_inverse_scratch_words(const modulus *m);

/* Wrappers */

gf2n_field *gf2n_table_new_vartime(task *work, const gf2n_field *inner);

/* A NULL generator asks for a search. */
gf2n_field *gf2n_normal_new_vartime(task *work, const gf2n_field *inner, const uint64_t *generator);

typedef struct {
    gf2n_field field;
    element generator; /* in the field inside */
    bit_matrix to_inner, from_inner;
} normal_field;

static inline const normal_field *normal_of(const gf2n_field *field)
{
    ASSERT(field->kind == FIELD_NORMAL);
    return (const normal_field *)field;
}

#endif
