/*
 * OSSL_PARAM arrays as bytes. A record is the index of a name, a type, a big-endian length of two
 * bytes, and the value. Each value gets an allocation of exactly its size, with no terminator.
 */
#ifndef FUZZ_PARAMS_H
#define FUZZ_PARAMS_H

#include <openssl/params.h>

#include "fuzz.h"

enum {
    MAX_PARAMS = 12,
};

typedef struct {
    OSSL_PARAM list[MAX_PARAMS + 1];
} param_array;

/* `names` ends with NULL. */
param_array take_params(fuzz_input *input, const char *const names[]);
void params_free(param_array *params);

/* Adds the seed from which take_byte() gives `tag`, and then take_params() gives `params`. */
void add_params_seed(size_t tag, const OSSL_PARAM params[], const char *const names[]);

#endif
