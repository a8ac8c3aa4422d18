/* The kernels that only add and shift. Needs `vec` and `divider`; defines LINEAR_KERNELS. */
#ifndef GF2X_LINEAR_BODY_H
#define GF2X_LINEAR_BODY_H

#include "gf2x/karatsuba_body.h"
#include "gf2x/toom_body.h"

/* The cut goes by value, so that the compiler knows that stores leave it alone. */
#define DEFINE_SPLIT(name, evaluate, interpolate)                                               \
    static void name##_evaluate_kernel(const gf2x_cut *cut, uint8_t *values,                    \
                                       const uint8_t *operand)                                  \
    {                                                                                           \
        evaluate;                                                                               \
    }                                                                                           \
    static void name##_interpolate_kernel(const gf2x_cut *cut, uint8_t *out, uint8_t *products) \
    {                                                                                           \
        interpolate;                                                                            \
    }
#define DEFINE_KARATSUBA(name, ways)                                    \
    DEFINE_SPLIT(name, karatsuba_evaluate(*cut, values, operand, ways), \
                 karatsuba_interpolate(*cut, out, products, ways))
#define DEFINE_TOOM3(name, x)                                    \
    DEFINE_SPLIT(name, toom3_evaluate(*cut, values, operand, x), \
                 toom3_interpolate(*cut, out, products, x))
#define SPLIT(name)                                       \
    {                                                     \
        name##_evaluate_kernel, name##_interpolate_kernel \
    }

DEFINE_KARATSUBA(whole, 1)
DEFINE_KARATSUBA(karatsuba2, 2)
DEFINE_KARATSUBA(karatsuba3, 3)
DEFINE_KARATSUBA(karatsuba5, 5)
DEFINE_TOOM3(toom3_word, 8)
DEFINE_TOOM3(toom3_half, 4)
DEFINE_TOOM3(toom3_byte, 1)
DEFINE_SPLIT(toom4_byte, toom4_evaluate(*cut, values, operand),
             toom4_interpolate(*cut, out, products))

static void fold(uint8_t *out, const uint8_t *product, size_t n)
{
    const uint8_t *high = product + n / 8;
    const unsigned bits = n % 8;
    for (size_t i = 0; i < (n + 7) / 8; i += VEC_BYTES)
        vec_store(out + i,
                  vec_xor3(vec_load(product + i), vec_shift_right16(vec_load(high + i), bits),
                           vec_shift_left16(vec_load(high + i + 2), 16 - bits)));
    if (bits != 0)
        out[n / 8] &= (uint8_t)((1U << bits) - 1);
}

#define LINEAR_KERNELS                                                                        \
    {                                                                                         \
        .splits =                                                                             \
            {                                                                                 \
                [GF2X_WHOLE] = SPLIT(whole),           [GF2X_TOOM4_BYTE] = SPLIT(toom4_byte), \
                [GF2X_TOOM3_WORD] = SPLIT(toom3_word), [GF2X_TOOM3_HALF] = SPLIT(toom3_half), \
                [GF2X_TOOM3_BYTE] = SPLIT(toom3_byte), [GF2X_KARATSUBA5] = SPLIT(karatsuba5), \
                [GF2X_KARATSUBA3] = SPLIT(karatsuba3), [GF2X_KARATSUBA2] = SPLIT(karatsuba2), \
            },                                                                                \
        .fold = fold,                                                                         \
    }

#endif
