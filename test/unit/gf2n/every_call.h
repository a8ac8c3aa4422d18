/* Each public call that takes an element, for the tests of what a call does to its surroundings. */
#ifndef TEST_GF2N_EVERY_CALL_H
#define TEST_GF2N_EVERY_CALL_H

#include "support.h"

typedef struct {
    gf2n_field *field, *subfield;
    gf2n_map *map;
    gf2n_subfield *extension; /* `field` over `subfield`, or over itself */
    gf2n_product *product;
    gf2n_array_matrix *matrix;
    gf2n_transform *transform;
    size_t items, rank;
    value a, b, out, in_subfield;
    uint64_t wide[2 * GF2N_MAX_WORDS];
    uint8_t bytes[GF2N_MAX_BYTES];
    char hex[2 * GF2N_MAX_BYTES + 1];
    void *array, *out_array, *subfield_array, *scratch;
    void *coefficients; /* room for a minimal polynomial, and for an element over its base */
} operands;

typedef struct {
    const char *name;
    void (*run)(operands *o);
} named_call;

/* Ends with a NULL name. */
extern const named_call every_call[];

void operands_open(operands *o, const char *spec, const char *subfield_spec);
void operands_draw(operands *o, uint64_t seed);
void operands_close(operands *o);

#endif
