/* Finds the HQC key in a user's file, or says what the file holds instead. */
#ifndef CLI_KEYFILE_H
#define CLI_KEYFILE_H

#include <stdbool.h>

#include <openssl/evp.h>

/*
 * The file is PEM, with any number of blocks, or DER. It may hold public keys, certificates,
 * PKCS#8 or PKCS#12; a private key is opened only if it is needed or there is no public one.
 * `passin` is as for passphrase_get. Reports a failure and returns NULL.
 */
EVP_PKEY *keyfile_load(const char *path, bool need_private, const char *passin);

#endif
