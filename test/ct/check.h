/* The subjects of ct_check. Each returns only if it finds nothing wrong. */
#ifndef CT_CHECK_H
#define CT_CHECK_H

#include "base/backend.h"

/* These mark their inputs as secret, and leave the judging to Valgrind or MemorySanitizer. */
void check_hqc(backend cpu);
void check_fields(backend cpu);
void check_leaky_table(backend cpu);
void check_leaky_branch(backend cpu);
void check_leaky_address(backend cpu);
void check_leaky_unused_load(backend cpu);

/* This one need not run: it is linked so that scan_instructions.sh has something to find. */
void check_leaky_instructions(backend cpu);

/* These need no checker. */
void check_hqc_stack(backend cpu);
void check_fields_stack(backend cpu);
void check_leaky_depth(backend cpu);
void check_leaky_residue(backend cpu);

#endif
