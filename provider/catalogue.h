/* The lists of algorithms that OpenSSL fetches from. */
#ifndef PROVIDER_CATALOGUE_H
#define PROVIDER_CATALOGUE_H

#include "provider.h"

/* Needs the algorithms bound and the config applied. */
void catalogue_build(provider_ctx *provider);

OSSL_FUNC_provider_query_operation_fn catalogue_query;

#endif
