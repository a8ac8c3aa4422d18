/* The public calls for sums, products, quotients, gcds and powers. */
#include "gf2n/poly/division.h"

/* Constant time */

static WIPED bool add(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                      const gf2n_poly *b, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly sum = {0}, term = {0};

    gf2n_ring_begin(&ring, &work, field, RING_SECRET_ITEMS);
    ring.field = field; /* a sum is the same in every basis */
    gf2n_ring_import(&ring, &sum, a);
    gf2n_ring_import(&ring, &term, b);
    gf2n_ring_add(&ring, &sum, &term);
    gf2n_ring_export(&ring, &out, &sum, 1);
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_add(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b,
                   gf2n_error *error)
{
    RETURN_WIPED(field, WIPE_LONG, out, error, add(field, out, a, b, error));
}

static WIPED bool mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                      const gf2n_poly *b, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly product = {0}, factor = {0};

    gf2n_ring_begin(&ring, &work, field, RING_SECRET);
    if (a != NULL && b != NULL && max_size(a->length, b->length) <= GF2N_MAX_POLY_DEGREE + 1 &&
        a->length > 0 && b->length > 0)
        gf2n_ring_check_length(&ring, a->length + b->length - 1, "the product");
    gf2n_ring_import(&ring, &product, a);
    if (a == b) {
        gf2n_ring_sqr(&ring, &product, &product);
    } else {
        gf2n_ring_import(&ring, &factor, b);
        gf2n_ring_mul(&ring, &product, &product, &factor);
    }
    gf2n_ring_export(&ring, &out, &product, 1);
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b,
                   gf2n_error *error)
{
    /* Toom-Cook wipes its own frames, so only the field's arithmetic can go deep. */
    RETURN_WIPED(field, field->depth <= WIPE_SHORT ? WIPE_FIELD : WIPE_LONG, out, error,
                 mul(field, out, a, b, error));
}

/* Variable time */

static bool begin_with_two(poly_ring *ring, task *work, const gf2n_field *field, poly operands[2],
                           const gf2n_poly *a, const gf2n_poly *b)
{
    if (!gf2n_ring_begin(ring, work, field, RING_PUBLIC))
        return false;
    gf2n_ring_import(ring, &operands[0], a);
    gf2n_ring_import(ring, &operands[1], b);
    return ring_ok(ring);
}

bool gf2n_poly_derivative_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                                  gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly value = {0};

    if (gf2n_ring_begin(&ring, &work, field, RING_PUBLIC) &&
        is_given(out, "the output", &work.error)) {
        gf2n_ring_import(&ring, &value, a);
        gf2n_ring_derivative(&ring, &value, &value);
        gf2n_ring_export(&ring, &out, &value, 1);
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_div_vartime(const gf2n_field *field, gf2n_poly *quotient, gf2n_poly *remainder,
                           const gf2n_poly *a, const gf2n_poly *b, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly values[3] = {0}; /* the quotient; a, and then the remainder; b */

    if (begin_with_two(&ring, &work, field, values + 1, a, b) &&
        (values[2].length > 0 ||
         task_fail(&work, GF2N_ERROR_RANGE, "the divisor is the zero polynomial"))) {
        gf2n_ring_divide_vartime(&ring, &values[0], &values[1], &values[2]);
        gf2n_ring_export(&ring, (gf2n_poly *[]){quotient, remainder}, values, 2);
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_xgcd_vartime(const gf2n_field *field, gf2n_poly *gcd, gf2n_poly *s, gf2n_poly *t,
                            const gf2n_poly *a, const gf2n_poly *b, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly operands[2] = {0}, results[3] = {0};

    if (begin_with_two(&ring, &work, field, operands, a, b)) {
        if (s == NULL && t == NULL)
            gf2n_ring_gcd_vartime(&ring, &results[0], &operands[0], &operands[1]);
        else
            gf2n_ring_xgcd_vartime(&ring, results, &operands[0], &operands[1]);
        gf2n_ring_export(&ring, (gf2n_poly *[]){gcd, s, t}, results, 3);
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_gcd_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                           const gf2n_poly *b, gf2n_error *error)
{
    return gf2n_poly_xgcd_vartime(field, out, NULL, NULL, a, b, error);
}

bool gf2n_poly_euclid_vartime(const gf2n_field *field, gf2n_poly *remainder, gf2n_poly *s,
                              gf2n_poly *t, const gf2n_poly *a, const gf2n_poly *b, size_t degree,
                              gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly operands[2] = {0}, results[3] = {0};

    if (begin_with_two(&ring, &work, field, operands, a, b)) {
        gf2n_ring_euclid_vartime(&ring, results, &operands[0], &operands[1], degree);
        gf2n_ring_export(&ring, (gf2n_poly *[]){remainder, s, t}, results, 3);
    }
    return gf2n_task_end(&work, error);
}

/* By squaring and multiplying, from the top bit. `a` is already reduced. */
static void power_vartime(poly_ring *ring, const divisor *d, poly *out, const poly *a,
                          const uint8_t *exponent, size_t exponent_size)
{
    if (d->f.length > 1)
        gf2n_ring_add_term(ring, out, ring->field->one, 0);
    for (size_t i = 0; i < exponent_size && ring_ok(ring); i++) {
        for (unsigned bit = 8; bit-- > 0;) {
            gf2n_divisor_sqr_vartime(ring, d, out, out);
            if (exponent[i] >> bit & 1)
                gf2n_divisor_mul_vartime(ring, d, out, out, a);
        }
    }
}

bool gf2n_poly_pow_mod_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                               const uint8_t *exponent, size_t exponent_size,
                               const gf2n_poly *modulus_poly, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly operands[2] = {0}, power = {0}, *base = &operands[0], *f = &operands[1];
    divisor d = {0};

    if (begin_with_two(&ring, &work, field, operands, a, modulus_poly) &&
        is_given(out, "the output", &work.error) &&
        (f->length > 0 ||
         task_fail(&work, GF2N_ERROR_RANGE, "the modulus is the zero polynomial"))) {
        gf2n_ring_make_monic_vartime(&ring, f);
        gf2n_ring_divide_vartime(&ring, NULL, base, f);
        gf2n_divisor_set(&ring, &d, f, f->length);
        power_vartime(&ring, &d, &power, base, exponent, exponent_size);
        gf2n_ring_export(&ring, &out, &power, 1);
    }
    return gf2n_task_end(&work, error);
}
