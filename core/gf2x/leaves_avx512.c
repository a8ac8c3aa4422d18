#include "gf2x/limb_pclmul.h"

#include "gf2x/in_place_body.h"
#include "gf2x/leaves_body.h"

const gf2x_leaf gf2x_leaves_avx512[] = LEAF_KERNELS;
