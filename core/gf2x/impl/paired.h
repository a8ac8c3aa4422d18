/*
 * Requires: simd/vec.h, with byte shuffles.
 * Provides: GF2X_PAIRED_KERNELS, the initialiser of a gf2x_paired_kernels, and GF2X_PAIRED_SPLITS,
 * that of its splits.
 *
 * Toom-Cook on a pair of polynomials, where vector i holds limb i of each. The formulas are those
 * of toom.h. A value is a whole number L of limbs, so a part has 16·L - growth bytes, and where it
 * starts within a limb is a constant. Cutting and assembling are then shifts within halves.
 */
#ifndef GF2X_IMPL_PAIRED_H
#define GF2X_IMPL_PAIRED_H

#include <stdbool.h>

#include "gf2x/impl/toom.h"
#include "simd/vec.h"

#if !VEC_HAS_BYTE_SHUFFLES
#error "pairs need shifts within halves"
#endif

/* In each half, ones in the first `count` bytes, from 0 to 16. */
static ALWAYS_INLINE vec first_bytes(size_t count)
{
    static const uint64_t window[4] = {UINT64_MAX, UINT64_MAX};
    return vec_load_table((const uint8_t *)window + GF2X_LIMB_BYTES - count);
}

static ALWAYS_INLINE size_t limbs_for(size_t bytes)
{
    return (bytes + GF2X_LIMB_BYTES - 1) / GF2X_LIMB_BYTES;
}

static inline void interleave(uint8_t *pair, size_t stride, const uint8_t *first,
                              const uint8_t *second, size_t bytes)
{
    size_t at = 0;
    for (; at + GF2X_LIMB_BYTES < bytes; at += GF2X_LIMB_BYTES)
        vec_store(pair + 2 * at, vec_load_halves(first + at, second + at));
    vec last = vec_and(vec_load_halves(first + at, second + at), first_bytes(bytes - at));
    for (at *= 2; at < stride; at += VEC_BYTES, last = vec_zero())
        vec_store(pair + at, last);
}

static inline void deinterleave(uint8_t *first, uint8_t *second, const uint8_t *pair, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += VEC_BYTES, pair += 2 * VEC_BYTES) {
        const uint8_t *other = pair + GF2X_LIMB_BYTES;
        vec_store(first + at, vec_load_halves(pair, pair + VEC_BYTES));
        vec_store(second + at, vec_load_halves(other, other + VEC_BYTES));
    }
}

/* One limb of every value. `operand` points at that limb of part 0, which has `kept` bytes. */
static ALWAYS_INLINE void evaluate_limb(stream *parts, const gf2x_paired_cut *cut, uint8_t *values,
                                        const uint8_t *operand, size_t kept, size_t ways, size_t x)
{
    vec a[4], at[7];
    UNROLL
    for (size_t i = 0; i < ways; i++) {
        /* Part i starts i·growth bytes before limb i·L. */
        const size_t early = i * toom_growth(ways, x), skew = early % GF2X_LIMB_BYTES;
        const uint8_t *from = operand + (i * cut->limbs - early / GF2X_LIMB_BYTES) * VEC_BYTES;
        a[i] = vec_load(from);
        if (skew != 0)
            a[i] = vec_shift_in_halves(vec_load(from - VEC_BYTES), a[i], skew);
        if (kept < GF2X_LIMB_BYTES)
            a[i] = kept == 0 ? vec_zero() : vec_and(a[i], first_bytes(kept));
    }
    if (ways == 3)
        toom3_values(at, parts, a, x);
    else
        toom4_values(at, parts, a, x);
    store_values(values, cut->slot_stride, at, 2 * ways - 1);
}

static ALWAYS_INLINE void paired_evaluate(gf2x_paired_cut cut, uint8_t *values,
                                          const uint8_t *operand, size_t ways, size_t x)
{
    const size_t growth = toom_growth(ways, x), whole = (cut.limbs - limbs_for(growth)) * VEC_BYTES;
    stream parts[4];
    streams_start(parts, ways, PAIRED);
    size_t at = 0;
    for (; at < whole; at += VEC_BYTES)
        evaluate_limb(parts, &cut, values + at, operand + at, GF2X_LIMB_BYTES, ways, x);
    UNROLL
    for (size_t i = 0; i < limbs_for(growth); i++, at += VEC_BYTES) {
        const size_t kept = i == 0 ? GF2X_LIMB_BYTES - growth % GF2X_LIMB_BYTES : 0;
        evaluate_limb(parts, &cut, values + at, operand + at, kept, ways, x);
    }
    const vec zeros[7] = {vec_zero(), vec_zero(), vec_zero(), vec_zero(),
                          vec_zero(), vec_zero(), vec_zero()};
    KEEP_LOOP
    for (; at < cut.value_stride; at += VEC_BYTES)
        store_values(values + at, cut.slot_stride, zeros, 2 * ways - 1);
}

/*
 * Coefficient j comes multiplied by x^lead, so it starts j·growth + lead bytes before limb j·L of
 * the product. It is moved up by `skew` bytes, and added from limb j·L - `back`.
 */
typedef struct {
    size_t lead, back, skew;
} placement;

static ALWAYS_INLINE placement place(size_t j, size_t ways, size_t x)
{
    const size_t lead = toom_lead(j, ways, x), early = j * toom_growth(ways, x) + lead;
    return (placement){lead, limbs_for(early), limbs_for(early) * GF2X_LIMB_BYTES - early};
}

static ALWAYS_INLINE uint8_t *start_of(size_t j, uint8_t *out, size_t limbs, size_t ways, size_t x)
{
    return out + (j * limbs - place(j, ways, x).back) * VEC_BYTES;
}

