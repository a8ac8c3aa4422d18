/*
 * Requires: simd/vec.h.
 * Provides: toom3_evaluate, toom3_interpolate, toom4_evaluate and toom4_interpolate; and their
 * formulas for one vector, which paired.h shares.
 *
 * Toom-3 and Toom-4 as splits. The point `x` is a power of the variable, given as the bytes that
 * it shifts by, and y stands for x + 1. W(p) is the product of the operands' values at p.
 */
#ifndef GF2X_IMPL_TOOM_H
#define GF2X_IMPL_TOOM_H

#include "gf2x/impl/parts.h"
#include "gf2x/impl/stream.h"
#include "simd/vec.h"

/*
 * The bytes by which a value is longer than a part, as in gf2x_split_shapes. Toom-3 multiplies a
 * whole part by x at most, since its top part is cut shorter. Toom-4 multiplies one by x³.
 */
static ALWAYS_INLINE size_t toom_growth(size_t ways, size_t x)
{
    return ways == 3 ? x : 3 * x;
}

/*
 * Solving does not divide by powers of x, so it gives c_j·x^k in place of c_j. This is the shift by
 * x^k, in bytes. The powers are those that toom3_solve() and toom4_solve_rest() state:
 *
 *     Toom-3:   c0   c1·x   c2·x    c3·x   c4
 *     Toom-4:   c0   c1·x   c2·x²   c3     c4·x²   c5·x   c6
 */
static ALWAYS_INLINE size_t toom_lead(size_t j, size_t ways, size_t x)
{
    static const uint8_t in_toom3[] = {0, 1, 1, 1, 0}, in_toom4[] = {0, 1, 2, 0, 2, 1, 0};
    return x * (ways == 3 ? in_toom3 : in_toom4)[j];
}

/* What solving carries from one vector to the next. Each formula names the members it uses. */
typedef struct {
    stream terms[5];
    divider dividers[2];
} toom_solver;

static ALWAYS_INLINE toom_solver toom_solver_start(layout form)
{
    toom_solver solver;
    streams_start(solver.terms, COUNT_OF(solver.terms), form);
    solver.dividers[0] = solver.dividers[1] = divider_start(form);
    return solver;
}

/* The next vector of the values at 0, 1, x, y and infinity, from that of each part. */
static ALWAYS_INLINE void toom3_values(vec at[5], stream parts[3], const vec a[3], size_t x)
{
    at[0] = a[0];
    at[1] = vec_xor3(a[0], stream_next(&parts[1], a[1]), stream_next(&parts[2], a[2]));
    const vec raised = vec_xor(shifted(parts[1], x), shifted(parts[2], 2 * x));
    at[2] = vec_xor(at[0], raised);
    at[3] = vec_xor(at[1], raised);
    at[4] = a[2];
}

static ALWAYS_INLINE void toom3_evaluate(gf2x_cut cut, uint8_t *values, const uint8_t *operand,
                                         size_t x)
{
    stream parts[3];
    streams_start(parts, 3, SINGLE);
    for (size_t offset = 0; offset < cut.value_stride; offset += VEC_BYTES) {
        vec a[3], at[5];
        load_parts(a, 3, &cut, operand, offset);
        toom3_values(at, parts, a, x);
        store_values(values + offset, cut.value_stride, at, 5);
    }
}

/*
 * From the products c0, W(1), W(x), W(y) and c4:
 *
 *     c3·xy = W(x) + W(y) + W(1) + c0
 *     c2·xy = x·(W(x) + W(y) + c4) + W(y) + W(1) + x⁴·c4
 *     c1    = W(1) + c0 + c4 + c2 + c3
 *
 * Replaces the next vector of the middle three with that of c1·x, c2·x and c3·x.
 */
