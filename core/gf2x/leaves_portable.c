#include "base/bytes.h"
#include "gf2x/clmul.h"

#define LIMB_LANES 1
#define SMALL_LEAF NEVER_INLINE

typedef gf2x_wide limb;

static inline limb limb_load(const uint8_t *first, const uint8_t *second)
{
    (void)second;
    return (limb){load64_le(first), load64_le(first + 8)};
}

static inline void limb_store(uint8_t *first, const uint8_t *second, limb a)
{
    (void)second;
    store64_le(first, a.low);
    store64_le(first + 8, a.high);
}

static inline limb limb_xor(limb a, limb b)
{
    return (limb){a.low ^ b.low, a.high ^ b.high};
}

static NEVER_INLINE void product_of_1(limb *restrict out, const limb *restrict a,
                                      const limb *restrict b)
{
    const limb low = gf2x_clmul(a->low, b->low), high = gf2x_clmul(a->high, b->high);
    const limb middle =
        limb_xor(gf2x_clmul(a->low ^ a->high, b->low ^ b->high), limb_xor(low, high));
    out[0] = (limb){low.low, low.high ^ middle.low};
    out[1] = (limb){high.low ^ middle.high, high.high};
}

#include "gf2x/leaves_body.h"

const gf2x_leaf gf2x_leaves_portable[] = LEAF_KERNELS;
