/*
 * The calculator: one table of operations, which expressions, hqctool and GF2N all use. The last
 * two include no other header of the library's insides. docs/field-reference.md has the rules.
 *
 * A caller begins a calculation, makes the operands that a row of the table lists, calls
 * gf2n_calculate(), takes the result from the first operand, and ends the calculation.
 */
#ifndef GF2N_TEXT_CALCULATOR_H
#define GF2N_TEXT_CALCULATOR_H

#include "gf2n/algebra/group.h"
#include "gf2n/poly/split.h"
#include "gf2n/text/plain.h"

#define GF2N_MAX_EXPRESSION_LENGTH 131072
#define GF2N_MAX_EXPRESSION_DEPTH 32 /* of brackets */
#define GF2N_MAX_EXPRESSION_FIELDS 4 /* specs in one expression, since each has its own budget */
#define MAX_OPERANDS 3

typedef enum {
    AN_ELEMENT,
    AN_INTEGER,
    A_POLYNOMIAL,
    A_FIELD,
    /* Only as operands */
    AN_IMAGE,      /* an element of the field that is the next operand */
    AN_EXPONENT,   /* an integer, or `bytes` with the sign of `number` */
    BYTES,         /* too many for an element, perhaps */
    AN_EXPRESSION, /* `bytes` is its text */
    /* Only as results */
    A_TRUTH, /* `number` is 0 or 1 */
    ROOTS,   /* the constant terms of `factors` */
    FACTORS,
    POWERS /* of `element` */
} operand_kind;

/* An operand or a result. Its kind says which members count, and its memory is the task's. */
typedef struct {
    operand_kind kind;
    const gf2n_field *field; /* that it lies in, or that it is */
    element element;
    integer number;
    const uint8_t *bytes;
    size_t size;
    found_factors factors;

    /* A polynomial is poly·x^shift, in the calculation's ring. As a result it is a plain array. */
    poly poly;
    size_t shift;
    size_t degree;     /* as it is written, so that of {0}x^2+x is 2 */
    size_t leading_at; /* where that term is in the text */
    bool is_term;      /* a number, a power of x, or a product of the two */
    bool is_power;     /* of x */
} operand;

/* What a map or a subfield's operation has set up, for the next that has the same operands. */
typedef struct {
    const gf2n_field *other;
    size_t twist;
    gf2n_map *map;
    gf2n_subfield *subfield;
} prepared_maps;

void gf2n_prepared_maps_free(prepared_maps *prepared);

typedef struct {
    task *work;
    const gf2n_field *field;
    gf2n_order order;
    char note[240]; /* on the first part of a text that may well have been meant otherwise */
    prepared_maps *prepared; /* a caller may point it at its own, to keep them for longer */

    prepared_maps own_maps;
    gf2n_field *named[GF2N_MAX_EXPRESSION_FIELDS];
    const unit_group *group;
    poly_ring ring;
    size_t modulus_width; /* of a coefficient, if polynomials are moduli; else 0 */

    /* A text is first read as a rehearsal, which pays for long work but skips it. */
    bool is_rehearsal, has_skipped;
    bool is_syntax_only; /* nothing is computed but whole numbers and degrees */
} calculation;

typedef struct {
    const char *parameter; /* in GF2N */
    const char *name;      /* in messages */
    operand_kind kind;
} operand_role;

typedef struct {
    const char *name;
    operand_kind result;
    unsigned required; /* of the operands; the others may be left out */
    const operand_role *operands[MAX_OPERANDS];
    /* The result replaces a. An operand that is left out is NULL. A failure is the task's. */
    void (*apply)(calculation *c, operand *a, operand *b, operand *third);
    bool leaves_field; /* the result lies in the operand that is a field, if that is given */
} operation;

/* The operation whose name is the first `length` characters, or NULL. */
const operation *gf2n_find_operation(const char *name, size_t length);

/* Writes the names of all operations, or of those that may give an element. Returns `out`. */
const char *gf2n_list_operations(char out[200], bool only_elements);

/* Begins `work` too. Like every call below, it returns false or NULL if that has failed. */
bool gf2n_calculation_begin(calculation *c, task *work, const gf2n_field *field, gf2n_order order);

/* Wipes and frees all operands and results, and hands over the error. */
bool gf2n_calculation_end(calculation *c, gf2n_error *error);

/* Zero, in the calculation's field. */
operand *gf2n_operand_new(calculation *c, operand_kind kind);

/* Reads an operand that is a polynomial. */
bool gf2n_read_poly_operand_vartime(calculation *c, operand *out, const char *text);

/*
 * in[0] is there even if the operation takes nothing. The operations on elements are constant time,
 * but for whether they have a result. The caller wipes the stack.
 */
bool gf2n_calculate(calculation *c, const operation *op, operand *const in[MAX_OPERANDS]);

/* The operation eval, on `expression`. Returns the result. */
operand *gf2n_calculate_text_vartime(calculation *c, const char *expression);

/* "be", "le" or "gcm". */
bool gf2n_find_order(gf2n_order *out, const char *name);

/* An operand in hex, as a person types or pastes it: with spaces, colons, 0x or braces. */
typedef struct {
    const char *hex; /* plain, and without its sign and braces */
    size_t digits;
    bool negative, in_braces;
    char quoted[QUOTE_SIZE];
} hex_operand;

bool gf2n_scan_hex_vartime(task *work, hex_operand *out, const char *typed, bool may_be_negative);

#endif