static ALWAYS_INLINE void toom3_solve(toom_solver *solver, vec w[5], size_t x)
{
    stream *c4 = &solver->terms[0], *inner = &solver->terms[1], *middle = &solver->terms[2];
    const vec both = vec_xor(w[2], w[3]), ends = vec_xor(w[0], w[1]);
    stream_next(inner, vec_xor(both, stream_next(c4, w[4])));
    stream_next(middle, vec_xor(ends, w[4]));
    w[2] = divide(&solver->dividers[0],
                  vec_xor3(shifted(*inner, x), vec_xor(w[3], w[1]), shifted(*c4, 4 * x)), x);
    w[3] = divide(&solver->dividers[1], vec_xor(both, ends), x);
    w[1] = vec_xor3(shifted(*middle, x), w[2], w[3]);
}

static ALWAYS_INLINE void toom_assemble(const gf2x_cut *cut, uint8_t *out, const uint8_t *slots,
                                        size_t ways, size_t x)
{
    size_t lead[7];
    UNROLL
    for (size_t j = 0; j < 2 * ways - 1; j++)
        lead[j] = toom_lead(j, ways, x);
    assemble(cut, out, slots, lead, 2 * ways - 1);
}

static ALWAYS_INLINE void toom3_interpolate(gf2x_cut cut, uint8_t *out, uint8_t *products, size_t x)
{
    toom_solver solver = toom_solver_start(SINGLE);
    for (size_t offset = 0; offset < cut.product_stride; offset += VEC_BYTES) {
        vec w[5];
        load_values(w, 5, products + offset, cut.product_stride);
        toom3_solve(&solver, w, x);
        store_values(products + cut.product_stride + offset, cut.product_stride, w + 1, 3);
    }
    toom_assemble(&cut, out, products, 3, x);
}

/* The values at x and at y of a0 + a1·Z + a2·Z² + a3·Z³. */
static ALWAYS_INLINE void cubic_at_x_and_y(vec *at_x, vec *at_y, vec sum, stream a0, stream a1,
                                           stream a2, stream a3, size_t x)
{
    const vec raised = vec_xor3(shifted(a1, x), shifted(a2, 2 * x), shifted(a3, 3 * x));
    *at_x = vec_xor(a0.now, raised);
    *at_y = vec_xor3(vec_xor(sum, raised), shifted(a3, x), shifted(a3, 2 * x));
}

/* At 0, x, 1/x, 1, y, 1/y and infinity; a reciprocal point reverses the parts. */
static ALWAYS_INLINE void toom4_values(vec at[7], stream parts[4], const vec a[4], size_t x)
{
    at[0] = stream_next(&parts[0], a[0]);
    at[6] = stream_next(&parts[3], a[3]);
    at[3] =
        vec_xor3(vec_xor(at[0], at[6]), stream_next(&parts[1], a[1]), stream_next(&parts[2], a[2]));
    cubic_at_x_and_y(&at[1], &at[4], at[3], parts[0], parts[1], parts[2], parts[3], x);
    cubic_at_x_and_y(&at[2], &at[5], at[3], parts[3], parts[2], parts[1], parts[0], x);
}

static ALWAYS_INLINE void toom4_evaluate(gf2x_cut cut, uint8_t *values, const uint8_t *operand,
                                         size_t x)
{
    stream parts[4];
    streams_start(parts, 4, SINGLE);
    for (size_t offset = 0; offset < cut.value_stride; offset += VEC_BYTES) {
        vec a[4], at[7];
        load_parts(a, 4, &cut, operand, offset);
        toom4_values(at, parts, a, x);
        store_values(values + offset, cut.value_stride, at, 7);
    }
}

/*
 * Adding a point's product to its reciprocal's leaves only p = c1 + c5 and r = p + c2 + c4. With
 * s = c0 + c6 and E = W(x) + W(1/x) + W(y) + W(1/y) + s·(1 + x² + x⁴):
 *
 *     p·x·(1 + x³)  = E
 *     r·x²·(1 + x²) = x·E + W(y) + W(1/y) + s·(x² + x⁴ + x⁶)
 *
 * Leaves p·x, c3 + r and r·x² in slots 2, 3 and 5.
 */
