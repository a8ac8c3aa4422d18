/* What the grammar needs of the operations, beyond calculator.h. */
#ifndef GF2N_TEXT_OPERATIONS_H
#define GF2N_TEXT_OPERATIONS_H

#include "gf2n/text/calculator.h"

/* Every operation has the same parameters, and few need them all. */
#define OPERATION(name)                                           \
    void name(calculation *c __attribute__((unused)), operand *a, \
              operand *b __attribute__((unused)), operand *third __attribute__((unused)))

/* What one of + - * / ^ does to a left operand of this kind. */
typedef OPERATION(operator_function);
operator_function *gf2n_find_operator(char sign, operand_kind kind);

/* Whether the work is to be done: it has been paid for, and is not skipped. */
bool gf2n_calculation_pay(calculation *c, uint64_t steps);

/* a ← a^exponent, in any field. */
void gf2n_raise(calculation *c, const gf2n_field *field, uint64_t *a, const operand *exponent);

/* `k`, or else GF(2), as a subfield. NULL on failure. */
const gf2n_subfield *gf2n_prepare_subfield(calculation *c, const operand *k);

OPERATION(gf2n_evaluate_vartime); /* in expression.c */

/* Polynomials (poly_operations.c) */

/* Fails if that is past the limit of a modulus over `width` bits. */
bool gf2n_check_extension_degree(task *work, uint64_t degree, size_t width);

/* Sets a->degree, or fails if that is past a limit. */
bool gf2n_set_degree(calculation *c, operand *a, uint64_t degree);

/* Makes a->element a constant polynomial. */
void gf2n_make_constant(calculation *c, operand *a);

/* Makes a->poly the whole polynomial, with no shift and no leading zeros. */
poly *gf2n_expand_vartime(calculation *c, operand *a);

OPERATION(gf2n_add_polynomials_vartime);
OPERATION(gf2n_multiply_polynomials_vartime);
OPERATION(gf2n_divide_polynomials_vartime);
OPERATION(gf2n_raise_polynomial_vartime);
OPERATION(gf2n_take_gcd_vartime);
OPERATION(gf2n_take_minpoly_vartime);
OPERATION(gf2n_take_roots_vartime);
OPERATION(gf2n_take_factors_vartime);
OPERATION(gf2n_test_irreducible_vartime);

#endif
