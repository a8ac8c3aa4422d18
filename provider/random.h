/* The provider's one source of randomness. */
#ifndef PROVIDER_RANDOM_H
#define PROVIDER_RANDOM_H

#include <stdint.h>

#include "algorithms.h"

/* One draw from OpenSSL's generator, at the algorithm's strength. */
bool draw_random(const algorithm *alg, uint8_t *out, size_t size);

#endif
