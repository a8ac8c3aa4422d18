#ifndef CLI_CIPHERTEXT_H
#define CLI_CIPHERTEXT_H

#include <stdbool.h>

#include <openssl/evp.h>

#include "input.h"

/* Whether the file has the length of a ciphertext for `key`. If not, reports the likely cause. */
bool ciphertext_check(input *file, const EVP_PKEY *key);

#endif
