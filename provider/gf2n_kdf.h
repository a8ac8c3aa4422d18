/* GF2N. OpenSSL has no kind of operation for arithmetic, so it takes the shape of a KDF. */
#ifndef PROVIDER_GF2N_KDF_H
#define PROVIDER_GF2N_KDF_H

#include <openssl/core.h>

extern const OSSL_ALGORITHM gf2n_kdfs[];

#endif
