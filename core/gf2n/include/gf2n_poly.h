/*
 * Polynomials over any field of gf2n.h. GF(2) is the field "x+1".
 *
 * A result may replace any operand. These calls allocate, so they can fail, and one that fails
 * leaves its outputs untouched. They wipe all memory that they free.
 *
 * Time and addresses depend only on lengths, except in functions named *_vartime and in fields
 * built on table(). So an operand may have leading zeros, and only *_vartime results have none.
 */
#ifndef GF2N_POLY_H
#define GF2N_POLY_H

#include "gf2n.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Of any operand or result, leading zeros included. Past it a call fails with GF2N_ERROR_LIMIT. */
#define GF2N_MAX_POLY_DEGREE 131072

/*
 * Start with {0}, which is the zero polynomial. A call frees what its output owned before.
 * To use an array of your own in place, set the first two members and leave the third zero.
 * One that owns too few bytes for the field, as one over a smaller field does, is GF2N_ERROR_RANGE.
 */
typedef struct {
    void *coefficients; /* an array as in gf2n.h, with the constant term first */
    size_t length;
    size_t owned_bytes; /* that the library allocated */
} gf2n_poly;

/* Wipes and frees what `a` owns, and leaves it zero. */
void gf2n_poly_free(gf2n_poly *a);

/* Copies an array of `length` items. NULL gives that many zeros, for gf2n_array_set() to fill. */
bool gf2n_poly_from_array(const gf2n_field *field, gf2n_poly *out, const void *coefficients,
                          size_t length, gf2n_error *error) GF2N_MUST_CHECK;

/* -1 for zero. */
ptrdiff_t gf2n_poly_degree_vartime(const gf2n_field *field, const gf2n_poly *a);

/* Arithmetic in constant time */

/* The sum is as long as the longer operand. */
bool gf2n_poly_add(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b,
                   gf2n_error *error) GF2N_MUST_CHECK;

/* The product's length is a->length + b->length − 1, or 0 if either is 0. */
bool gf2n_poly_mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a, const gf2n_poly *b,
                   gf2n_error *error) GF2N_MUST_CHECK;

/* out = a(point). It allocates nothing, and takes any length. */
void gf2n_poly_eval(const gf2n_field *field, uint64_t *out, const gf2n_poly *a,
                    const uint64_t *point);

/* values[i] = a(points[i]), in two arrays that are the same or disjoint. */
bool gf2n_poly_eval_array(const gf2n_field *field, void *values, const gf2n_poly *a,
                          const void *points, size_t count, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The polynomial of length `count` with out(points[i]) = values[i]. Two equal points are
 * GF2N_ERROR_RANGE, and that fact alone shows in the time.
 */
bool gf2n_poly_interpolate(const gf2n_field *field, gf2n_poly *out, const void *points,
                           const void *values, size_t count, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The shortest recurrence of an array of terms, by Berlekamp and Massey: the monic m of least
 * degree d with Σ m_j·sequence[i + j] = 0 for each i < count − d. It is the only one if 2d ≤ count.
 * For a decoder's syndromes its roots are the errors' locators. `out` has count + 1 coefficients,
 * and d, which does not show in the time, goes to `degree` unless that is NULL. The work grows as
 * count², and is refused at once if it would pass the field's budget.
 */
bool gf2n_poly_recurrence(const gf2n_field *field, gf2n_poly *out, size_t *degree,
                          const void *sequence, size_t count, gf2n_error *error) GF2N_MUST_CHECK;

/* Arithmetic in variable time. A divisor or modulus of zero is GF2N_ERROR_RANGE. */

bool gf2n_poly_derivative_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                                  gf2n_error *error) GF2N_MUST_CHECK;

/* a = quotient·b + remainder. Either output may be NULL. */
bool gf2n_poly_div_vartime(const gf2n_field *field, gf2n_poly *quotient, gf2n_poly *remainder,
                           const gf2n_poly *a, const gf2n_poly *b,
                           gf2n_error *error) GF2N_MUST_CHECK;

/* The gcd is monic, or zero if both are. */
bool gf2n_poly_gcd_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                           const gf2n_poly *b, gf2n_error *error) GF2N_MUST_CHECK;

/* gcd = s·a + t·b, with the s and t of Euclid's algorithm. Any output may be NULL. */
bool gf2n_poly_xgcd_vartime(const gf2n_field *field, gf2n_poly *gcd, gf2n_poly *s, gf2n_poly *t,
                            const gf2n_poly *a, const gf2n_poly *b,
                            gf2n_error *error) GF2N_MUST_CHECK;

/*
 * Stops Euclid's algorithm early, as a key equation needs: remainder = s·a + t·b is the first of b,
 * a mod b, … whose degree is less than `degree`. None is made monic. Any output may be NULL.
 */
bool gf2n_poly_euclid_vartime(const gf2n_field *field, gf2n_poly *remainder, gf2n_poly *s,
                              gf2n_poly *t, const gf2n_poly *a, const gf2n_poly *b, size_t degree,
                              gf2n_error *error) GF2N_MUST_CHECK;

/* a^exponent mod modulus. The exponent is big-endian, and 0^0 is one. */
bool gf2n_poly_pow_mod_vartime(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                               const uint8_t *exponent, size_t exponent_size,
                               const gf2n_poly *modulus, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * Factors. Each call may take as many steps as the field's budget, and then fails with
 * GF2N_ERROR_BUDGET. An operand may take an eighth of its limit on memory. The zero polynomial is
 * GF2N_ERROR_RANGE. Polynomials are ordered as packed numbers: by degree, and then by their
 * coefficients from the top.
 */

typedef struct {
    gf2n_poly poly; /* monic and irreducible */
    size_t multiplicity;
} gf2n_factor;

/* Start with {0}, as for a polynomial. */
typedef struct {
    gf2n_factor *factors;
    size_t count;
} gf2n_factors;

void gf2n_factors_free(gf2n_factors *list);

/* The distinct factors, rising. A constant has none. */
bool gf2n_poly_factor_vartime(const gf2n_field *field, gf2n_factors *out, const gf2n_poly *a,
                              gf2n_error *error) GF2N_MUST_CHECK;

/* The distinct roots, rising, into an array with room for as many items as a's degree. */
bool gf2n_poly_roots_vartime(const gf2n_field *field, void *roots, size_t *count,
                             const gf2n_poly *a, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * When it returns false, error->status is GF2N_ERROR_REDUCIBLE or says what went wrong. In the
 * first case `factor`, unless it is NULL, gets the least factor. A constant is GF2N_ERROR_RANGE.
 */
bool gf2n_poly_is_irreducible_vartime(const gf2n_field *field, gf2n_poly *factor,
                                      const gf2n_poly *a, gf2n_error *error) GF2N_MUST_CHECK;

/* Text, and new fields */

/* Reads such as "{3}x^2+x+{1f}" or "(x+1)(x+{2})^3". Products and powers take from the budget. */
bool gf2n_poly_from_text_vartime(const gf2n_field *field, gf2n_poly *out, const char *text,
                                 gf2n_error *error) GF2N_MUST_CHECK;

/* Writes its terms, in a string for free(), or gives NULL on failure. */
char *gf2n_poly_to_text_vartime(const gf2n_field *field, const gf2n_poly *a,
                                gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The field base[x]/(modulus), with the base's back end and budget. The modulus is monic and
 * irreducible. The new field does not refer to either afterwards. NULL on failure.
 */
gf2n_field *gf2n_extend_vartime(const gf2n_field *base, const gf2n_poly *modulus,
                                gf2n_error *error) GF2N_MUST_CHECK;

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
