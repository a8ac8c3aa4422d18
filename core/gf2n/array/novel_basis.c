/*
 * Polynomials in the novel basis: their derivatives, and the way from and to powers of x.
 *
 * A polynomial in x is one in W_0, once coefficient i is scaled by γ_0^i. Its Taylor expansion at
 * W_0² + W_0 (Gao and Mateer, 2010) makes it f₀ + W_0·f₁, where both are polynomials in γ_1·W_1.
 * Their coefficients alternate, so the next round takes them together, as rows of twice the width.
 */
#include "gf2n/array/transform.h"

/* Rows of up to this size are scaled many at a time, by a run of powers. */
#define SHORT_ROW_BYTES 256

/* Row i is multiplied by base^i. */
static void scale_by_powers(const gf2n_field *k, uint8_t *rows, size_t count, size_t width,
                            const uint64_t *base, uint64_t *powers)
{
    const size_t row_bytes = width * item_bytes(k);
    uint64_t *power = powers + 2 * TRANSFORM_RUN_WORDS, *scratch = power + k->words;
    size_t run = 1;

    if (field_equal_vartime(k, base, k->one))
        return;
    words_copy(power, base, k->words);
    if (row_bytes > SHORT_ROW_BYTES) {
        for (size_t i = 1; i < count; i++) {
            gf2n_items_scale(k, rows + i * row_bytes, power, rows + i * row_bytes, width, false,
                             scratch);
            k->mul(k, power, power, base, scratch);
        }
        return;
    }
    for (size_t i = 0; i < width; i++)
        item_set(k, powers, i, k->one);
    for (; run < count && run * row_bytes <= 8 * TRANSFORM_RUN_WORDS; run *= 2) {
        gf2n_items_scale(k, item_at(k, powers, run * width), power, powers, run * width, false,
                         scratch);
        k->sqr(k, power, power, scratch);
    }
    for (size_t i = 0; i < count; i += run) {
        gf2n_array_mul(k, rows + i * row_bytes, rows + i * row_bytes, powers, run * width);
        gf2n_items_scale(k, powers, power, powers, run * width, false, scratch);
    }
}

/* A constant size makes this a single instruction. */
static ALWAYS_INLINE void add_run(const gf2n_field *k, uint8_t *restrict out,
                                  const uint8_t *restrict in, size_t size)
{
    if (!__builtin_constant_p(size)) {
        linear_kernels_for(k->cpu)->add(out, out, in, size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        out[i] ^= in[i];
}

/* Divides each block of four quarters by y^2q + y^q, which is (y² + y)^q; or undoes that. */
static ALWAYS_INLINE void divide_blocks(const gf2n_field *k, uint8_t *data, size_t bytes,
                                        size_t quarter, bool undo)
{
    for (uint8_t *block = data; block < data + bytes; block += 4 * quarter) {
        if (undo)
            add_run(k, block + quarter, block + 2 * quarter, quarter);
        add_run(k, block + 2 * quarter, block + 3 * quarter, quarter);
        if (!undo)
            add_run(k, block + quarter, block + 2 * quarter, quarter);
    }
}

static void taylor_step(const gf2n_field *k, uint8_t *data, size_t bytes, size_t quarter, bool undo)
{
    switch (quarter) {
    /* clang-format off */
    case 2: divide_blocks(k, data, bytes, 2, undo); break;
    case 4: divide_blocks(k, data, bytes, 4, undo); break;
    case 8: divide_blocks(k, data, bytes, 8, undo); break;
    case 16: divide_blocks(k, data, bytes, 16, undo); break;
    case 32: divide_blocks(k, data, bytes, 32, undo); break;
    case 64: divide_blocks(k, data, bytes, 64, undo); break;
    /* clang-format on */
    default:
        divide_blocks(k, data, bytes, quarter, undo);
    }
}

static WIPED void from_monomials(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows,
                                 size_t width, uint64_t *scratch)
{
    const size_t n = t->dimension, row_bytes = width * item_bytes(k);
    for (size_t j = 0; j < n; j++) {
        scale_by_powers(k, rows, (size_t)1 << (n - j), width << j, t->gammas + j * k->words,
                        scratch);
        for (size_t i = n - 1; i-- > j;)
            taylor_step(k, rows, row_bytes << n, row_bytes << i, false);
    }
}

static WIPED void to_monomials(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows,
                               size_t width, uint64_t *scratch)
{
    const size_t n = t->dimension, row_bytes = width * item_bytes(k);
    for (size_t j = n; j-- > 0;) {
        for (size_t i = j; i + 1 < n; i++)
            taylor_step(k, rows, row_bytes << n, row_bytes << i, true);
        scale_by_powers(k, rows, (size_t)1 << (n - j), width << j, t->inverse_gammas + j * k->words,
                        scratch);
    }
}

/* (f₀ + W_j·f₁)′ = f₀′ + W_j′·f₁ + W_j·f₁′, where f₁ starts at row i, and is 2^j rows long. */
static WIPED void derivative(const gf2n_transform *t, const gf2n_field *k, uint8_t *rows,
                             size_t width, uint64_t *scratch)
{
    const size_t row_bytes = width * item_bytes(k);
    items_clear(k, rows, width);
    for (size_t i = 1; i < (size_t)1 << t->dimension; i++) {
        const size_t j = (size_t)__builtin_ctzll(i);
        uint8_t *upper = rows + i * row_bytes;
        gf2n_items_scale(k, upper - (row_bytes << j), t->slopes + j * k->words, upper, width << j,
                         true, scratch);
        items_clear(k, upper, width);
    }
}

void gf2n_transform_from_monomials(const gf2n_transform *t, void *rows, size_t width)
{
    gf2n_transform_run(t, from_monomials, rows, width);
}

void gf2n_transform_to_monomials(const gf2n_transform *t, void *rows, size_t width)
{
    gf2n_transform_run(t, to_monomials, rows, width);
}

void gf2n_transform_derivative(const gf2n_transform *t, void *rows, size_t width)
{
    gf2n_transform_run(t, derivative, rows, width);
}