/*
 * Solves for one limb of every coefficient, and puts it in the product. Its low limbs are the first
 * to reach their places; once they `overlap` those of the next coefficient, they are added.
 */
static ALWAYS_INLINE void interpolate_limb(toom_solver *solver, stream *coefficients,
                                           const gf2x_paired_cut *cut, uint8_t *out,
                                           const uint8_t *products, bool overlap, size_t ways,
                                           size_t x)
{
    const size_t points = 2 * ways - 1;
    vec w[7];
    load_values(w, points, products, cut->slot_stride);
    if (ways == 3) {
        toom3_solve(solver, w, x);
    } else {
        const uint8_t *next = products + VEC_BYTES;
        const vec p = vec_shift_in_halves(w[2], vec_load(next + 2 * cut->slot_stride), 16 - x);
        const vec r = vec_shift_in_halves(w[5], vec_load(next + 5 * cut->slot_stride), 16 - 2 * x);
        toom4_solve_rest(solver, w, p, r, x);
    }
    UNROLL
    for (size_t j = 0; j < points; j++) {
        uint8_t *to = start_of(j, out, cut->limbs, ways, x);
        stream_next(&coefficients[j], w[j]);
        const vec c = shifted(coefficients[j], place(j, ways, x).skew);
        vec_store(to, overlap && j + 1 < points ? vec_xor(c, vec_load(to)) : c);
    }
}

static ALWAYS_INLINE void paired_interpolate(gf2x_paired_cut cut, uint8_t *out, uint8_t *products,
                                             size_t ways, size_t x)
{
    const size_t points = 2 * ways - 1, end = 2 * cut.limbs * VEC_BYTES;
    if (ways == 4) {
        toom4_solve_symmetric(products, cut.slot_stride, end, PAIRED, x);
        vec_store(products + 2 * cut.slot_stride + end, vec_zero());
        vec_store(products + 5 * cut.slot_stride + end, vec_zero());
    }

    /*
     * Neighbouring coefficients start between L - most and L limbs apart. So some limbs are added
     * to before any is stored there, and those are zeroed first.
     */
    size_t most = 0;
    UNROLL
    for (size_t j = 1; j < points; j++)
        most = max_size(most, place(j, ways, x).back - place(j - 1, ways, x).back);
    UNROLL
    for (size_t j = 1; j < points; j++) {
        UNROLL
        for (size_t i = place(j, ways, x).back - place(j - 1, ways, x).back; i < most; i++)
            vec_store(start_of(j, out, cut.limbs, ways, x) - (most - i) * VEC_BYTES, vec_zero());
    }

    toom_solver solver = toom_solver_start(PAIRED);
    stream coefficients[7];
    streams_start(coefficients, points, PAIRED);
    size_t at = 0;
    for (; at < (cut.limbs - most) * VEC_BYTES; at += VEC_BYTES)
        interpolate_limb(&solver, coefficients, &cut, out + at, products + at, false, ways, x);
    for (; at < end; at += VEC_BYTES)
        interpolate_limb(&solver, coefficients, &cut, out + at, products + at, true, ways, x);

    /* Moving a coefficient up by its skew pushes some bytes past its last limb. */
    UNROLL
    for (size_t j = 1; j < points; j++) {
        const placement where = place(j, ways, x);
        uint8_t *to = start_of(j, out, cut.limbs, ways, x) + end;
        const vec rest = vec_shift_in_halves(coefficients[j].now, vec_zero(), where.skew);
        if (j + 1 == points)
            vec_store(to, rest);
        else if (where.lead + where.skew > 2 * toom_growth(ways, x))
            vec_store(to, vec_xor(rest, vec_load(to)));
    }
}

#define DEFINE_PAIRED_SPLIT(ways, x)                                                          \
    static void paired_toom##ways##_evaluate_##x(const gf2x_paired_cut *cut, uint8_t *values, \
                                                 const uint8_t *operand)                      \
    {                                                                                         \
        paired_evaluate(*cut, values, operand, ways, x);                                      \
    }                                                                                         \
    static void paired_toom##ways##_interpolate_##x(const gf2x_paired_cut *cut, uint8_t *out, \
                                                    uint8_t *products)                        \
    {                                                                                         \
        paired_interpolate(*cut, out, products, ways, x);                                     \
    }
#define PAIRED_SPLIT(ways, x)                              \
    {                                                      \
        .evaluate = paired_toom##ways##_evaluate_##x,      \
        .interpolate = paired_toom##ways##_interpolate_##x \
    }

DEFINE_PAIRED_SPLIT(3, 8)
DEFINE_PAIRED_SPLIT(3, 4)
DEFINE_PAIRED_SPLIT(4, 8)
DEFINE_PAIRED_SPLIT(4, 4)
DEFINE_PAIRED_SPLIT(4, 1)

/* The split T3b is left out: once values are whole limbs, its parts are no longer than T3h's. */
/* clang-format off */
#define GF2X_PAIRED_SPLITS {                                                          \
    [GF2X_TOOM4_WORD] = PAIRED_SPLIT(4, 8), [GF2X_TOOM3_WORD] = PAIRED_SPLIT(3, 8),   \
    [GF2X_TOOM4_HALF] = PAIRED_SPLIT(4, 4), [GF2X_TOOM3_HALF] = PAIRED_SPLIT(3, 4),   \
    [GF2X_TOOM4_BYTE] = PAIRED_SPLIT(4, 1),                                           \
}
#define GF2X_PAIRED_KERNELS {                                                         \
    .splits = GF2X_PAIRED_SPLITS,                                                     \
    .interleave = interleave,                                                         \
    .deinterleave = deinterleave,                                                     \
}
/* clang-format on */

#endif
