/* Writing specs and polynomials in the one spelling that the library prints. */
#ifndef GF2N_TEXT_WRITER_H
#define GF2N_TEXT_WRITER_H

#include "gf2n/field/field.h"

/* The text is the task's memory, and grows as needed. Once `work` fails, writes do nothing. */
typedef struct {
    task *work;
    char *text;
    size_t length, capacity;
} writer;

void gf2n_write_text(writer *out, const char *text);

/* With no leading zeros. An element is that in braces. */
void gf2n_write_hex(writer *out, const uint64_t *a, size_t words);
void gf2n_write_element(writer *out, const uint64_t *a, size_t words);

/* An array of coefficients, lowest first. */
void gf2n_write_polynomial(writer *out, const gf2n_field *base, const void *coefficients,
                           size_t length);

#endif
