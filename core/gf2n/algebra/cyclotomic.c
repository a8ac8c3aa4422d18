/* The fields of roots of unity that Kummer theory needs (generators.c). */
#include "gf2n/algebra/map.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/poly/split.h"

/* The modulus is any factor of the cyclotomic polynomial Σ x^(i·q/p). Its degree is 2's order mod
 * q. */
gf2n_field *gf2n_cyclotomic_new_vartime(task *work, const gf2n_field *prime, size_t q, size_t p)
{
    size_t degree = 1;
    poly_ring ring;
    poly cyclotomic = {0};
    found_factors found = {0};

    for (size_t power = 2; power != 1; power = 2 * power % q)
        degree++;
    gf2n_ring_init(&ring, work, prime, RING_PUBLIC);
    for (size_t i = 0; i < q; i += q / p)
        gf2n_ring_add_term(&ring, &cyclotomic, prime->one, i);
    gf2n_find_equal_factors_vartime(&ring, &found, &cyclotomic, degree);
    if (found.count == 0 || !gf2n_ring_resize(&ring, &found.entries->factor, degree))
        return NULL;
    return gf2n_extension_make_vartime(work, prime, degree, found.entries->factor.words);
}

/* e ← 1/q modulo e, as (1 + k·e)/q for the k that makes this whole. */
static void invert_modulo_vartime(integer *e, size_t q)
{
    integer quotient = *e;
    const uint64_t rest = gf2n_integer_divide_by_word_vartime(&quotient, q);
    uint64_t k = 1;
    while ((1 + k * rest) % q != 0)
        k++;
    gf2n_integer_mul_add(e, k, 1);
    gf2n_integer_divide_by_word_vartime(e, q);
}

/*
 * With t the group's order prime to p, a^(1/q mod t) is a root but for a factor whose order is a
 * power of p. That factor is 1 unless p·q divides the group's order, which below 8192 happens
 * only for the Wieferich primes 1093 and 3511. There, at most p steps find it.
 */
void gf2n_cyclotomic_root_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                  size_t q, size_t p, uint64_t *scratch)
{
    integer t, exponent;
    element power, step, step_power;

    gf2n_integer_set_mersenne(&exponent, field->degree);
    do
        t = exponent;
    while (gf2n_integer_divide_by_word_vartime(&exponent, p) == 0);
    exponent = t;
    invert_modulo_vartime(&exponent, q);
    gf2n_field_pow_vartime(field, out, a, &exponent, scratch);
    gf2n_field_pow_vartime(field, power, out, gf2n_integer_set(&exponent, q), scratch);

    for (uint64_t state = 0; !field_equal_vartime(field, power, a);) {
        gf2n_bits_draw(step_power, field->degree, &state);
        gf2n_field_pow_vartime(field, step, step_power, &t, scratch);
        gf2n_field_pow_vartime(field, step_power, step, &exponent, scratch);
        for (size_t i = 0; i < p && !field_equal_vartime(field, power, a); i++) {
            field->mul(field, out, out, step, scratch);
            field->mul(field, power, power, step_power, scratch);
        }
    }
}
