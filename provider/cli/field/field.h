/* The parts of "hqctool field". Whichever returns false has reported why. */
#ifndef CLI_FIELD_H
#define CLI_FIELD_H

#include <stdbool.h>
#include <stddef.h>

#include "gf2n/text/calculator.h"
#include "options.h"

/* calculator.c */

typedef struct {
    const char *spec;
    const operation *op;
    const char *operands[MAX_OPERANDS]; /* NULL if absent */
    gf2n_order order;
    uint64_t budget;
} field_calculation;

/* `words` are the spec, the operation and its operands. Exits if they do not go together. */
void field_take_words(field_calculation *out, const command_syntax *usage, char *const *words,
                      size_t count, const char *twist);
bool field_calculate(const field_calculation *asked);

/* Reports an error of the library, after `context`, such as "the spec: ". */
bool field_report(const char *context, const gf2n_error *error);

/* compare.c */

enum {
    FIELD_MAX_OWN_SPECS = 32
};

/* The user's specs, and then the usual ones of `degree`, unless that is 0. */
bool field_compare(size_t degree, char *const *specs, size_t count, double seconds,
                   uint64_t budget);

/* operands.c */

typedef struct {
    gf2n_order order;
    char note[1024]; /* on the operands that may well have been meant otherwise */
} operand_reader;

/* Reads an operand that is hex: an element of out->field, an exponent, or bytes. */
bool operand_read_hex(operand_reader *in, task *work, operand *out, const operand_role *role,
                      const char *typed);

/* print.c */

typedef struct {
    gf2n_order order;
    const char *context; /* begins each message, as in "line 3: " */
    bool lists_on_one_line;
} field_printer;

bool field_print(const field_printer *out, const operand *result);

/* eval.c */

/* "-" stands for the lines of standard input. */
bool field_evaluate(const gf2n_field *field, const field_calculation *asked);

#endif
