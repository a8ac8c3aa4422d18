/* Needs `vec`, GF(256) in lanes, `give_way` and `scatter`; defines HQC_KERNELS. */
#ifndef HQC_KERNELS_BODY_H
#define HQC_KERNELS_BODY_H

#include "hqc/kernels.h"
#include "hqc/reed_muller_body.h"
#include "hqc/reed_solomon_body.h"
#include "hqc/repeats_body.h"

#define HQC_KERNELS                                                                          \
    {                                                                                        \
        find_repeats, give_way, scatter, rm_decode, GF256_LANE_PRODUCT, rs_encode, rs_decode \
    }

#endif
