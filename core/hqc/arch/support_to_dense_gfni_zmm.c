/*
 * support_to_dense in 512-bit vectors, by the method of hqc/impl/support_to_dense.h. A lookup here
 * has a table of 64 bytes, so the slots go in groups of 64. With p = 2048·segment + 8·byte + bit, a
 * group adds value[index[b]] to byte b of a segment if any of its slots has that byte, where
 *
 *     index[b] = the group's first slot whose byte is b
 *     value[j] = the sum of the bits of the group's slots that have slot j's byte and this segment
 *
 * Both tables are sums over subsets of the slots, and GFNI makes such sums. Eight slots are an
 * octet, and a subset of them is a byte, with bit 7 - i for slot i. A byte from each slot of an
 * octet makes an 8 by 8 matrix of bits, which the affine instruction applies to 64 bytes at once:
 *
 *     the slots' 1 << field, applied to 1 << v,    give the subset whose field equals v
 *     the slots' values, transposed, applied to a subset, give the sum of its values
 *
 * For the fields 2, 0, 2, 1, 1, 1, 1, 1 and v = 2, the subset is a0; with the values 04, 08, 20, …
 * its sum is 24.
 */
#include "base/bytes.h"
#include "hqc/kernels.h"
#include "simd/arch/affine_gfni.h"
#include "simd/arch/lookup_zmm.h"

enum {
    GROUP = 64,
    OCTET = 8,
    OCTETS = GROUP / OCTET,
    ROWS = HQC_SEGMENT_BYTES / ZMM_BYTES, /* the vectors of a segment; byte = 64·row + lane */
    HALF_GROUP = GROUP / 2,               /* the positions in one vector */
    PRESENT = 0x40,                       /* marks an index that some slot has set */
};

/* A byte from each slot of a group, in memory, where a load copies one octet's to every word. */
typedef struct {
    _Alignas(ZMM_BYTES) uint64_t of_octet[OCTETS];
} matrices;

typedef struct {
    zmm in_lane[OCTETS];   /* entry l: the subset whose lane is l */
    zmm same_byte[OCTETS]; /* entry j: the subset that has slot j's byte */
    matrices lane_low, lane_high, row, values;
} group_tables;

_Static_assert(HQC_SEGMENT_BYTES == 256, "a position's byte within its segment is one byte");
_Static_assert((HQC_MAX_WEIGHT + HALF_GROUP - 1) / HALF_GROUP * HALF_GROUP <= HQC_SUPPORT_SLOTS,
               "positions are read in whole vectors");
_Static_assert(sizeof(group_tables) <= HQC_DENSE_SCRATCH_BYTES, "too little scratch memory");

#define SINGLE_BITS UINT64_C(0x8040201008040201)

/* In byte j, the bits of position j from `shift` up, under `mask`. */
static ALWAYS_INLINE zmm field_of(const zmm positions[2], unsigned shift, uint8_t mask)
{
    const __m128i bits = _mm_cvtsi32_si128((int)shift);
    const zmm in_order = _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), kept = _mm512_set1_epi16(mask);
    zmm low = zmm_and(_mm512_srl_epi16(positions[0], bits), kept);
    zmm high = zmm_and(_mm512_srl_epi16(positions[1], bits), kept);
    const bool is_secret = zmm_unmark(&low, &high);
    return zmm_mark(_mm512_permutexvar_epi64(in_order, _mm512_packus_epi16(low, high)), is_secret);
}

/* 1 << field, or zero for a field over 7. */
static ALWAYS_INLINE zmm single_bit(zmm fields)
{
    return zmm_lookup8(SINGLE_BITS, fields);
}

static ALWAYS_INLINE void store_matrices(matrices *out, zmm bytes)
{
    zmm_store(out, bytes);
    __asm__ volatile("" : "+m"(*out)); /* so that the loads stay loads */
}

static ALWAYS_INLINE zmm apply(const matrices *all, size_t octet, zmm bytes)
{
    return zmm_affine(zmm_splat64(all->of_octet[octet]), bytes);
}

/* In each byte, the sum of the values of the slots in that byte's subsets. */
static ALWAYS_INLINE zmm subset_sums(group_tables *tables, const zmm *subsets, zmm values,
                                     size_t octets)
{
    const matrices *transposed = &tables->values;
    store_matrices(&tables->values, zmm_affine(values, zmm_splat64(AFFINE_IDENTITY)));
    zmm sums = zmm_xor(apply(transposed, 0, subsets[0]), apply(transposed, 1, subsets[1]));
    UNROLL
    for (size_t i = 2; i < OCTETS; i += 2) {
        if (i < octets)
            sums = zmm_xor3(sums, apply(transposed, i, subsets[i]),
                            apply(transposed, i + 1, subsets[i + 1]));
    }
    return sums;
}

