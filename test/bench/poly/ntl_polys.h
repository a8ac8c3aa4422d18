/* NTL's polynomials behind a C interface: an oracle for the tests, and the benchmark's peer. */
#ifndef TEST_NTL_POLYS_H
#define TEST_NTL_POLYS_H

#include "gf2n_poly.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Two operands, and the results of the latest operation on them. */
struct ntl_polys;

/* The field is one extension over GF(2), and outlives the result. GF(2) itself gets NTL's GF2X. */
struct ntl_polys *ntl_polys_open(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b);
void ntl_polys_close(struct ntl_polys *polys);

/* Each gives one result, but the last, which gives a's factors in no order. `a` must be monic. */
void ntl_polys_mul(void *polys);
void ntl_polys_remainder(void *polys);
void ntl_polys_gcd(void *polys);
void ntl_polys_factor(void *polys);

size_t ntl_polys_result_count(const struct ntl_polys *polys);

/* Returns its multiplicity. */
size_t ntl_polys_result(const struct ntl_polys *polys, gf2n_poly *out, size_t index);

/* Such as "11.5.1 with PCLMULQDQ". */
const char *ntl_polys_build(void);

#ifdef __cplusplus
}
#endif

#endif
