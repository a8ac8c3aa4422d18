/* What the parts of the grammar share: expression.c, letters.c and polynomial.c. */
#ifndef GF2N_TEXT_GRAMMAR_H
#define GF2N_TEXT_GRAMMAR_H

#include <stdio.h>

#include "gf2n/text/operations.h"
#include "gf2n/text/reader.h"

typedef enum {
    WRITTEN_AS_TERMS,
    WRITTEN_AS_NUMBER,
    WRITTEN_AS_EXPONENTS
} polynomial_form;

typedef struct {
    calculation *c;
    reader *in;
    size_t depth;      /* of brackets */
    size_t named;      /* how many specs the text has had */
    size_t whole_at;   /* where a function may start that gives no operand */
    bool reads_degree; /* in an exponent of the variable */
    polynomial_form form;

    field_letters letters; /* of the field, which for a modulus is its base */
    letter declared;       /* as the variable, by [y] or by p(y) = */
    letter variable;       /* of the polynomial that is being read, or 0 */
    letter for_top;        /* that has stood for the top extension's x so far, or 0 */
    bool uses_lower;       /* a letter has stood for the x of a lower extension */
    bool has_subscripts;   /* the polynomial has such as z8^2, so its z8 is no power */
} evaluator;

#define fail_at(e, at, status, ...) reader_fail_at((e)->in, at, status, __VA_ARGS__)
#define add_note(e, ...)                                                                     \
    ((e)->c->note[0] == '\0' ? (void)snprintf((e)->c->note, sizeof(e)->c->note, __VA_ARGS__) \
                             : (void)0)

static inline bool reads_modulus(const evaluator *e)
{
    return e->c->modulus_width > 0;
}

/* expression.c. `out` is new. */

bool gf2n_read_sum(evaluator *e, operand_kind kind, operand *out);

/* letters.c */

/* Of the letters and digits that come next, if they start with a letter. */
size_t gf2n_word_length(reader *in);

/* Whether a letter comes next that is no part of a word. */
bool gf2n_letter_is_next(reader *in);

/* Picks the variable of the polynomials from here to the end of the text, bracket or modulus. */
bool gf2n_choose_variable(evaluator *e);

/* Reads the letter that comes next: the variable, or the x of one of the field's extensions. */
bool gf2n_read_letter(evaluator *e, operand_kind kind, operand *out);

/* Fails about the word that comes next. */
bool gf2n_refuse_word(evaluator *e);

/* polynomial.c */

/* In any of its forms. It ends at ',', ')' or the end of the text, and a modulus at '/' or '['. */
bool gf2n_read_polynomial(evaluator *e, operand *out);
bool gf2n_modulus_ends(reader *in);

/* Consumes `token`, such as "[?]/", if it comes next, and gives its last letter; else 0. */
letter gf2n_accept_declaration(reader *in, const char *token);

/* The fields that have names (names.c) */

typedef struct {
    const char *name;
    const char *aliases;      /* each between spaces */
    uint16_t degree, tail[4]; /* the exponents of the modulus, down to the 0 */
    bool is_binius;           /* a tower instead, with no tail */
} named_field;

/* Reads a name if one comes next, or gives NULL. It fails for one that is unknown or ambiguous. */
const named_field *gf2n_read_name(reader *in);

/* Adds the least factor of f to the task's error, if the budget finds it, and any likely slip. */
void gf2n_explain_reducible_vartime(task *work, const modulus *f, polynomial_form form);

#endif
