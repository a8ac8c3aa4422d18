/*
 * A back end takes other kernels where it finds optional features, so each combination is checked
 * by itself, under a name such as vpclmul+gfni. Plain vpclmul is then what Zen 3 runs.
 */
#ifndef CT_VARIANTS_H
#define CT_VARIANTS_H

#include "base/backend.h"

/* Hides other features from the rest of the program, or ends it if this CPU lacks some. */
backend variant_named(const char *name);

/* One to a line. */
void print_variants_that_run(void);

#endif
