/* The operations that follow from a product and a square, in any representation. */
#ifndef GF2N_FIELD_ARITHMETIC_H
#define GF2N_FIELD_ARITHMETIC_H

#include "gf2n/field/field.h"

/* a^(2^count) */
void gf2n_field_frobenius(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t count,
                          uint64_t *scratch);

/* Σ a^(2^(i·step)) over i·step < degree: the trace between two subfields, of those degrees. */
void gf2n_field_relative_trace(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               size_t degree, size_t step, uint64_t *scratch);

/* Makes row i the i-th power of g, and pays for it. */
bool gf2n_list_powers(task *work, const gf2n_field *field, const bit_matrix *out,
                      const uint64_t *g);

/* For a public exponent, whose sign is ignored. `out` is not `a`. */
void gf2n_field_pow_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            const integer *exponent, uint64_t *scratch);

/* For a secret one of any length. It takes this much scratch beyond a product's. */
size_t gf2n_field_pow_extra_words(const gf2n_field *field);
void gf2n_field_pow(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                    const uint8_t *exponent, size_t exponent_size, uint64_t *scratch);

/* The `count` bits from bit `at` of a number of `size` bytes, with zeros past its end (bytes.c). */
void gf2n_read_bits(uint64_t *out, const uint8_t *bytes, size_t size, gf2n_order order, uint64_t at,
                    size_t count);

/* A root of r² + r = a in the subfield of this degree, given an element of trace one there. */
#define SOLVE_EXTRA_ELEMENTS 9
void gf2n_field_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t degree,
                      const uint64_t *of_trace_one, uint64_t *scratch);

/* Fails, about a number of that many bits. */
bool gf2n_refuse_too_large(const gf2n_field *field, size_t bits, gf2n_error *error);

/* Fails unless the field has that order of bytes, and elements of `*size` if that is given. */
bool gf2n_check_layout(const gf2n_field *field, const size_t *size, gf2n_order order,
                       gf2n_error *error);

#endif
