/*
 * Arithmetic in GF(2^n), for n up to 8192, in whichever representation a spec string names.
 *
 * An element is gf2n_words() words, least significant first, with no bit set beyond the degree.
 * A result may replace any operand: two elements of one field are either the same or disjoint,
 * and an exponent, bytes, text or an element of another field may overlap the result in any way.
 * Arithmetic allocates nothing. Its stack grows with the field, and every call runs on 64 KiB.
 * Each kind of object that is built here is immutable, so threads may share it.
 *
 * Time and addresses depend on no element, except in functions named *_vartime and in fields
 * built on table(). A `bool` result tells the caller one fact about the operands, as documented.
 *
 * NULL is never a field. A call that takes a gf2n_error refuses it with GF2N_ERROR_RANGE, so a
 * failed parse fails the next such call too. Of the other calls, only those that free may get it.
 */
#ifndef GF2N_H
#define GF2N_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define GF2N_MUST_CHECK __attribute__((warn_unused_result))

#define GF2N_MAX_DEGREE 8192
#define GF2N_MAX_WORDS 128
#define GF2N_MAX_BYTES 1024
#define GF2N_MAX_TABLE_DEGREE 16
#define GF2N_MAX_SPEC_LENGTH 131072
#define GF2N_MAX_SPEC_DEPTH 32     /* extensions and wrappers together */
#define GF2N_MAX_CANDIDATES 131072 /* that one search may try */

/* Work, in steps that count alike on every machine: each is about a nanosecond of AVX2. */
#define GF2N_DEFAULT_BUDGET UINT64_C(6000000000)

/* A call that has a budget allocates at most this much, or a byte for that many of its steps. */
#define GF2N_MAX_MEMORY (UINT64_C(256) << 20)
#define GF2N_STEPS_PER_BYTE 32

typedef struct gf2n_field gf2n_field;
typedef struct gf2n_map gf2n_map;
typedef struct gf2n_product gf2n_product;
typedef struct gf2n_array_matrix gf2n_array_matrix;
typedef struct gf2n_subfield gf2n_subfield;
typedef struct gf2n_transform gf2n_transform;

typedef enum {
    GF2N_OK,
    GF2N_ERROR_SYNTAX,
    GF2N_ERROR_NOT_MONIC,
    GF2N_ERROR_REDUCIBLE,
    GF2N_ERROR_NOT_NORMAL,
    GF2N_ERROR_RANGE,  /* a value is too large for its field, a length is wrong, or NULL */
    GF2N_ERROR_LIMIT,  /* of degree, length, depth or memory */
    GF2N_ERROR_BUDGET, /* of steps or of candidates */
    GF2N_ERROR_NOT_SUBFIELD,
    GF2N_ERROR_BACKEND,
    GF2N_ERROR_MEMORY,
    GF2N_ERROR_NO_RESULT /* there is no such logarithm, solution or inverse */
} gf2n_status;

/* Written on failure only. Every function accepts NULL in its place. */
typedef struct {
    gf2n_status status;
    size_t position; /* in the text at fault, from 1; 0 if there is none */
    char message[240];
} gf2n_error;

typedef enum {
    GF2N_BIG_ENDIAN,
    GF2N_LITTLE_ENDIAN,
    GF2N_GCM /* little-endian with each byte's bits reversed; 8 must divide the degree */
} gf2n_order;

/* Fields */

/* Builds a field on the back end that HQC_BACKEND names, else the fastest. NULL on failure. */
gf2n_field *gf2n_parse_vartime(const char *spec, gf2n_error *error) GF2N_MUST_CHECK;

/* The same on a named back end (NULL: as above) and within `budget` steps. */
gf2n_field *gf2n_parse_with_vartime(const char *spec, const char *backend_name, uint64_t budget,
                                    gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_free(gf2n_field *field);

size_t gf2n_degree(const gf2n_field *field);
size_t gf2n_words(const gf2n_field *field);
size_t gf2n_bytes(const gf2n_field *field);
const char *gf2n_backend(const gf2n_field *field);
bool gf2n_is_constant_time(const gf2n_field *field);

/* The spec with every name and search spelled out. It lives as long as the field. */
const char *gf2n_spec(const gf2n_field *field);

/*
 * Tests x^degree + Σ coefficients[i]·x^i, an array of `degree` elements of `base` ("x+1" is
 * GF(2)). When it returns false, error->status is GF2N_ERROR_REDUCIBLE or says what went wrong.
 */
bool gf2n_is_irreducible_vartime(const gf2n_field *base, const void *coefficients, size_t degree,
                                 gf2n_error *error) GF2N_MUST_CHECK;

/* Arithmetic */

void gf2n_zero(const gf2n_field *field, uint64_t *out);
void gf2n_one(const gf2n_field *field, uint64_t *out); /* not the number 1 in a normal basis */
void gf2n_add(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b);
void gf2n_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b);
void gf2n_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a);
void gf2n_sqrt(const gf2n_field *field, uint64_t *out, const uint64_t *a);

