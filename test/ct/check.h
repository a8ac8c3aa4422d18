/* The subjects of ct_check. Each returns only if it finds nothing wrong. */
#ifndef CT_CHECK_H
#define CT_CHECK_H

#include <stddef.h>

#include "base/backend.h"

/* These mark their inputs as secret, and leave the judging to Valgrind or MemorySanitizer. */
void check_hqc(backend cpu);
void check_fields(backend cpu);
void check_leaky_table(backend cpu);
void check_leaky_branch(backend cpu);
void check_leaky_address(backend cpu);

/* These run by themselves. */
void check_stack(backend cpu);
void check_leaky_depth(backend cpu);
void check_leaky_residue(backend cpu);

/* Fails unless the checker counts these bytes as secret: it would pass whatever it had lost. */
void require_secret(const void *bytes, size_t size, const char *name);

#endif
