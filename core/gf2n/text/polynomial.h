/* Reading a polynomial, in any of its spellings. */
#ifndef GF2N_TEXT_POLYNOMIAL_H
#define GF2N_TEXT_POLYNOMIAL_H

#include "gf2n/field/extension.h"
#include "gf2n/text/reader.h"
#include "gf2n_poly.h"

typedef enum {
    WRITTEN_AS_TERMS,
    WRITTEN_AS_NUMBER,
    WRITTEN_AS_EXPONENTS
} polynomial_form;

/* The caller sets the first three members and zeroes the rest. */
typedef struct {
    const gf2n_field *base; /* GF(2) if only the syntax matters */
    size_t width;           /* the bits of a coefficient */
    bool is_modulus;        /* so the limit on degree is that of a field */

    polynomial_form form;
    size_t degree, leading_at; /* of the highest term that is written, which may be zero */
    uint64_t *packed;          /* the coefficients, end to end */
    uint64_t *seen;            /* a bit for each term that is written */
    size_t capacity;           /* of both, in terms */
} written_polynomial;

/* It ends at '/', ',', ')', '[' or the end of the text.  */
bool gf2n_read_polynomial(reader *in, written_polynomial *out);

/* The same into a polynomial over `field`, with no leading zeros. */
bool gf2n_read_poly_vartime(reader *in, const gf2n_field *field, gf2n_poly *out);

/* A decimal degree of an extension over `width` bits, within the limit. */
bool gf2n_read_extension_degree(reader *in, size_t *degree, size_t width);

/* Whether what comes next may follow a polynomial. */
bool gf2n_polynomial_ends(reader *in);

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
