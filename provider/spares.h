/*
 * Things that are dear to make, kept between operations. Each thread keeps to one shelf, which
 * holds one spare of each kind. Threads may share a shelf: taking and putting back are one atomic
 * exchange, so there is no lock, and nothing is tied to a thread's lifetime.
 */
#ifndef PROVIDER_SPARES_H
#define PROVIDER_SPARES_H

#include "algorithms.h"

typedef enum {
    PUBLIC_KEY_BLOCK,
    PRIVATE_KEY_BLOCK,
    SCRATCH_BLOCK,
    RANDOM_GENERATOR,
    SPARE_KINDS,
} spare_kind;

typedef struct spares spares;

spares *spares_new(const provider_ctx *provider);
void spares_free(spares *kept);

/* NULL if there is none. */
void *spare_take(const provider_ctx *provider, spare_kind kind);

/* Frees the spare whose place it takes. */
void spare_keep(const provider_ctx *provider, spare_kind kind, void *spare);

#endif
