/* Encrypting a private key under a passphrase: PBES2 (RFC 8018), on the host's KDF and ciphers. */
#ifndef PROVIDER_HOST_PBES2_H
#define PROVIDER_HOST_PBES2_H

#include "host/oid.h"
#include "host/providers.h"

enum {
    PBES2_OVERHEAD = 256, /* the most by which encrypting lengthens a key */
};

typedef struct {
    method method; /* empty until a cipher is found */
    encoded_oid oid;
    size_t key_size, iv_size;
} pbes2_cipher;

/* Only a cipher that has an OID, and whose one parameter is its IV, will do. */
bool pbes2_fetch_cipher(const host_library *host, const char *name, const char *properties,
                        pbes2_cipher *cipher);

/* Prepends the EncryptedPrivateKeyInfo of `key`, as der.h does. */
bool pbes2_encrypt(const host_library *host, const pbes2_cipher *cipher, const char *properties,
                   byte_span passphrase, byte_span key, uint8_t **start);

#endif
