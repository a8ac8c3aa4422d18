#include "every_call.h"

/* clang-format off */
#define CALLS(X)                                                                                  \
    X(add, o->field, o->out, o->a, o->b)                                                          \
    X(mul, o->field, o->out, o->a, o->b)                                                          \
    X(sqr, o->field, o->out, o->a)                                                                \
    X(sqrt, o->field, o->out, o->a)                                                               \
    X(inv, o->field, o->out, o->a)                                                                \
    X(div, o->field, o->out, o->a, o->b)                                                          \
    X(pow, o->field, o->out, o->a, o->bytes, 1)                                                   \
    X(trace, o->field, o->a)                                                                      \
    X(solve, o->field, o->out, o->a)                                                              \
    X(is_zero, o->field, o->a)                                                                    \
    X(equal, o->field, o->a, o->b)                                                                \
    X(compare, o->field, o->a, o->b)                                                              \
    X(from_random, o->field, o->out, o->bytes)                                                    \
    X(from_bytes, o->field, o->out, o->bytes, gf2n_bytes(o->field), GF2N_BIG_ENDIAN, NULL)        \
    X(to_bytes, o->field, o->bytes, gf2n_bytes(o->field), o->a, GF2N_BIG_ENDIAN, NULL)            \
    X(to_hex, o->field, o->hex, sizeof o->hex, o->a, GF2N_BIG_ENDIAN, NULL)                       \
    X(from_hex_vartime, o->field, o->out, o->hex, GF2N_BIG_ENDIAN, NULL)                          \
    X(number_from_hex_vartime, o->bytes, gf2n_bytes(o->field), o->hex, NULL)                      \
    X(array_get, o->field, o->out, o->array, 1)                                                   \
    X(array_set, o->field, o->out_array, 1, o->a)                                                 \
    X(array_mul_add, o->field, o->out_array, o->a, o->array, o->items)                            \
    X(array_dot, o->field, o->out, o->array, o->out_array, o->items)                              \
    X(array_inv, o->field, o->array, o->array, o->items)                                          \
    X(array_add, o->field, o->out_array, o->array, o->out_array, o->items)                        \
    X(array_mul, o->field, o->out_array, o->array, o->out_array, o->items)                        \
    X(array_scale, o->field, o->array, o->a, o->array, o->items)                                  \
    X(array_to_bytes, o->field, o->out_array, o->array, o->items, GF2N_BIG_ENDIAN, NULL)          \
    X(array_from_bytes, o->field, o->out_array, o->bytes, 1, GF2N_BIG_ENDIAN, NULL)               \
    X(array_matrix_mul, o->matrix, &o->out_array, (const void *const *)&o->array, o->items)       \
    X(array_map_apply, o->map, o->out_array, o->subfield_array, o->items)                         \
    X(array_map_invert, o->map, o->subfield_array, o->array, o->items)                            \
    X(map_apply, o->map, o->out, o->in_subfield)                                                  \
    X(map_invert, o->map, o->out, o->a)                                                           \
    X(select, o->field, o->out, o->b[0] & 1, o->a, o->b)                                          \
    X(swap, o->field, o->b[0] & 1, o->a, o->out)                                                  \
    X(to_coefficients, o->field, o->coefficients, o->a)                                           \
    X(from_coefficients, o->field, o->out, o->coefficients)                                       \
    X(reduce, o->field, o->out, o->bytes, gf2n_bytes(o->field), GF2N_LITTLE_ENDIAN, NULL)         \
    X(subfield_scale, o->extension, o->out, o->in_subfield, o->a)                                 \
    X(subfield_frobenius, o->extension, o->out, o->a, 3)                                          \
    X(subfield_norm, o->extension, o->out, o->a)                                                  \
    X(subfield_trace, o->extension, o->out, o->a)                                                 \
    X(subfield_minpoly, o->extension, o->coefficients, o->a, NULL)                                \
    X(matrix_mul, o->field, o->out_array, o->array, o->array, 2, 2, 2)                            \
    X(matrix_rank_vartime, o->field, &o->rank, o->array, 2, 2, NULL)                              \
    X(matrix_solve_vartime, o->field, o->out_array, o->array, o->out_array, 2, 2, 1, NULL)        \
    X(matrix_inv_vartime, o->field, o->out_array, o->array, 2, NULL)                              \
    X(matrix_systematic, o->field, o->out_array, o->array, 2, 2, NULL)                            \
    X(matrix_transpose, o->field, o->out_array, o->array, 2, 2)                                   \
    X(transform_forward, o->transform, o->array, 2)                                               \
    X(transform_inverse, o->transform, o->array, 2)                                               \
    X(transform_derivative, o->transform, o->array, 2)                                            \
    X(transform_from_monomials, o->transform, o->array, 2)                                        \
    X(transform_to_monomials, o->transform, o->array, 2)                                          \
    X(product_mul, o->product, o->wide, o->a, o->b, o->scratch)

