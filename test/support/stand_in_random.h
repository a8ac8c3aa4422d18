/* A seeded generator in place of OpenSSL's and the system's, which counts its draws and fails on
 * demand. */
#ifndef TEST_STAND_IN_RANDOM_H
#define TEST_STAND_IN_RANDOM_H

#include "evp_harness.h"

typedef struct {
    uint64_t seed;
    size_t draws;
    bool failing;
} stand_in_random;

extern stand_in_random randomness;

/* harness_setup and harness_teardown, with this generator serving `libctx`. */
int stand_in_setup(void **state);
int stand_in_teardown(void **state);

#endif
