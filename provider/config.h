/* The provider's section of the OpenSSL config. */
#ifndef PROVIDER_CONFIG_H
#define PROVIDER_CONFIG_H

#include "provider.h"

/* A value from the section, or one of OpenSSL's own such as its version; NULL if there is none. */
const char *config_value(const provider_ctx *provider, const char *key);

/* Applies every key to the bound algorithms and lists it in config_keys, or refuses the load. */
bool config_apply(provider_ctx *provider);

#endif