/* These calls are watched for what they leave behind, whatever they return. */
#pragma GCC diagnostic ignored "-Wunused-result"
#define DEFINE(name, ...) static void call_##name(operands *o) { gf2n_##name(__VA_ARGS__); }
#define ROW(name, ...) {"gf2n_" #name, call_##name},

CALLS(DEFINE)

const named_call every_call[] = {CALLS(ROW) {NULL, NULL}};
/* clang-format on */

void operands_open(operands *o, const char *spec, const char *subfield_spec)
{
    o->field = open_field("%s", spec);
    o->subfield = open_field("%s", subfield_spec);
    o->map = open_map(o->subfield, o->field, 0);
    /* A large field over itself takes the most stack, and the least time. */
    const bool is_large = gf2n_degree(o->field) > 2048;
    o->extension = gf2n_subfield_new_vartime(is_large ? o->field : o->subfield, o->field, NULL);
    o->coefficients = malloc(GF2N_MAX_DEGREE + 1);
    assert_true(o->extension != NULL && o->coefficients != NULL);
    const size_t words = gf2n_words(o->field);
    o->product = gf2n_product_new(words, words, current_backend(), NULL);
    assert_non_null(o->product);

    /* Enough to fill the batches of an inversion in place. */
    o->items = 4096 / gf2n_array_stride(o->field) + 3;
    o->array = calloc(o->items, gf2n_array_stride(o->field));
    o->out_array = calloc(o->items, gf2n_array_stride(o->field));
    o->subfield_array = calloc(o->items, gf2n_array_stride(o->subfield));
    gf2n_one(o->field, o->a);
    o->a[0] ^= gf2n_degree(o->field) > 1 ? 2 : 0;
    gf2n_array_set(o->field, o->b, 0, o->a);
    o->matrix = gf2n_array_matrix_new(o->field, o->b, 1, 1, NULL);
    o->transform = gf2n_transform_new_vartime(o->field, o->b, 1, NULL, NULL);
    assert_true(o->subfield_array != NULL && o->matrix != NULL && o->transform != NULL);
    o->scratch = malloc(gf2n_product_scratch_bytes(o->product));
    assert_true(o->array != NULL && o->out_array != NULL && o->scratch != NULL);
}

void operands_draw(operands *o, uint64_t seed)
{
    for (size_t i = 0; i < o->items; i++) {
        draw(o->field, o->a, &seed);
        draw(o->field, o->b, &seed);
        gf2n_array_set(o->field, o->array, i, o->a);
        gf2n_array_set(o->field, o->out_array, i, o->b);
        draw(o->subfield, o->in_subfield, &seed);
        gf2n_array_set(o->subfield, o->subfield_array, i, o->in_subfield);
    }
    gf2n_to_coefficients(o->field, o->coefficients, o->b);
    assert_true(
        gf2n_to_bytes(o->field, o->bytes, gf2n_bytes(o->field), o->b, GF2N_BIG_ENDIAN, NULL));
    assert_true(gf2n_to_hex(o->field, o->hex, sizeof o->hex, o->b, GF2N_BIG_ENDIAN, NULL));
}

void operands_close(operands *o)
{
    gf2n_transform_free(o->transform);
    gf2n_array_matrix_free(o->matrix);
    gf2n_subfield_free(o->extension);
    free(o->coefficients);
    free(o->subfield_array);
    free(o->scratch);
    free(o->out_array);
    free(o->array);
    gf2n_product_free(o->product);
    gf2n_map_free(o->map);
    gf2n_free(o->subfield);
    gf2n_free(o->field);
}
