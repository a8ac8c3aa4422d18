/* Expressions over a field, such as "(x^6+x^4+x+1)^-1 * {1b}". docs/field-reference.md has the
 * rules. */
#ifndef GF2N_TEXT_EXPRESSION_H
#define GF2N_TEXT_EXPRESSION_H

#include "gf2n/support/integer.h"
#include "gf2n_poly.h"

#define GF2N_MAX_EXPRESSION_LENGTH 131072
#define GF2N_MAX_EXPRESSION_DEPTH 32 /* of brackets */

/* The last three are left to the caller, who gets their operand. */
typedef enum {
    EXPRESSION_ELEMENT,
    EXPRESSION_INTEGER,
    EXPRESSION_MINPOLY, /* of `element` */
    EXPRESSION_ROOTS,   /* of `poly` */
    EXPRESSION_FACTOR
} expression_kind;

typedef struct {
    expression_kind kind;
    uint64_t element[GF2N_MAX_WORDS];
    integer number;
    gf2n_poly poly; /* for gf2n_poly_free() */
    char note[240]; /* on the first part that may well have been meant otherwise; else empty */
} expression_result;

/*
 * Elements in hex are read in `order`. Once the expression has used the field's budget, its next
 * operation fails. After a failure there is nothing to free.
 */
bool gf2n_eval_vartime(const gf2n_field *field, expression_result *out, const char *text,
                       gf2n_order order, gf2n_error *error);

/* The same where the value must be an element. */
bool gf2n_eval_element_vartime(const gf2n_field *field, uint64_t *out, const char *text,
                               gf2n_order order, gf2n_error *error);

#endif
