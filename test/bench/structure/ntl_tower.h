/* NTL's minimal polynomials behind a C interface, for the tests and the benchmark. */
#ifndef TEST_STRUCTURE_NTL_TOWER_H
#define TEST_STRUCTURE_NTL_TOWER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An extension over a flat base, an operand and a result. Only one may be open at a time. */
struct ntl_tower;

/*
 * Every polynomial is an array of items, lowest first, as in gf2n.h. The base's modulus has
 * width + 1 bytes of 0 or 1, and the extension's has length + 1 items of `stride` bytes.
 */
struct ntl_tower *ntl_tower_open(const uint8_t *base_modulus, size_t width, const void *modulus,
                                 size_t length, size_t stride);
void ntl_tower_close(struct ntl_tower *tower);
void ntl_tower_load(struct ntl_tower *tower, const void *coefficients);

/* MinPolyMod, and IrredPolyMod, which may assume that the modulus is irreducible. */
void ntl_tower_minpoly(void *tower);
void ntl_tower_irredpoly(void *tower);

/* Writes length + 1 items, and returns the degree. */
size_t ntl_tower_result(const struct ntl_tower *tower, void *out);

#ifdef __cplusplus
}
#endif

#endif
