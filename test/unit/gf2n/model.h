/* A bit-by-bit model of a tower, which shares no code with the library. */
#ifndef TEST_GF2N_MODEL_H
#define TEST_GF2N_MODEL_H

#include "support.h"

#define MODEL_EXTENSIONS 16

typedef struct {
    size_t extensions;
    size_t degree[MODEL_EXTENSIONS + 1]; /* of the field below each extension, and of the top */
    value tail[MODEL_EXTENSIONS];
} model;

/* From a spelled-out spec without wrappers. */
void model_init(model *m, const char *spec);

/* Takes and gives whole `value`s. */
void model_mul(const model *m, uint64_t *out, const uint64_t *a, const uint64_t *b);

/* The modulus of one extension at `x`, in `target`, whose coefficients `map` carries there. */
void model_evaluate(const model *m, size_t extension, const gf2n_map *map, const gf2n_field *target,
                    uint64_t *out, const uint64_t *x);

static inline bool has_bit(const uint64_t *a, size_t bit)
{
    return a[bit / 64] >> bit % 64 & 1;
}

static inline void flip_bit(uint64_t *a, size_t bit)
{
    a[bit / 64] ^= UINT64_C(1) << bit % 64;
}

#endif
