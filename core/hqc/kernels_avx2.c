#include "base/vec_avx2.h"

#include "gf2n/gf256_shuffle_body.h"
#include "hqc/give_way_body.h"
#include "hqc/scatter_body.h"

#include "hqc/kernels_body.h"

const hqc_kernels hqc_kernels_avx2 = HQC_KERNELS;
