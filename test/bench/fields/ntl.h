/* NTL's binary fields behind a C interface, as an oracle for the tests and a peer for the
 * benchmark. */
#ifndef TEST_GF2N_NTL_H
#define TEST_GF2N_NTL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A modulus, pairs of operands that the operations take in turn, and a result. */
struct ntl_field;

struct ntl_field *ntl_open(const uint8_t *modulus, size_t size);
void ntl_close(struct ntl_field *field);

/* Adds a pair. Values are little-endian bytes. */
void ntl_load(struct ntl_field *field, const uint8_t *a, const uint8_t *b, size_t size);
void ntl_result(const struct ntl_field *field, uint8_t *out, size_t size);

void ntl_mul(void *field);
void ntl_sqr(void *field);
void ntl_inv(void *field);
unsigned ntl_trace(const struct ntl_field *field);

bool ntl_is_irreducible(const uint8_t *polynomial, size_t size);
const char *ntl_version(void);
bool ntl_uses_pclmul(void);

#ifdef __cplusplus
}
#endif

#endif
