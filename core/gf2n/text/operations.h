/* The operations that an expression may use, on elements and on whole numbers. */
#ifndef GF2N_TEXT_OPERATIONS_H
#define GF2N_TEXT_OPERATIONS_H

#include "gf2n/field/field.h"
#include "gf2n/support/integer.h"

typedef union {
    element element;
    integer number;
} operand;

typedef enum {
    NO_OPERAND,
    AN_ELEMENT,
    AN_INTEGER
} operand_type;

typedef struct {
    const char *name;
    operand_type result, first, second;
    bool second_is_optional;
    /* The result replaces a, and b is NULL if there is none. */
    bool (*apply)(task *work, const gf2n_field *field, operand *a, const operand *b);
    enum {
        LIKE_PRODUCT,
        LIKE_INVERSE,
        LIKE_POWER,
        LIKE_ORDER,
        LIKE_LONG_PRODUCT,
        LIKE_LONG_DIVISION
    } price;
} operation;

uint64_t gf2n_operation_price(const operation *op, const gf2n_field *field, const operand *b);

/* The function whose name is the first `length` characters, or NULL. */
const operation *gf2n_find_function(const char *name, size_t length);

/* What one of + - * / ^ does to a left operand of this type. */
const operation *gf2n_find_operator(char sign, operand_type type);

#endif
