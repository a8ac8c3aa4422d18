#include "gf2n/algebra/group.h"
#include "gf2n/algebra/moduli.h"
#include "gf2n/poly/split.h"

/*
 * The Conway polynomials over GF(2), from Frank Lübeck's published table, by degree and without
 * their top term. A degree that is left out had no entry. The test unit.structure_moduli checks
 * that each is primitive and agrees with those of its subfields.
 */
static const uint64_t conway_tails[][2] = {
    [1] = {0x1},
    [2] = {0x3},
    [3] = {0x3},
    [4] = {0x3},
    [5] = {0x5},
    [6] = {0x1b},
    [7] = {0x3},
    [8] = {0x1d},
    [9] = {0x11},
    [10] = {0x6f},
    [11] = {0x5},
    [12] = {0xeb},
    [13] = {0x1b},
    [14] = {0xa9},
    [15] = {0x35},
    [16] = {0x2d},
    [17] = {0x9},
    [18] = {0x1403},
    [19] = {0x27},
    [20] = {0x6f3},
    [21] = {0x65},
    [22] = {0x1f61},
    [23] = {0x21},
    [24] = {0x1e6a9},
    [25] = {0x145},
    [26] = {0x45d3},
    [27] = {0x16ad},
    [28] = {0x20e5},
    [29] = {0x5},
    [30] = {0x328af},
    [31] = {0x9},
    [32] = {0x8299},
    [33] = {0x3d49},
    [34] = {0x199f7},
    [35] = {0xca5},
    [36] = {0xda6163},
    [37] = {0x3f},
    [38] = {0x4727},
    [39] = {0x9ee5},
    [40] = {0xa5b12b},
    [41] = {0x9},
    [42] = {0x47141a67},
    [43] = {0x59},
    [44] = {0x10b001b},
    [45] = {0x12d841},
    [46] = {0xb24001},
    [47] = {0x21},
    [48] = {0x2821d89},
    [49] = {0x55f},
    [50] = {0x380b7755},
    [51] = {0x19241},
    [52] = {0x1ea2c493},
    [53] = {0x47},
    [54] = {0x5ea27a097},
    [55] = {0xe91},
    [56] = {0x244486b1d},
    [57] = {0x292d7f},
    [58] = {0xa7451deb},
    [59] = {0x7b},
    [60] = {0x3697464a113d},
    [61] = {0x27},
    [62] = {0x17f3f7043},
    [63] = {0x1c38b1f},
    [64] = {0x247f43cb7},
    [65] = {0xf6a3},
    [66] = {0x6547e9e928f5},
    [67] = {0x27},
    [68] = {0x87450e333},
    [69] = {0x1064731},
    [70] = {0x18bf6538ff8d},
    [71] = {0x2b},
    [72] = {0x19049eae49111},
    [73] = {0x1d},
    [74] = {0x3ffd233909},
    [75] = {0x122c05233},
    [76] = {0x7eab98c027},
    [77] = {0xc815},
    [78] = {0x5caf1b6eebd3},
    [79] = {0x1d},
    [80] = {0x14643a772ab75},
    [81] = {0xda38ed9},
    [82] = {0x3f1163badf},
    [83] = {0x95},
    [84] = {0x211c2a197333bb5},
    [85] = {0x55c0c5},
    [86] = {0x9408a6157e7},
    [87] = {0x54117dab},
    [88] = {0xb252d92cfbbb},
    [89] = {0x69},
    [90] = {0xf7adf5f557055c95, 0x1},
    [91] = {0x3b613},
    [92] = {0x11f6341e7d235},
    [95] = {0x127734b},
    [96] = {0xb844512311bdebdd},
    [97] = {0x41},
    [98] = {0x16d50809c44cd4b},
    [100] = {0x391fa3ccb598b69},
    [101] = {0xc3},
    [102] = {0x2fdab2a05b810401, 0x10},
    [103] = {0xbd},
    [107] = {0xaf},
    [108] = {0xea44fc6fe5948f8d, 0x50},
    [109] = {0x35},
    [110] = {0x4fc10cba36126c47, 0x13},
    [113] = {0x2d},
    [114] = {0xd3d4853cde35aa89, 0x2af3},
    [115] = {0x246fed3},
    [119] = {0x37e087},
    [120] = {0x151df754f20370bd, 0x6a8a9a},
    [121] = {0x3cc5},
    [125] = {0x4bbe69},
    [126] = {0x5b18bfb0135bad63, 0x2e2a4d1},
    [127] = {0x3},
};

const uint64_t *gf2n_conway_tail(size_t degree)
{
    return degree < COUNT_OF(conway_tails) && conway_tails[degree][0] != 0 ? conway_tails[degree]
                                                                           : NULL;
}

/* The least primitive modulus */

static bool is_primitive_vartime(task *work, gf2n_field *ring, const unit_group *group,
                                 const uint64_t *tail)
{
    uint64_t x[2];
    gf2n_extension_x(ring, x);
    return gf2n_extension_try_vartime(work, ring, tail, true) &&
           gf2n_generates_vartime(work, group, x);
}

/*
 * Counts up from found->tail, which is its constant and the terms `between` that and the top. The
 * constant is the norm of x, so it must generate the base's group.
 */
static bool count_up_vartime(task *work, gf2n_field *ring, modulus *found,
                             const unit_group *of_base)
{
    const unit_group *of_ring = gf2n_group_new_vartime(work, ring);
    uint64_t between = bits_peek(found->tail, found->width, 64);
    integer constant;

    gf2n_integer_set(&constant, bits_peek(found->tail, 0, found->width));
    for (size_t tried = 0; tried < GF2N_MAX_CANDIDATES && !task_failed(work); tried++) {
        /* Modulo x^d + c, x^d lies in the base, and so x cannot generate. */
        if (between == 0 || !gf2n_next_generator_vartime(work, of_base, &constant)) {
            between++;
            gf2n_integer_set(&constant, 0);
            continue;
        }
        words_copy(found->tail, constant.words, 2);
        bits_poke(found->tail, found->width, between, 64);
        if (is_primitive_vartime(work, ring, of_ring, found->tail))
            return true;
        gf2n_integer_mul_add(&constant, 1, 1);
    }
    return task_fail(work, GF2N_ERROR_BUDGET,
                     "the search found no modulus within its budget of %d candidates",
                     GF2N_MAX_CANDIDATES);
}

bool gf2n_search_primitive_vartime(task *work, gf2n_field *ring, modulus *found)
{
    if (!gf2n_group_fits(work, found->length * found->width))
        return false;
    const unit_group *of_base = gf2n_group_new_vartime(work, found->base);
    integer constant = {0};
    if (of_base == NULL)
        return false;
    /* The search for the least irreducible modulus passes over whole shapes that must factor. */
    if (found->length > 1)
        return gf2n_search_modulus_vartime(work, ring, found, SEARCH_SMALLEST, 0) &&
               count_up_vartime(work, ring, found, of_base);
    if (!gf2n_next_generator_vartime(work, of_base, &constant))
        return false;
    words_clear(found->tail, GF2N_MAX_WORDS);
    words_copy(found->tail, constant.words, 2);
    return ring == NULL || gf2n_extension_set_tail_vartime(work, ring, found->tail);
}