static ALWAYS_INLINE void toom4_solve_symmetric(uint8_t *products, size_t stride, size_t bytes,
                                                layout form, size_t x)
{
    stream s = stream_start(form), e = stream_start(form);
    divider by_cube = divider_start(form), by_square = divider_start(form);
    for (uint8_t *at = products; at < products + bytes; at += VEC_BYTES) {
        vec w[7];
        load_values(w, 7, at, stride);
        stream_next(&s, vec_xor(w[0], w[6]));
        const vec common = vec_xor3(vec_xor(w[4], w[5]), shifted(s, 2 * x), shifted(s, 4 * x));
        stream_next(&e, vec_xor3(vec_xor(w[1], w[2]), s.now, common));
        vec_store(at + 2 * stride, divide(&by_cube, e.now, 3 * x));
        vec_store(at + 3 * stride, vec_xor(w[3], s.now));
        vec_store(at + 5 * stride,
                  divide(&by_square, vec_xor3(shifted(e, x), common, shifted(s, 6 * x)), 2 * x));
    }
}

/*
 * With q = p + r, u = c3 + r and K = W(x) + W(y) + c6·(1 + x² + x⁴):
 *
 *     c5·x·(1 + x³)         = K + u + c3·(x + x²)
 *     (c4 + c5)·x²·(1 + x²) = K + u + x·K + W(x) + c0 + x⁶·c6 + q·(x + x²)
 *
 * Replaces the next vector of the middle five slots with that of c1·x, c2·x², c3, c4·x² and c5·x.
 */
static ALWAYS_INLINE void toom4_solve_rest(toom_solver *solver, vec w[7], vec p, vec r, size_t x)
{
    stream *c6 = &solver->terms[0], *c3 = &solver->terms[1], *q = &solver->terms[2];
    stream *kq = &solver->terms[3], *xc5 = &solver->terms[4];
    divider *by_cube = &solver->dividers[0], *by_square = &solver->dividers[1];
    stream_next(c6, w[6]);
    stream_next(q, vec_xor(p, r));
    const vec k = vec_xor3(vec_xor3(w[1], w[4], w[6]), shifted(*c6, 2 * x), shifted(*c6, 4 * x));
    const vec ku = vec_xor(k, w[3]), x2q = shifted(*q, 2 * x);
    stream_next(kq, vec_xor(k, q->now));
    const vec rest = vec_xor3(vec_xor3(w[0], w[1], shifted(*c6, 6 * x)), x2q, shifted(*kq, x));

    w[3] = stream_next(c3, vec_xor(w[3], r));
    w[5] = stream_next(xc5,
                       divide(by_cube, vec_xor3(ku, shifted(*c3, x), shifted(*c3, 2 * x)), 3 * x));
    w[4] = vec_xor(divide(by_square, vec_xor(ku, rest), 2 * x), shifted(*xc5, x));
    w[1] = vec_xor(w[2], w[5]);
    w[2] = vec_xor(x2q, w[4]);
}

static ALWAYS_INLINE void toom4_interpolate(gf2x_cut cut, uint8_t *out, uint8_t *products, size_t x)
{
    const size_t stride = cut.product_stride;
    toom4_solve_symmetric(products, stride, stride, SINGLE, x);
    toom_solver solver = toom_solver_start(SINGLE);
    for (uint8_t *at = products; at < products + stride; at += VEC_BYTES) {
        vec w[7];
        load_values(w, 7, at, stride);
        toom4_solve_rest(&solver, w, vec_load(at + 2 * stride + x),
                         vec_load(at + 5 * stride + 2 * x), x);
        store_values(at + stride, stride, w + 1, 5);
    }
    toom_assemble(&cut, out, products, 4, x);
}

#endif