/* Fills in the subsets. Byte j of the result is zero only if no slot before j has its byte. */
static ALWAYS_INLINE zmm find_subsets(group_tables *tables, const zmm positions[2], size_t octets)
{
    /* From word 7 - i on, byte j is the subset of octet i that comes before slot j. */
    static const uint64_t before[2 * OCTETS - 1] = {[OCTETS - 1] = 0xfefcf8f0e0c08000,
                                                    UINT64_MAX,
                                                    UINT64_MAX,
                                                    UINT64_MAX,
                                                    UINT64_MAX,
                                                    UINT64_MAX,
                                                    UINT64_MAX,
                                                    UINT64_MAX};
    const zmm low_bits = zmm_splat64(SINGLE_BITS);
    const zmm high_bits =
        single_bit(zmm_and(_mm512_srli_epi16(zmm_lane_numbers(), 3), zmm_splat8(7)));
    const zmm lane = field_of(positions, 3, 63), row_bit = single_bit(field_of(positions, 9, 3));
    store_matrices(&tables->lane_low, single_bit(field_of(positions, 3, 7)));
    store_matrices(&tables->lane_high, single_bit(field_of(positions, 6, 7)));
    store_matrices(&tables->row, row_bit);

    zmm earlier = zmm_zero();
    KEEP_LOOP
    for (size_t i = 0; i < octets; i++) {
        const zmm in_lane =
            zmm_and(apply(&tables->lane_low, i, low_bits), apply(&tables->lane_high, i, high_bits));
        const zmm same_byte = zmm_and(zmm_lookup64(in_lane, lane), apply(&tables->row, i, row_bit));
        tables->in_lane[i] = in_lane;
        tables->same_byte[i] = same_byte;
        earlier = zmm_or(earlier, zmm_and(same_byte, zmm_load(before + OCTETS - 1 - i)));
    }
    return earlier;
}

/* Adds the first `octets` of a group, an even number. */
static ALWAYS_INLINE void add_group(uint8_t *vector, size_t bytes, const zmm positions[2],
                                    size_t octets, group_tables *tables)
{
    const zmm earlier = find_subsets(tables, positions, octets);

    /* Only one slot is the first with its byte, so a sum over such slots is that slot's number. */
    const zmm numbers = zmm_or(zmm_lane_numbers(), zmm_splat8(PRESENT));
    const zmm rows = field_of(positions, 9, ROWS - 1);
    zmm index[ROWS], present[ROWS];
    UNROLL
    for (size_t row = 0; row < ROWS; row++) {
        const zmm first_in_row =
            zmm_lookup8(0xff, zmm_or(earlier, zmm_xor(rows, zmm_splat8((uint8_t)row))));
        index[row] = subset_sums(tables, tables->in_lane, zmm_and(numbers, first_in_row), octets);
        present[row] = zmm_affine(zmm_splat8(PRESENT), index[row]);
    }

    /* 8·(segment - the current one) + bit, modulo 256. That is under 8 only in this segment. */
    zmm bit = zmm_or(field_of(positions, 8, 0xf8), field_of(positions, 0, 7));
    for (uint8_t *out = vector; out < vector + bytes; out += HQC_SEGMENT_BYTES) {
        const zmm values = subset_sums(tables, tables->same_byte, single_bit(bit), octets);
        UNROLL
        for (size_t row = 0; row < ROWS; row++) {
            const zmm added = zmm_and(zmm_lookup64(values, index[row]), present[row]);
            zmm_store(out + row * ZMM_BYTES, zmm_xor(zmm_load(out + row * ZMM_BYTES), added));
        }
        bit = _mm512_sub_epi8(bit, zmm_splat8(8));
    }
}

/* HQC_NO_POSITION falls in segment 31, past the end of every vector. */
void hqc_support_to_dense_zmm(uint8_t *vector, size_t bytes, const hqc_support *support,
                              void *scratch)
{
    for (size_t first = 0; first < support->weight; first += GROUP) {
        const size_t slots = min_size(support->weight - first, GROUP);
        const uint16_t *group = support->positions + first;
        const zmm positions[2] = {zmm_load(group), slots > HALF_GROUP ? zmm_load(group + HALF_GROUP)
                                                                      : zmm_splat8(0xff)};
        add_group(vector, bytes, positions, round_up(slots, (size_t)2 * OCTET) / OCTET, scratch);
    }
}
