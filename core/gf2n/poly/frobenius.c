/*
 * Over GF(2^w), a^q is w squarings. It is also a(x^q), since the map fixes the field. With the
 * first m powers of x^q stored, each block of m terms of a is a sum of their multiples, and
 * Horner's rule joins the blocks (Brent and Kung). The powers are computed once squarings have cost
 * as much as they will, so a call that ends early never pays for them.
 */
#include "gf2n/poly/frobenius.h"

#define MAX_POWERS_WORDS ((size_t)1 << 21) /* 16 MiB */

/* A square modulo f takes two products, and a product three. */
static uint64_t squares_price(const poly_ring *ring, size_t degree)
{
    return 2 * ring->field->degree * gf2n_ring_mul_price(ring, degree);
}

void gf2n_frobenius_set_vartime(poly_ring *ring, frobenius_map *map, const poly *f)
{
    gf2n_divisor_set(ring, &map->modulus, f, f->length - 1);
    for (size_t i = 0; map->powers != NULL && i <= map->block; i++) {
        gf2n_divisor_reduce(ring, &map->modulus, NULL, &map->powers[i]);
        gf2n_ring_trim_vartime(ring, &map->powers[i]);
    }
}

void gf2n_frobenius_free(poly_ring *ring, frobenius_map *map)
{
    gf2n_divisor_free(ring, &map->modulus);
    if (map->powers != NULL)
        gf2n_ring_free_each(ring, map->powers, map->block + 1);
    gf2n_task_release(ring->work, map->powers);
    *map = (frobenius_map){0};
}

static void apply_by_squares_vartime(poly_ring *ring, frobenius_map *map, poly *a)
{
    for (size_t i = 0; i < ring->field->degree && ring_ok(ring); i++)
        gf2n_divisor_sqr_vartime(ring, &map->modulus, a, a);
    map->spent_on_squares += squares_price(ring, map->modulus.f.length - 1);
}

/* How many powers to store. */
static size_t block_for_vartime(const poly_ring *ring, size_t degree)
{
    return min_size((degree + 1) / 2, MAX_POWERS_WORDS / ring_words(ring, degree));
}

/* Of a^q from stored powers, or UINT64_MAX if there can be none. */
static uint64_t powers_price_vartime(const poly_ring *ring, size_t degree)
{
    const size_t block = block_for_vartime(ring, degree);
    if (block < 2 || ring->field->degree == 1)
        return UINT64_MAX;
    return (degree - 1) / block * 3 * gf2n_ring_mul_price(ring, degree) +
           degree * gf2n_ring_multiple_price(ring, degree);
}

/* Whether that much work on squares would have paid for storing the powers. */
static bool repays_powers_vartime(const poly_ring *ring, size_t degree, uint64_t steps)
{
    return powers_price_vartime(ring, degree) < squares_price(ring, degree) &&
           steps >= block_for_vartime(ring, degree) * 3 * gf2n_ring_mul_price(ring, degree) +
                        squares_price(ring, degree);
}

static void store_powers_vartime(poly_ring *ring, frobenius_map *map, size_t block)
{
    poly *powers = gf2n_task_allocate(ring->work, block + 1, sizeof *powers);
    if (powers == NULL)
        return;
    gf2n_ring_add_term(ring, &powers[0], ring->field->one, 0);
    gf2n_ring_add_term(ring, &powers[1], ring->field->one, 1);
    apply_by_squares_vartime(ring, map, &powers[1]);
    for (size_t i = 2; i <= block; i++) {
        if (i % 2 == 0)
            gf2n_divisor_sqr_vartime(ring, &map->modulus, &powers[i], &powers[i / 2]);
        else
            gf2n_divisor_mul_vartime(ring, &map->modulus, &powers[i], &powers[i - 1], &powers[1]);
    }
    map->powers = powers;
    map->block = block;
}

static void apply_by_powers_vartime(poly_ring *ring, const frobenius_map *map, poly *a)
{
    element coefficient;
    poly sum = {0};

    for (size_t i = a->length; i-- > 0 && ring_ok(ring);) {
        ring_get(ring, coefficient, a, i);
        gf2n_ring_add_multiple(ring, &sum, coefficient, 0, &map->powers[i % map->block]);
        if (i > 0 && i % map->block == 0)
            gf2n_divisor_mul_vartime(ring, &map->modulus, &sum, &sum, &map->powers[map->block]);
    }
    gf2n_ring_trim_vartime(ring, &sum);
    gf2n_ring_move(ring, a, &sum);
}

void gf2n_frobenius_apply_vartime(poly_ring *ring, frobenius_map *map, poly *a)
{
    if (!ring_ok(ring))
        return;
    const size_t degree = map->modulus.f.length - 1;
    /* Squares are not reduced until they reach the modulus, and cost next to nothing until then. */
    const size_t free_squares = top_bit(degree) - top_bit(max_size(a->length, 2) - 1);
    uint64_t price = 2 * (ring->field->degree - min_size(free_squares, ring->field->degree)) *
                     gf2n_ring_mul_price(ring, degree);
    if (repays_powers_vartime(ring, degree, map->paid))
        price = price_min(price, powers_price_vartime(ring, degree));
    map->paid += price;
    if (!gf2n_task_spend(ring->work, price))
        return;

    if (map->powers == NULL && repays_powers_vartime(ring, degree, map->spent_on_squares))
        store_powers_vartime(ring, map, block_for_vartime(ring, degree));
    if (map->powers != NULL)
        apply_by_powers_vartime(ring, map, a);
    else
        apply_by_squares_vartime(ring, map, a);
}