/* Division by zero gives zero and returns false. */
bool gf2n_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a);
bool gf2n_div(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b);

/* The exponent is big-endian. Only its length shows, and it takes at most n squares. 0^0 is one. */
void gf2n_pow(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint8_t *exponent,
              size_t exponent_size);

/* The trace down to GF(2): 0 or 1. */
unsigned gf2n_trace(const gf2n_field *field, const uint64_t *a);

/* The lesser root r of r² + r = a. If there is none, gives zero and returns false. */
bool gf2n_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a);

bool gf2n_is_zero(const gf2n_field *field, const uint64_t *a);
bool gf2n_equal(const gf2n_field *field, const uint64_t *a, const uint64_t *b);

/* -1, 0 or 1, as a is less than, equal to or greater than b when both are read as numbers. */
int gf2n_compare(const gf2n_field *field, const uint64_t *a, const uint64_t *b);

/* out = condition ? a : b, and an exchange of a and b if `condition` is not 0. It may be secret. */
void gf2n_select(const gf2n_field *field, uint64_t *out, uint64_t condition, const uint64_t *a,
                 const uint64_t *b);
void gf2n_swap(const gf2n_field *field, uint64_t condition, uint64_t *a, uint64_t *b);

/* Bytes and text. A call that fails leaves its output untouched. */

/* A uniform element from gf2n_bytes() uniform bytes. */
void gf2n_from_random(const gf2n_field *field, uint64_t *out, const uint8_t *random);

