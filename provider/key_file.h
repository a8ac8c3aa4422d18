/* Keys as DER: SubjectPublicKeyInfo and PKCS#8. Only HQC alone has these forms. */
#ifndef PROVIDER_KEY_FILE_H
#define PROVIDER_KEY_FILE_H

#include <openssl/x509.h>

#include "key.h"

/* NULL on failure. The key must have the half in question. */
X509_PUBKEY *key_to_public_info(const kem_key *key);
PKCS8_PRIV_KEY_INFO *key_to_private_info(const kem_key *key);

/*
 * Reads one DER object. Another algorithm's key, or no key at all, is no error: *key is then NULL.
 * False means that the object has this algorithm's OID and is faulty.
 */
typedef bool key_reader(const algorithm *alg, BIO *in, kem_key **key);
key_reader key_read_public, key_read_private;

#endif
