#include "base/vec_avx512.h"

#include "gf2n/gf256_gfni_body.h"
#include "hqc/give_way_body.h"
#include "hqc/scatter_body.h"

#include "hqc/kernels_body.h"

const hqc_kernels hqc_kernels_gfni_avx512 = HQC_KERNELS;
