/* Polynomials by the schoolbook, from a field's single products, and what their tests share. */
#ifndef TEST_POLY_MODEL_H
#define TEST_POLY_MODEL_H

#include "../gf2n/support.h"
#include "gf2n_poly.h"

/* Small, but computing as the towers of over 2048 bits do. */
gf2n_field *open_tower_without_flat_copy(const char *spec);

/* Calls `check` in a field of each representation, method and layout of items. */
void for_each_field(void (*check)(const gf2n_field *field, uint64_t *seed));

/* Defines a test that does so. */
/* clang-format off */
#define IN_EACH_FIELD(name, check) static void name(void **state) { (void)state; for_each_field(check); }
/* clang-format on */

/* Each result below replaces `out`, as the library's do. */

/* Any coefficients; and the same with a leading one. */
void draw_poly(const gf2n_field *field, gf2n_poly *out, size_t length, uint64_t *seed);
void draw_monic(const gf2n_field *field, gf2n_poly *out, size_t degree, uint64_t *seed);

/* As many different elements as `length`, which is at most the size of the field. */
void draw_distinct(const gf2n_field *field, gf2n_poly *out, size_t length, uint64_t *seed);

/* Zero past the length. */
void coefficient_of(const gf2n_field *field, uint64_t *out, const gf2n_poly *a, size_t index);

void model_poly_mul(const gf2n_field *field, gf2n_poly *out, const gf2n_poly *a,
                    const gf2n_poly *b);
void model_poly_eval(const gf2n_field *field, uint64_t *out, const gf2n_poly *a,
                     const uint64_t *point);

/* As packed numbers, so leading zeros do not count. */
int compare_polys(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b);

#define assert_same_poly(field, a, b)                                                    \
    do {                                                                                 \
        if (compare_polys(field, a, b) != 0)                                             \
            fail_msg("polynomials of lengths %zu and %zu differ in %.100s", (a)->length, \
                     (b)->length, gf2n_spec(field));                                     \
    } while (0)

void assert_trimmed(const gf2n_field *field, const gf2n_poly *a);
void assert_monic(const gf2n_field *field, const gf2n_poly *a);

#define FREE_POLYS(...) \
    free_polys((gf2n_poly *[]){__VA_ARGS__}, COUNT_OF(((gf2n_poly *[]){__VA_ARGS__})))
void free_polys(gf2n_poly *const *polys, size_t count);

#endif
