/*
 * The contract of the kernels' carry-less products. No time may depend on a limb.
 *
 * Each arch/clmul_*.h defines these functions, and is included before a body, so that the
 * compiler holds it to the declarations. Without them the body compiles, but cannot be linked.
 */
#ifndef GF2N_BINARY_CLMUL_H
#define GF2N_BINARY_CLMUL_H

#include "gf2n/binary/limb.h"

/* NOLINTBEGIN(readability-redundant-declaration): they are what checks the definitions */

/* The product of the low words, and of the high words. */
limb clmul_low(limb a, limb b);
limb clmul_high(limb a, limb b);

/* The square of the low word, and of the high word. */
limb square_low(limb a);
limb square_high(limb a);

/* NOLINTEND(readability-redundant-declaration) */

#endif