/* `size` must be gf2n_bytes(). */
bool gf2n_from_bytes(const gf2n_field *field, uint64_t *out, const uint8_t *bytes, size_t size,
                     gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_to_bytes(const gf2n_field *field, uint8_t *out, size_t size, const uint64_t *a,
                   gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;

/* Writes two lower-case digits a byte and a NUL: `capacity` is at least 2·gf2n_bytes() + 1. */
bool gf2n_to_hex(const gf2n_field *field, char *out, size_t capacity, const uint64_t *a,
                 gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;

/* Hex may have "0x", spaces, colons between bytes and either case, and may omit leading zeros. */
bool gf2n_from_hex_vartime(const gf2n_field *field, uint64_t *out, const char *hex,
                           gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;

/* Reads such hex as a big-endian number of `size` bytes, such as an exponent. */
bool gf2n_number_from_hex_vartime(uint8_t *out, size_t size, const char *hex,
                                  gf2n_error *error) GF2N_MUST_CHECK;

/*
 * Arrays. An item is a uint8_t up to degree 8, a uint16_t up to degree 16, and an element's words
 * above that. Two arrays are either the same or disjoint. A single element may lie in an array.
 */

size_t gf2n_array_stride(const gf2n_field *field); /* the bytes of one item */
void gf2n_array_get(const gf2n_field *field, uint64_t *out, const void *array, size_t index);
void gf2n_array_set(const gf2n_field *field, void *array, size_t index, const uint64_t *a);

/* out[i] = a[i] + b[i], and out[i] = a[i]·b[i] */
void gf2n_array_add(const gf2n_field *field, void *out, const void *a, const void *b, size_t count);
void gf2n_array_mul(const gf2n_field *field, void *out, const void *a, const void *b, size_t count);

/* out[i] = factor·in[i] */
void gf2n_array_scale(const gf2n_field *field, void *out, const uint64_t *factor, const void *in,
                      size_t count);

/* out[i] += factor·in[i] */
void gf2n_array_mul_add(const gf2n_field *field, void *out, const uint64_t *factor, const void *in,
                        size_t count);

/* out = Σ a[i]·b[i] */
void gf2n_array_dot(const gf2n_field *field, uint64_t *out, const void *a, const void *b,
                    size_t count);

/* out[i] = 1/in[i], and zero for zero. Disjoint arrays share a single inversion. */
void gf2n_array_inv(const gf2n_field *field, void *out, const void *in, size_t count);

/*
 * Between `count` items and count·gf2n_bytes() bytes, which start at the same address or are
 * disjoint. A call that fails leaves its output untouched.
 */
bool gf2n_array_from_bytes(const gf2n_field *field, void *out, const uint8_t *bytes, size_t count,
                           gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_array_to_bytes(const gf2n_field *field, uint8_t *out, const void *in, size_t count,
                         gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;

/* Matrices that multiply whole arrays, such as the shards of an erasure code. */

#define GF2N_MAX_MATRIX_ENTRIES 65536

/*
 * Copies `entries`, an array of rows·columns items, row by row. They may be secret, and freeing
 * wipes them. The field must live as long as the matrix is used. NULL on failure.
 */
gf2n_array_matrix *gf2n_array_matrix_new(const gf2n_field *field, const void *entries, size_t rows,
                                         size_t columns, gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_array_matrix_free(gf2n_array_matrix *m);

/* out[r][i] = Σ entry(r, c)·in[c][i], for i < count. An output overlaps no other array. */
void gf2n_array_matrix_mul(const gf2n_array_matrix *m, void *const *out, const void *const *in,
                           size_t count);

/*
 * Linear algebra, on matrices that are plain arrays, row by row. The calls that can fail allocate,
 * wipe what they free, refuse at once what would pass the field's budget, and leave `out` untouched
 * on failure. Their `out` may overlap their operands in any way.
 */

/*
 * out = a·b, where a is rows × inner and b is inner × columns. `out` overlaps neither. It may
 * allocate copies in a faster form, and is only slower if it cannot.
 */
void gf2n_matrix_mul(const gf2n_field *field, void *out, const void *a, const void *b, size_t rows,
                     size_t inner, size_t columns);

/* a is rows × columns, and `out` does not overlap it. */
void gf2n_matrix_transpose(const gf2n_field *field, void *out, const void *a, size_t rows,
                           size_t columns);

bool gf2n_matrix_rank_vartime(const gf2n_field *field, size_t *out, const void *a, size_t rows,
                              size_t columns, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * Solves a·out = b, where a is rows × inner and b is rows × columns. Unknowns that are left free,
 * the last ones possible, are zero. b may be secret: only whether there is a solution shows.
 */
bool gf2n_matrix_solve_vartime(const gf2n_field *field, void *out, const void *a, const void *b,
                               size_t rows, size_t inner, size_t columns,
                               gf2n_error *error) GF2N_MUST_CHECK;

/* a is size × size. */
bool gf2n_matrix_inv_vartime(const gf2n_field *field, void *out, const void *a, size_t size,
                             gf2n_error *error) GF2N_MUST_CHECK;

bool gf2n_matrix_determinant_vartime(const gf2n_field *field, uint64_t *out, const void *a,
                                     size_t size, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The reduced row echelon form, with its zero rows last. `pivots` gets the column of each leading
 * one, and has room for the lesser of rows and columns. It and `rank` may be NULL.
 */
bool gf2n_matrix_echelon_vartime(const gf2n_field *field, void *out, size_t *rank, size_t *pivots,
                                 const void *a, size_t rows, size_t columns,
                                 gf2n_error *error) GF2N_MUST_CHECK;

/*
 * A basis of the x with a·x = 0, as rows of `columns` entries, such as a code's generator from its
 * parity checks. Row i is one in the i-th column that has no pivot, and zero in the others of
 * those. `out` has room for `capacity` rows. Too few is GF2N_ERROR_RANGE, and `columns` are always
 * enough.
 */
bool gf2n_matrix_kernel_vartime(const gf2n_field *field, void *out, size_t capacity,
                                size_t *dimension, const void *a, size_t rows, size_t columns,
                                gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The form (I | T) with the same span of rows, in constant time. If the leftmost square has no
 * inverse, that is GF2N_ERROR_NO_RESULT, and this fact alone shows.
 */
bool gf2n_matrix_systematic(const gf2n_field *field, void *out, const void *a, size_t rows,
                            size_t columns, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The same calls on packed matrices over GF(2). A row is GF2N_PACKED_WORDS(columns) words, and its
 * entry i is bit i mod 64 of word i div 64. Further bits are ignored in an operand, and zero in a
 * result. `field` gives only the back end and the budget. The calls above pack GF(2) for
 * themselves, so these save the time of that, and seven eighths of the memory.
 */

#define GF2N_PACKED_WORDS(columns) (((columns) + 63) / 64)

/* From and to a plain array of bytes, each 0 or 1. The two are disjoint. */
void gf2n_packed_from_array(const gf2n_field *field, uint64_t *out, const uint8_t *a, size_t rows,
                            size_t columns);
void gf2n_packed_to_array(const gf2n_field *field, uint8_t *out, const uint64_t *a, size_t rows,
                          size_t columns);

void gf2n_packed_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                     size_t rows, size_t inner, size_t columns);
void gf2n_packed_transpose(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t rows,
                           size_t columns);
bool gf2n_packed_rank_vartime(const gf2n_field *field, size_t *out, const uint64_t *a, size_t rows,
                              size_t columns, gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_packed_solve_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               const uint64_t *b, size_t rows, size_t inner, size_t columns,
                               gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_packed_inv_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t size,
                             gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_packed_echelon_vartime(const gf2n_field *field, uint64_t *out, size_t *rank,
                                 size_t *pivots, const uint64_t *a, size_t rows, size_t columns,
                                 gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_packed_kernel_vartime(const gf2n_field *field, uint64_t *out, size_t capacity,
                                size_t *dimension, const uint64_t *a, size_t rows, size_t columns,
                                gf2n_error *error) GF2N_MUST_CHECK;
bool gf2n_packed_systematic(const gf2n_field *field, uint64_t *out, const uint64_t *a, size_t rows,
                            size_t columns, gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The additive transform of Lin, Chung and Han, between a polynomial of fewer than 2^dimension
 * terms and its values. Point i is the offset plus basis[j] for each bit j of i.
 *
 * Coefficients are in the novel basis. Its element i is the product of W_j over the bits j of i,
 * where W_j has degree 2^j, vanishes on the span of basis[0] to basis[j − 1], and is one at
 * basis[j]. It does not depend on the offset or the dimension, so transforms on cosets share
 * coefficients.
 */

#define GF2N_MAX_TRANSFORM_DIMENSION 24

/*
 * `basis` is an array of `dimension` independent items. NULL is the numbers 1, 2, 4 …, and a NULL
 * offset is zero. If they all lie in a base of the field's tower, so do the twiddles, which is
 * faster. The field must live as long as the transform is used. NULL on failure.
 */
gf2n_transform *gf2n_transform_new_vartime(const gf2n_field *field, const void *basis,
                                           size_t dimension, const uint64_t *offset,
                                           gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_transform_free(gf2n_transform *t);

/*
 * Each works in place, on 2^dimension rows of `width` items, and allocates nothing. Each column is
 * a polynomial of its own, so a width of 1 is one polynomial, and a row may be a code's shard.
 */
void gf2n_transform_forward(const gf2n_transform *t, void *rows, size_t width); /* to values */
void gf2n_transform_inverse(const gf2n_transform *t, void *rows, size_t width);
void gf2n_transform_derivative(const gf2n_transform *t, void *rows, size_t width);

/* Between the novel basis and the coefficients of 1, x, x² …, as a gf2n_poly has them. */
void gf2n_transform_from_monomials(const gf2n_transform *t, void *rows, size_t width);
void gf2n_transform_to_monomials(const gf2n_transform *t, void *rows, size_t width);

/* Maps */

/*
 * The embedding of `from` in `to`, followed by `twist` squarings. It sends each extension's x,
 * lowest first, to the least root of its modulus. Building it may take four times the lesser of the
 * two fields' budgets. The map does not refer to the fields afterwards. NULL on failure.
 */
gf2n_map *gf2n_map_new_vartime(const gf2n_field *from, const gf2n_field *to, size_t twist,
                               gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_map_free(gf2n_map *map);
void gf2n_map_apply(const gf2n_map *map, uint64_t *out, const uint64_t *a);

/* The inverse. If `a` is outside the image, gives zero and returns false. */
bool gf2n_map_invert(const gf2n_map *map, uint64_t *out, const uint64_t *a);

/*
 * Both, on each item of an array. The two arrays are disjoint, or may be the same if their strides
 * are. The inverse gives zero for each item outside the image, and returns false if there is any.
 */
void gf2n_array_map_apply(const gf2n_map *map, void *out, const void *in, size_t count);
bool gf2n_array_map_invert(const gf2n_map *map, void *out, const void *in, size_t count);

/*
 * The top extension: a field is base[x] modulo a monic modulus. Wrappers and extensions of degree 1
 * are looked through. Coefficients are an array over the base, lowest first, and may overlap an
 * element in any way. Those over GF(2) are bytes of 0 or 1.
 */

/* It lives as long as the field. It is GF(2) for a flat field, and NULL only for GF(2) itself. */
const gf2n_field *gf2n_base(const gf2n_field *field);
size_t gf2n_modulus_degree(const gf2n_field *field);

/* Writes gf2n_modulus_degree() + 1 coefficients. An element has one fewer. */
void gf2n_modulus(const gf2n_field *field, void *out);
void gf2n_to_coefficients(const gf2n_field *field, void *out, const uint64_t *a);
void gf2n_from_coefficients(const gf2n_field *field, uint64_t *out, const void *coefficients);

/*
 * A polynomial of any length modulo the modulus. Its coefficients are packed as an element's are,
 * and the order GF2N_GCM takes any degree. A normal basis has no such packing, and fails.
 */
bool gf2n_reduce(const gf2n_field *field, uint64_t *out, const uint8_t *bytes, size_t size,
                 gf2n_order order, gf2n_error *error) GF2N_MUST_CHECK;

/* Subfields. Below, K is the subfield, with q elements, and the field has q^d. */

/*
 * K as a subfield of `field`. If the field is built on K, its elements are the constants; any other
 * K lies where gf2n_map_new_vartime() puts it with no twist, and takes the same budget. Both fields
 * must live as long as the result is used. NULL on failure.
 */
gf2n_subfield *gf2n_subfield_new_vartime(const gf2n_field *k, const gf2n_field *field,
                                         gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_subfield_free(gf2n_subfield *subfield);

/* out = factor·a, for a factor in K. */
void gf2n_subfield_scale(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *factor,
                         const uint64_t *a);

/* out = a^(q^count), for a public count. */
void gf2n_subfield_frobenius(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a,
                             size_t count);

/* The product and the sum of the a^(q^i) over i < d, as elements of K. */
void gf2n_subfield_norm(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a);
void gf2n_subfield_trace(const gf2n_subfield *subfield, uint64_t *out, const uint64_t *a);

/*
 * The minimal polynomial of a over K, as an array of d + 1 coefficients, lowest first, with zeros
 * above its leading one. Returns its degree, which does not show in the time. This call allocates,
 * and returns 0 if it cannot.
 */
size_t gf2n_subfield_minpoly(const gf2n_subfield *subfield, void *out, const uint64_t *a,
                             gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The multiplicative group. A larger field fails with GF2N_ERROR_LIMIT, and zero, which has no
 * order and no logarithm, with GF2N_ERROR_NO_RESULT. Numbers are big-endian, as gf2n_pow() takes
 * them. A call that fails leaves its output untouched.
 */

#define GF2N_MAX_GROUP_DEGREE 128
#define GF2N_EXPONENT_BYTES 16

/* The least e > 0 with a^e = 1. */
bool gf2n_order_vartime(const gf2n_field *field, uint8_t out[GF2N_EXPONENT_BYTES],
                        const uint64_t *a, gf2n_error *error) GF2N_MUST_CHECK;

/* Whether a is primitive. If not, error->status is GF2N_ERROR_NO_RESULT or says what went wrong. */
bool gf2n_is_generator_vartime(const gf2n_field *field, const uint64_t *a,
                               gf2n_error *error) GF2N_MUST_CHECK;

/* The least generator, as a number. */
bool gf2n_generator_vartime(const gf2n_field *field, uint64_t *out,
                            gf2n_error *error) GF2N_MUST_CHECK;

/*
 * The least e with base^e = a. The base need not generate, and NULL is the least generator. The
 * work grows as the square root of the largest prime in the order of a. If that would pass the
 * budget, the call fails within milliseconds with GF2N_ERROR_BUDGET, unless e is below 2^32.
 */
bool gf2n_log_vartime(const gf2n_field *field, uint8_t out[GF2N_EXPONENT_BYTES], const uint64_t *a,
                      const uint64_t *base, gf2n_error *error) GF2N_MUST_CHECK;

/* Products in GF(2)[x]. Coefficient i is bit i mod 64 of word i div 64. */

#define GF2N_MAX_PRODUCT_WORDS 1048576

/* Plans for one pair of lengths, each from 1 to GF2N_MAX_PRODUCT_WORDS. NULL on failure. */
gf2n_product *gf2n_product_new(size_t a_words, size_t b_words, const char *backend_name,
                               gf2n_error *error) GF2N_MUST_CHECK;
void gf2n_product_free(gf2n_product *product);
size_t gf2n_product_scratch_bytes(const gf2n_product *product);

/* Writes a_words + b_words words to `out`, which overlaps neither operand, and wipes `scratch`. */
void gf2n_product_mul(const gf2n_product *product, uint64_t *out, const uint64_t *a,
                      const uint64_t *b, void *scratch);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
