/* The module's one source of randomness. */
#ifndef PROVIDER_HOST_RANDOM_H
#define PROVIDER_HOST_RANDOM_H

#include "host/host.h"

/* Up to 256 bytes. An error says that `user` got none. */
bool random_draw(const host_library *host, const char *user, uint8_t *out, size_t size);

#endif
