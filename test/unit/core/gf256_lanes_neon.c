#include "base/vec_neon.h"
#include "gf2n/gf256_shuffle_body.h"

#include "gf256_lanes.h"

const gf256_lanes gf256_lanes_neon = {GF256_LANE_PRODUCT, invert_and_multiply};
