/* What the field tests share. */
#ifndef TEST_GF2N_SUPPORT_H
#define TEST_GF2N_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "gf2n.h"
#include "testing.h"

#define EXIT_SKIPPED 77

/* Sanitizers, which come with HQC_KEEP_LOOPS, and -O0 make frames several times as large. */
#if defined(__OPTIMIZE__) && !defined(HQC_KEEP_LOOPS)
#define HAS_RELEASE_FRAMES true
#else
#define HAS_RELEASE_FRAMES false
#endif

typedef uint64_t value[GF2N_MAX_WORDS];

/* Runs the tests on the back end that argv names, or else on each that this CPU has. */
int run_on_backends(int argc, char **argv, const struct CMUnitTest *tests, size_t count);
const char *current_backend(void);

/* Both fail the test rather than return NULL. */
gf2n_field *open_field(const char *format, ...) PRINTF_FORMAT(1, 2);
gf2n_map *open_map(const gf2n_field *from, const gf2n_field *to, size_t twist);

/* Both clear the whole of a `value`. */
void draw(const gf2n_field *field, uint64_t *out, uint64_t *seed);
void from_hex(const gf2n_field *field, uint64_t *out, const char *hex);

/* Names the field when it fails. */
#define assert_same(field, a, b) assert_same_at(field, a, b, __FILE__, __LINE__)
void assert_same_at(const gf2n_field *field, const uint64_t *a, const uint64_t *b, const char *file,
                    int line);
void assert_contains(const char *text, const char *part);

/* The degrees 64k − 1, 64k and 64k + 1 from 191 to 8192, as sparse() spells them out. */
#define BOUNDARY_COUNT 377
gf2n_field *open_boundary_field(size_t index);

/* Whether GF2N_TEST_FULL is set, which asks for the sweeps that take minutes. */
bool full_sweep(void);

#endif
