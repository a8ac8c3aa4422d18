/* Keys as DER: SubjectPublicKeyInfo and PKCS#8. Ephemeral keys have neither form. */
#ifndef PROVIDER_CODEC_KEY_FILE_H
#define PROVIDER_CODEC_KEY_FILE_H

#include "kem/key.h"

/* The most bytes that either form takes. */
size_t key_file_capacity(const algorithm *alg);

/* These prepend the DER, as host/der.h does. The key must have the half in question. */
bool key_file_write_public(const kem_key *key, uint8_t **start);
bool key_file_write_private(const kem_key *key, uint8_t **start);

/*
 * Reads one DER object. Another algorithm's key, or no key at all, is no error: *key is then NULL.
 * False means that the object has this algorithm's OID and is faulty.
 */
bool key_file_read(const algorithm *alg, bool is_private, OSSL_CORE_BIO *in, kem_key **key);

/* Which selections an encoder or decoder serves. No selection asks for whatever is there. */

static inline int selects_private(void *provider, int selection)
{
    (void)provider;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static inline int selects_public(void *provider, int selection)
{
    (void)provider;
    return selection == 0 ||
           (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

static inline int selects_either(void *provider, int selection)
{
    (void)provider;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR);
}

#endif
